import { missedPuzzlesIn, puzzlesIn } from "../../../analysis/puzzles/mine.ts";
import type { Puzzle } from "../../../analysis/puzzles/puzzle.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import type { JobKind } from "../../jobs/job.ts";
import type { JobContext } from "../../jobs/job_context.ts";

export interface PuzzleJob {
  start: string;
  moves: number[];
  /** Both sides' errors, so that the result serves any player. */
  missed?: boolean;
  /** The path of one to use in place of the shipped one. */
  net?: string;
}

function run({ start, moves, missed, net }: PuzzleJob, context: JobContext): Puzzle[] {
  const mine = missed ? missedPuzzlesIn : puzzlesIn;
  return mine(context.freshEngines(1, false, net)[0], { start: parsePosition(start, context.rules), moves });
}

export const PUZZLE_JOB: JobKind<PuzzleJob, Puzzle[]> = { name: "puzzles", module: import.meta.url, run };
