// The positions and games in `tests/cases/`, whose values the native baseline proved.
import { projectPath } from "../../system/project.ts";

export interface GameCase {
  moves: number[];
  values: number[];
  losses: number[];
}

interface PositionCase {
  position: string;
  stones: number;
  value: number;
  moves: Record<number, number>;
}

function readCases<Case>(name: string): Case[] {
  return Deno.readTextFileSync(projectPath(`tests/cases/${name}`)).trim().split("\n").map((line) => JSON.parse(line));
}

export function positionCases(fewest: number, most = 48): { cases: PositionCase[]; input: string } {
  const cases = readCases<PositionCase>("positions.jsonl").filter(({ stones }) => stones >= fewest && stones <= most);
  return { cases, input: cases.map(({ position }) => `${position}\n`).join("") };
}

export const gameCases = (): GameCase[] => readCases("games.jsonl");
