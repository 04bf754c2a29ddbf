// Mines games for puzzles on the job runner, and writes a spread of them.
import { type Puzzle, type PuzzleList, PuzzlePicker, PUZZLES_FORMAT } from "../../../analysis/puzzles/puzzle.ts";
import { formatList, parseList } from "../../../engine/notation/stored_list.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Spool } from "../../archives/spool.ts";
import { DEFAULT_TABLE } from "../../host/tablebase.ts";
import type { RunSettings } from "../../jobs/dispatcher.ts";
import { openRun } from "../../jobs/open_run.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { readOwnOutput } from "../../system/files/stored.ts";
import { PUZZLE_JOB, type PuzzleJob } from "./puzzle_job.ts";

export interface PuzzleSettings {
  rules: RulesName;
  table?: number;
  /** The most to keep. */
  count: number;
}

const FILE_NAME = "puzzles.json";

/** Whether each puzzle is, to the letter, in the file that was written from the journal. */
function agreeWith(path: string): (job: PuzzleJob, puzzles: Puzzle[]) => boolean {
  const written = readOwnOutput(path, (text) => parseList<PuzzleList>(PUZZLES_FORMAT, text))?.puzzles ?? [];
  const known = new Set(written.map((puzzle) => JSON.stringify(puzzle)));
  return (_job, puzzles) => puzzles.every((puzzle) => known.has(JSON.stringify(puzzle)));
}

/** There is no `path` if the run was stopped before it had caught up with what its file holds. */
export async function minePuzzleRun(
  spool: Spool,
  { rules, table, count }: PuzzleSettings,
  options: RunSettings,
): Promise<{ puzzles: Puzzle[]; path?: string }> {
  await using run = await openRun({
    kind: PUZZLE_JOB,
    command: "puzzles",
    title: "",
    settings: { inputs: spool.digest() },
    needs: { rules, table: table ?? DEFAULT_TABLE, hash: 4 },
    sizes: { table },
    outputs: /^puzzles\.json$/,
    question: ({ start, moves }) => [start, moves],
  }, options);
  const path = run.path(FILE_NAME);
  run.vouchFor = agreeWith(path);

  using progress = run.progress("Mining", spool.size, "games");
  const picker = new PuzzlePicker(count);
  const jobs = Iterator.from(spool).map(({ game }): PuzzleJob => (
    { start: `${game.start}`, moves: game.moves }
  ));
  for await (const { result, fresh } of run.results(jobs)) {
    for (const puzzle of result) picker.add(puzzle);
    progress.advance(1, fresh);
  }

  const puzzles = picker.pick();
  if (!run.caughtUp) return { puzzles };
  writeAtomically(path, formatList(PUZZLES_FORMAT, { rules, puzzles }));
  return { puzzles, path };
}
