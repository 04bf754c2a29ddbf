import { withoutUncounted } from "../../../analysis/openings/explorer.ts";
import { whole } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { plain } from "../../../engine/text.ts";
import { DERIVE_OPTIONS, deriveOpenings } from "../../batch/book/derive_openings.ts";
import { EXPORT_OPTIONS, exportBook, writeBookRows } from "../../batch/book/export_book.ts";
import {
  gatherStatistics,
  OPENINGS_OPTIONS,
  readOpenings,
  STATISTICS_OPTIONS,
} from "../../batch/book/gather_statistics.ts";
import { packBook } from "../../batch/book/pack_book.ts";
import { BOOK_OPTIONS, solveBook } from "../../batch/book/solve_book.ts";
import { MOVE_TABLE, writeMoveTable } from "../../batch/book/statistics_files.ts";
import { guardOutput } from "../../system/files/output_guard.ts";
import { count, plural } from "../../system/terminal/format.ts";
import { endWithReader, note, print, printJson, printRaw, withRules } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { stopSignal } from "../interrupt.ts";
import { ARCHIVE_FLAGS, ARCHIVES_HELP, outFlag, POSITIONS_HELP } from "../shared_flags.ts";
import { noteOnInput } from "../text/input.ts";
import { chooserText, habitsText, openingText, SHIPPED_TEXT, trapsText } from "../text/openings.ts";
import { repertoireCommand } from "./repertoire.ts";

const { rules, stones, book, stats: statsPath } = OPENINGS_OPTIONS;
const VIEW_OPTIONS = { rules, stones, book, stats: statsPath };
type ViewFlags = Flags<typeof VIEW_OPTIONS>;

const TRAPS_SHOWN = 10;
const CSV_FLAG = { "--csv <file>": "write a row for each move" };

async function show(position = "start", { json, csv, ...options }: ViewFlags & { csv?: string }): Promise<void> {
  if (csv) guardOutput(csv, MOVE_TABLE, [options.book, options.stats]);
  const openings = await readOpenings(undefined, options);
  const view = openings.explore(position);
  if (csv) writeMoveTable(csv, options.rules, [view]);
  if (json) printJson(withRules(options.rules, withoutUncounted(view)));
  else {
    print(openingText(parsePosition(view.position, options.rules), view, openings));
    if (openings.chooser) print(chooserText(openings.chooser));
    if (!options.stats && view.games !== undefined) print(SHIPPED_TEXT);
  }
}

async function traps({ json, count, ...options }: ViewFlags & { count: number }): Promise<void> {
  const openings = await readOpenings(undefined, options);
  if (!openings.hasBook || openings.explore().games === undefined) {
    const game = `${options.rules}${options.stones ? ` with --stones ${options.stones}` : ""}`;
    throw new InputError(`none is shipped for ${game}, so give --book and --stats`);
  }
  const found = openings.traps().slice(0, count);
  if (json) found.forEach((trap) => printJson(withRules(options.rules, trap)));
  else print(`${trapsText(found)}${options.stats ? "" : `\n${SHIPPED_TEXT}`}`);
}

async function stats(paths: string[], { json, ...options }: Flags<typeof STATISTICS_OPTIONS>): Promise<void> {
  const gathered = await gatherStatistics(paths, options);
  const { start, explore, positions, traps, hasBook, chooser, habits, games, input } = gathered;
  if (json) {
    for (const view of positions()) printJson(withRules(options.rules ?? "mangala", withoutUncounted(view)));
  } else if (input.games > 0) {
    print(chooser && habits ? habitsText(chooser, habits, hasBook) : openingText(start, explore(), gathered));
    if (hasBook) print(`\n${trapsText(traps().slice(0, TRAPS_SHOWN))}`);
    if (options.player && !chooser) {
      note("These count their opponents' moves too. For theirs alone, add --side 1 or 2.");
    }
  }
  noteOnInput(input, games, options.lang);
}

async function solve({ json, ...options }: Flags<typeof BOOK_OPTIONS>): Promise<void> {
  const solved = await solveBook({ ...options, signal: stopSignal() });
  const { positions, proven, out } = solved;
  if (json) printJson(solved);
  else print(`${plural(positions, "position")}, ${count(proven)} of them proven, in ${plain(out)}`);
}

function pack(path: string, { json, out }: { json?: boolean; out: string }): void {
  const packed = packBook(path, out);
  const leftOut = packed.leftOut > 0 ? `, and left out ${plural(packed.leftOut, "estimate")}` : "";
  if (json) printJson(packed);
  else note(`Wrote ${plural(packed.positions, "proven position")} to ${out}${leftOut}`);
}

