import { Option } from "commander";
import {
  exploreOpening,
  findTraps,
  type OpeningSources,
  type OpeningView,
} from "../../../analysis/openings/explorer.ts";
import { STATISTICS_FORMAT } from "../../../analysis/openings/statistics.ts";
import { InputError } from "../../../engine/errors.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { formatList } from "../../../engine/notation/stored_list.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import { Archive } from "../../archives/archive.ts";
import { OPENINGS_FORMAT } from "../../batch/arena/openings.ts";
import { deriveOpenings } from "../../batch/book/derive_openings.ts";
import { DEFAULT_DEPTH, gatherStatistics, readStatistics } from "../../batch/book/gather_statistics.ts";
import { solveBook } from "../../batch/book/solve_book.ts";
import { readBook } from "../../host/shipped.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { CsvFile } from "../../system/files/csv.ts";
import { guardOutput, isSameFile, storedKind } from "../../system/files/output_guard.ts";
import { count, plural } from "../../system/terminal/format.ts";
import { note, plain, print, printJson, warn } from "../../system/terminal/output.ts";
import { type ArchiveFlags, ARCHIVES_HELP, closeArchive, pitNumbersOption } from "../archive_options.ts";
import { moveRows, openingText, trapsText } from "../opening_text.ts";
import { type CommonFlags, defineCommand, integerOption, POSITIONS_HELP } from "../options.ts";
import { withRules } from "../positions.ts";
import { queueOption, type RunFlags, runOptions } from "../run_options.ts";

interface ViewFlags extends CommonFlags {
  book?: string;
  stats?: string;
  csv?: string;
}

const TRAPS_SHOWN = 10;
const MOVE_TABLE = { name: "a table of opening moves", start: /^"?position"?[,;]"?pit"?[,;]/ };
const STATISTICS = storedKind(STATISTICS_FORMAT.format, "opening statistics");
const OPENINGS = storedKind(OPENINGS_FORMAT.format, "a list of openings");

const statsOption = (): Option =>
  new Option("--stats <file>", "statistics from `book stats --out` (default: the shipped ones, of engine games)");
const csvOption = (): Option => new Option("--csv <file>", "write a row for each move");

function sourcesOf({ rules, book, stats }: ViewFlags): OpeningSources {
  return { book: readBook(rules, book), statistics: readStatistics(rules, stats) };
}

function writeCsv(path: string, views: Iterable<OpeningView>): void {
  using file = new CsvFile(path);
  for (const view of views) for (const row of moveRows(view)) file.add(row);
  file.commit();
}

function show(position: string | undefined, flags: ViewFlags): void {
  const state = parsePosition(position ?? "start", flags.rules);
  if (flags.csv) guardOutput(flags.csv, MOVE_TABLE, [flags.book, flags.stats]);
  const view = exploreOpening(state, sourcesOf(flags));
  if (flags.csv) writeCsv(flags.csv, [view]);
  if (flags.json) return printJson(withRules(flags.rules, view));
  print(openingText(state, view));
  if (!flags.stats && view.games !== undefined) print("These are engine games. For your own, see `book stats`.");
}

function traps(flags: ViewFlags & { count: number }): void {
  const { book, statistics } = sourcesOf(flags);
  if (!book || !statistics) throw new InputError(`none is shipped for ${flags.rules}, so give --book and --stats`);
  const found = findTraps(book, statistics).slice(0, flags.count);
  if (flags.json) found.forEach(printJson);
  else print(trapsText(found));
}

async function stats(
  paths: string[],
  flags: ViewFlags & ArchiveFlags & { depth: number; minGames: number; out?: string },
): Promise<void> {
  const archive = new Archive(paths, flags);
  const book = readBook(flags.rules, flags.book);
  const start = GameState.start(flags.rules);
  const { out, csv } = flags;
  if (out && csv && isSameFile(out, csv)) throw new InputError(`--out and --csv would both write to ${out}`);
  if (out) guardOutput(out, STATISTICS, [...paths, flags.book]);
  if (csv) guardOutput(csv, MOVE_TABLE, [...paths, flags.book]);
  const statistics = await gatherStatistics(archive, flags.rules, flags.depth);
  if (!archive.hasGames) {
    if (out ?? csv) note("No game could be read, so nothing was written.");
    return closeArchive(archive);
  }
  const { games } = statistics.reached(start);
  statistics.prune(flags.minGames);
  if (out) writeAtomically(out, `${statistics}`);
  const views = () =>
    statistics.lines().values().map((line) => ({
      line,
      ...exploreOpening(start.after(...line), { book, statistics }),
    }));
  if (csv) writeCsv(csv, views());
  if (flags.json) views().forEach((view) => printJson(withRules(flags.rules, view)));
  else print(openingText(start, exploreOpening(start, { book, statistics })));
  if (!flags.json && book) print(`\n${trapsText(findTraps(book, statistics).slice(0, TRAPS_SHOWN))}`);
  closeArchive(archive, games);
}

