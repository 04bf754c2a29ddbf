import { DIFFICULTIES, type Puzzle, THEMES } from "../../../analysis/puzzles/puzzle.ts";
import { Archive } from "../../archives/archive.ts";
import { Spool } from "../../archives/spool.ts";
import { minePuzzleRun } from "../../batch/puzzles/puzzle_run.ts";
import { plural, table } from "../../system/terminal/format.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import { type ArchiveFlags, ARCHIVES_HELP, closeArchive, pitNumbersOption } from "../archive_options.ts";
import { type CommonFlags, defineCommand, integerOption } from "../options.ts";
import { withRules } from "../positions.ts";
import { queueOption, type RunFlags, runOptions } from "../run_options.ts";

function spread(puzzles: Puzzle[]): string {
  const cells = (some: Puzzle[]): number[] =>
    DIFFICULTIES.map((level) => some.filter(({ difficulty }) => difficulty === level).length);
  const rows = THEMES.map((theme) => [theme, ...cells(puzzles.filter(({ themes }) => themes.includes(theme)))]);
  return table([["Theme", ...DIFFICULTIES], ...rows, ["All puzzles", ...cells(puzzles)]]);
}

async function run(paths: string[], flags: CommonFlags & ArchiveFlags & RunFlags & { count: number }): Promise<void> {
  const archive = new Archive(paths, flags);
  using spool = new Spool();
  for await (const { game, file } of archive) spool.add({ game, source: file });
  if (spool.size === 0) return closeArchive(archive);

  const { puzzles, path } = await minePuzzleRun(spool, flags, runOptions(flags));
  if (flags.json) puzzles.forEach((puzzle) => printJson(withRules(flags.rules, puzzle)));
  else print(spread(puzzles));
  if (path) note(`Wrote ${plural(puzzles.length, "puzzle")} to ${path}`);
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