function exportRows({ json, out, ...options }: Flags<typeof EXPORT_OPTIONS> & { out?: string }): void {
  if (out === undefined) {
    if (json && options.format === "csv") throw new InputError("with --format csv, --json needs --out");
    endWithReader();
    return void writeBookRows(printRaw, options);
  }
  const written = exportBook(out, options);
  if (json) printJson(written);
  else note(`Wrote ${plural(written.positions, "position")} to ${out}`);
}

async function openings({ json, out, ...options }: Flags<typeof DERIVE_OPTIONS> & { out: string }): Promise<void> {
  const found = await deriveOpenings(out, options);
  if (json) printJson({ openings: found, out });
  else note(`Wrote ${plural(found, "opening")} to ${out}`);
}

const SUBCOMMANDS = [
  defineCommand("show", {
    summary: "Show a position's moves, with the book's values beside the statistics of games",
    examples: ["", `"4 11" --stats club.json`],
    notes: POSITIONS_HELP,
    checks: VIEW_OPTIONS,
    flags: CSV_FLAG,
  }).argument("[position]").action(show),

  defineCommand("traps", {
    summary: "List popular moves that provably lose",
    examples: ["--stats club.json"],
    checks: { ...VIEW_OPTIONS, count: whole(1, 1e6).or(20) },
    flags: { "--count <n>": "how many to list" },
  }).action(traps),

  defineCommand("stats", {
    summary: "Gather opening statistics from archives",
    examples: ["data/sample.mpgn --out club.json", "data/sample.mpgn --player medium --side 2"],
    notes: ARCHIVES_HELP,
    checks: STATISTICS_OPTIONS,
    flags: {
      ...ARCHIVE_FLAGS,
      "--side <1|2>": "with --player: their games as first or second player, with only their own choices counted",
      "--depth <sowings>": "how much of each game counts",
      "--min-games <n>": "leave out positions that fewer games reached",
      "--out <file>": "save the statistics, for --stats",
      ...CSV_FLAG,
    },
  }).argument("<file...>").action(stats),

  repertoireCommand,

  defineCommand("solve", {
    summary: "Prove openings, and write a book",
    examples: [
      "--depth 2",
      "--depth 3 --lines 8 --table 26",
      "--openings club.mpgn --sowings 10 --from data/mangala.book",
    ],
    checks: BOOK_OPTIONS,
    flags: {
      "--depth <sowings>": "prove every position up to this far from the start, or from each opening",
      "--lines <sowings>": "and go on this far along the best lines",
      "--slack <stones>": "what both sides together may lose on a best line",
      "--one-in <games>": "and the moves of every position that one in so many games is likely to reach",
      "--nodes <n>": "settle for an estimate where a proof needs more",
      "--from <file>": "add to this book, without proving its positions again",
    },
  }).action(solve),

  defineCommand("pack", {
    summary: "Write a large book's proofs in a form that opens at once",
    examples: ["club/mangala.book --out club.book"],
    options: [outFlag("where to write it")],
  }).argument("<book>").action(pack),

  defineCommand("export", {
    summary: "Write a book as JSON Lines or CSV, for other programs",
    examples: ["--depth 2", "--depth 4 --out book.csv"],
    checks: EXPORT_OPTIONS,
    flags: {
      "--book <file>": "a book to export in place of the shipped one",
      "--rules <name>": "of the book (default: its own, or else mangala)",
      "--depth <sowings>": "only the positions up to this far from the start",
      "--format <format>": "(default: csv for a name that ends so, and otherwise jsonl)",
      "--out <file>": "where to write it (default: stdout)",
    },
  }).action(exportRows),

  defineCommand("openings", {
    summary: "Choose distinct openings for matches: level ones, or sharp ones",
    examples: ["--out openings.json", "--sharp --count 10 --out sharp.json"],
    checks: DERIVE_OPTIONS,
    flags: {
      "--count <n>": "how many",
      "--sowings <n>": "their length",
      "--sharp": "proven draws that are hard to hold, which go on until they leave the book",
    },
    options: [outFlag("where to write them")],
  }).action(openings),
];

export const bookCommand = defineCommand("book", {
  summary: "The opening book: proofs, statistics, traps and repertoires",
  examples: ["show 4"],
  subcommands: SUBCOMMANDS,
});