interface SolveFlags extends CommonFlags, RunFlags {
  depth: number;
  lines?: number;
  slack: number;
  nodes?: number;
  hash?: number;
  from?: string;
}

async function solve(flags: SolveFlags): Promise<void> {
  const { rules, depth, lines = depth, slack, nodes, table, hash } = flags;
  const from = flags.from === undefined ? undefined : readBook(rules, flags.from);
  const { book, path } = await solveBook({ rules, table, hash, depth, lines, slack, nodes, from }, runOptions(flags));
  const proven = [...book.entries()].filter(([, { exact }]) => exact).length;
  if (flags.json) printJson({ rules, positions: book.size, proven, out: path });
  else print(`${plural(book.size, "position")}, ${count(proven)} of them proven, in ${plain(path)}`);
}

async function openings(flags: CommonFlags & { sowings: number; count: number; out: string }): Promise<void> {
  guardOutput(flags.out, OPENINGS);
  const list = await deriveOpenings(flags, { threads: flags.threads });
  const found = list.openings.length;
  if (found < flags.count) {
    warn(`only ${count(found)} level positions are ${plural(flags.sowings, "sowing")} from the start`);
  }
  writeAtomically(flags.out, formatList(OPENINGS_FORMAT, list));
  if (flags.json) printJson({ openings: found, out: flags.out });
  else note(`Wrote ${plural(found, "opening")} to ${flags.out}`);
}

const SUBCOMMANDS = [
  defineCommand("show", {
    summary: "Show a position's moves, with the book's values beside the statistics of games",
    examples: ["", `"4 11" --stats club.json`],
    notes: POSITIONS_HELP,
  }, [statsOption(), csvOption(), "book", "rules", "json"]).argument("[position]").action(show),

  defineCommand("traps", { summary: "List popular moves that provably lose", examples: ["--stats club.json"] }, [
    integerOption("--count <n>", "how many to list", 1, 1e6).default(20),
    statsOption(),
    "book",
    "rules",
    "json",
  ]).action(traps),

  defineCommand("stats", {
    summary: "Gather opening statistics from archives",
    examples: ["data/sample.mpgn --out club.json"],
    notes: ARCHIVES_HELP,
  }, [
    integerOption("--depth <sowings>", "how much of each game counts", 1, 60).default(DEFAULT_DEPTH),
    integerOption("--min-games <n>", "leave out positions that fewer games reached", 1, 1e9).default(1),
    new Option("--out <file>", "save the statistics, for --stats"),
    csvOption(),
    pitNumbersOption(),
    "book",
    "rules",
    "json",
  ]).argument("<file...>").action(stats),

  defineCommand("solve", {
    summary: "Prove openings, and write a book",
    examples: ["--depth 2", "--depth 3 --lines 8 --table 26"],
  }, [
    integerOption("--depth <sowings>", "prove every position up to this far from the start", 0, 7).default(2),
    integerOption("--lines <sowings>", "and go on this far along the best lines", 0, 40),
    integerOption("--slack <stones>", "what both sides together may lose on a best line", 0, 48).default(2),
    integerOption("--nodes <n>", "settle for an estimate where a proof needs more", 1000, 1e15),
    new Option("--from <file>", "add to this book, without proving its positions again"),
    queueOption(),
    "out",
    "hash",
    "table",
    "rules",
    "threads",
    "json",
  ]).action(solve),

  defineCommand("openings", {
    summary: "Choose distinct, level openings for matches",
    examples: ["--out openings.json"],
  }, [
    new Option("--out <file>", "where to write them").makeOptionMandatory(),
    integerOption("--count <n>", "how many", 1, 1e5).default(6000),
    integerOption("--sowings <n>", "their length", 1, 7).default(6),
    "rules",
    "threads",
    "seed",
    "json",
  ]).action(openings),
];

export const book = defineCommand("book", {
  summary: "The opening book: proofs, statistics and traps",
  examples: ["show 4"],
}, []);
for (const command of SUBCOMMANDS) book.addCommand(command);
