// What the benchmarks work on: the cases in `tests/cases/`, whose values the native baseline proved, and seeded games
// and boards. Tune on another seed's.
import { join } from "node:path";
import { type Game, GameState, parseGames } from "../../../engine/mod.ts";
import { statesOf } from "../../../engine/notation/game.ts";
import { total } from "../../../engine/numbers.ts";
import { Random } from "../../../engine/random.ts";
import { projectPath } from "../../system/project.ts";
import type { Programs } from "./programs.ts";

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

const SEED = 1;

/** Who plays a sample's games. The shipped book was chosen for many kinds of player, but for none that uses the net. */
const PLAYERS = {
  ordinary: "easy medium medium:depth=7",
  unforeseen: "hard:depth=1,book=off hard:depth=2,book=off hard:depth=4,book=off",
  random: "random",
};

export type GameKind = keyof typeof PLAYERS;

/** Engine games, with a slip now and then. */
export async function sampleGames(programs: Programs, kind: GameKind, count: number): Promise<Game[]> {
  const folder = programs.freshPath();
  const play = `--players ${PLAYERS[kind]} --opening 0 --slips 0.15 --seed ${SEED}`;
  await programs.ours(`corpus --games ${count} ${play} --label greedy --format csv --out`, { paths: [folder] });
  return parseGames(Deno.readTextFileSync(join(folder, "games-00000.mpgn")));
}

/** One from each game where it has a new one, with at least so many stones in play. */
export function earlyPositions(games: Game[], fewestStones: number, seed = SEED): string[] {
  const random = new Random(seed);
  const positions = new Set<string>();
  for (const game of games) {
    const early = statesOf(game).filter((state) => state.stonesInPlay >= fewestStones && !positions.has(`${state}`));
    if (early.length > 0) positions.add(`${random.pick(early)}`);
  }
  return [...positions];
}

/** Every way to share 48 stones among the twelve pits is as likely as another. */
export function lumpyBoards(count: number, seed = SEED): string[] {
  const random = new Random(seed);
  const boards: string[] = [];
  while (boards.length < count) {
    const pits = random.shuffled([..."o".repeat(48), ..."|".repeat(11)]).join("").split("|").map((pit) => pit.length);
    const [mine, theirs] = [pits.slice(0, 6), pits.slice(6)];
    if (total(mine) > 0 && total(theirs) > 0) boards.push(`${GameState.from([...mine, 0, ...theirs, 0], 1)}`);
  }
  return boards;
}
