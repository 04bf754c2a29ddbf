// Mines games for puzzles on the job runner, and writes a spread of them.
import { type Puzzle, PuzzlePicker, PUZZLES_FORMAT } from "../../../analysis/puzzles/puzzle.ts";
import { checkOptions, type OptionsFor, whole } from "../../../engine/checks.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { Archive, ARCHIVE_OPTIONS, type GameSource, type InputCounts } from "../../archives/archive.ts";
import { type SourcedGame, Spool } from "../../archives/spool.ts";
import { DEFAULT_TABLE } from "../../host/tablebase.ts";
import { openRun } from "../../jobs/open_run.ts";
import { RUN_OPTIONS } from "../../jobs/run_options.ts";
import { fileSupplies } from "../../players/supplies.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { PATH } from "../../system/files/errors.ts";
import { readOwnOutput } from "../../system/files/stored.ts";
import { archivePlan, noteOnAbsentGames, resultsByGame } from "../archive_run.ts";
import { PUZZLE_JOB, type PuzzleJob } from "./puzzle_job.ts";

export const PUZZLE_OPTIONS = {
  ...ARCHIVE_OPTIONS,
  ...RUN_OPTIONS,
  /** The most to keep. */
  count: whole(1, 10_000).or(1000),
  /** The path of a net to use in place of the shipped one. */
  net: PATH,
};

type PuzzleOptions = OptionsFor<typeof PUZZLE_OPTIONS>;

interface MinedPuzzles {
  rules: RulesName;
  puzzles: Puzzle[];
  /** The file that holds them. None is written without games, or by a run that stopped short of what it holds. */
  out: string | null;
  /** Those that the filters kept. */
  games: number;
  /** Those of them whose puzzles the folder already held. */
  resumedGames: number;
  input: InputCounts;
}

const FILE_NAME = "puzzles.json";

/** Whether each puzzle is, to the letter, in the file that was written from the journal. */
function agreeWith(path: string): (job: PuzzleJob, puzzles: Puzzle[]) => boolean {
  const written = readOwnOutput(path, PUZZLES_FORMAT.parse)?.puzzles ?? [];
  const known = new Set(written.map((puzzle) => JSON.stringify(puzzle)));
  return (_job, puzzles) => puzzles.every((puzzle) => known.has(JSON.stringify(puzzle)));
}

/** Finds positions where exactly one move keeps a win or a draw, as `puzzles` does. */
export async function minePuzzles(source: GameSource, options: PuzzleOptions = {}): Promise<MinedPuzzles> {
  const settings = checkOptions("minePuzzles", PUZZLE_OPTIONS, options);
  const { rules, table, count, net, signal } = settings;
  const supplies = await fileSupplies(rules, { net });
  const archive = new Archive(source, settings);
  const input = archive.counts;
  using spool = new Spool();
  if (!await spool.fill(archive, signal)) return { rules, puzzles: [], out: null, games: 0, resumedGames: 0, input };

  const jobFor = ({ game }: SourcedGame): PuzzleJob => ({ start: `${game.start}`, moves: game.moves, net });
  await using run = await openRun({
    kind: PUZZLE_JOB,
    command: "puzzles",
    title: "",
    ...archivePlan(archive, spool, jobFor, { ownNet: net }),
    needs: { rules, table: table ?? DEFAULT_TABLE, hash: 4 },
    sizes: { table },
    outputs: /^puzzles\.json$/,
    question: ({ start, moves }) => [start, moves],
  }, { ...settings, supplies });
  const path = run.path(FILE_NAME);
  run.vouchFor = agreeWith(path);

  using progress = run.progress("Mining", spool.size, "games");
  const picker = new PuzzlePicker(count);
  for await (const { result, fresh } of resultsByGame(run, spool, jobFor)) {
    for (const puzzle of result) picker.add(puzzle);
    progress.advance(1, fresh);
  }

  noteOnAbsentGames(run);
  const puzzles = picker.pick();
  if (run.caughtUp) writeAtomically(path, PUZZLES_FORMAT.write({ rules, puzzles }));
  return { rules, puzzles, out: run.caughtUp ? path : null, games: spool.size, resumedGames: run.jobs.reused, input };
}
