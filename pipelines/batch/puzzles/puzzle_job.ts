import { puzzlesIn } from "../../../analysis/puzzles/mine.ts";
import type { Puzzle } from "../../../analysis/puzzles/puzzle.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import type { Workbench } from "../../jobs/workbench.ts";

export interface PuzzleJob {
  kind: "puzzles";
  start: string;
  moves: number[];
}

export function minePuzzleJob({ start, moves }: PuzzleJob, bench: Workbench): Puzzle[] {
  return puzzlesIn(bench.freshEngines(1, false)[0], { start: parsePosition(start, bench.rules), moves });
}
