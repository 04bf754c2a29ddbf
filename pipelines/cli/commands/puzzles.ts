import { DIFFICULTIES, type Puzzle, PuzzlePicker, PUZZLES_FORMAT, THEMES } from "../../../analysis/puzzles/puzzle.ts";
import { formatList } from "../../../engine/notation/stored_list.ts";
import { Archive } from "../../archives/archive.ts";
import { Spool } from "../../archives/spool.ts";
import { DEFAULT_TABLE } from "../../engine/tablebase.ts";
import { writeAtomically } from "../../files/atomic.ts";
import { Run } from "../../jobs/run.ts";
import type { PuzzleJob } from "../../puzzles/puzzle_job.ts";
import { plural, table } from "../../terminal/format.ts";
import { note, print, printJson } from "../../terminal/output.ts";
import { type ArchiveFlags, ARCHIVES_HELP, closeArchive, pitNumbersOption } from "../archive_options.ts";
import { type CommonFlags, defineCommand, integerOption } from "../options.ts";
import { withRules } from "../positions.ts";
import { queueOption, type RunFlags, runOptions } from "../run_options.ts";

const FILE_NAME = "puzzles.json";

function spread(puzzles: Puzzle[]): string {
  const cells = (some: Puzzle[]): number[] =>
    DIFFICULTIES.map((level) => some.filter(({ difficulty }) => difficulty === level).length);
  const rows = THEMES.map((theme) => [theme, ...cells(puzzles.filter(({ themes }) => themes.includes(theme)))]);
  return table([["Theme", ...DIFFICULTIES], ...rows, ["All puzzles", ...cells(puzzles)]]);
}

async function run(paths: string[], flags: CommonFlags & ArchiveFlags & RunFlags & { count: number }): Promise<void> {
  const { rules, table = DEFAULT_TABLE } = flags;
  const archive = new Archive(paths, flags);
  using spool = new Spool();
  for await (const { game, file } of archive) spool.add({ game, source: file });
  if (spool.size === 0) return closeArchive(archive);

  const plan = {
    command: "puzzles",
    title: "",
    needs: { rules, table, hash: 4 },
    settings: { inputs: spool.digest() },
    outputs: [FILE_NAME],
  };
  await using run = new Run(plan, runOptions(flags));
  using progress = run.progress("Mining", spool.size, "games");
  const picker = new PuzzlePicker(flags.count);
  const jobs = Iterator.from(spool).map(({ game }): PuzzleJob => ({
    kind: "puzzles",
    start: `${game.start}`,
    moves: game.moves,
  }));
  for await (const { result, fresh } of run.results<PuzzleJob, Puzzle[]>(jobs)) {
    for (const puzzle of result) picker.add(puzzle);
    progress.advance(1, fresh);
  }

  const puzzles = picker.pick();
  writeAtomically(run.path(FILE_NAME), formatList(PUZZLES_FORMAT, { rules, puzzles }));
  if (flags.json) puzzles.forEach((puzzle) => printJson(withRules(rules, puzzle)));
  else print(spread(puzzles));
  note(`Wrote ${plural(puzzles.length, "puzzle")} to ${run.path(FILE_NAME)}`);
  closeArchive(archive);
}

export const puzzles = defineCommand("puzzles", {
  summary: "Mine archives for positions where exactly one move keeps a win or a draw",
  examples: ["data/sample.mpgn --out puzzles"],
  notes: ARCHIVES_HELP,
}, [
  integerOption("--count <n>", "the most to keep, spread over themes and difficulty", 1, 10_000).default(1000),
  pitNumbersOption(),
  queueOption(),
  "out",
  "rules",
  "threads",
  "table",
  "json",
]).argument("<file...>").action(run);
