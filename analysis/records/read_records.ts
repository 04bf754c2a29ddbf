// The games in a file of any kind that we read: MPGN, a score sheet or a table.
import type { Message } from "../../engine/messages/coded.ts";
import { message } from "../../engine/messages/message.ts";
import { isOwnRecord } from "../../engine/notation/game.ts";
import type { Conventions } from "../../engine/notation/mpgn/conventions.ts";
import { Headings } from "../../engine/notation/mpgn/headings.ts";
import {
  conventionsOf,
  GameReader,
  NoGamesError,
  type ReaderOptions,
  type Reading,
} from "../../engine/notation/mpgn/reader.ts";
import { Scanner } from "../../engine/notation/mpgn/scanner.ts";
import type { Scanned } from "../../engine/notation/mpgn/written.ts";
import type { Sheet, TextPart } from "../decoding/lines.ts";
import type { ColumnChoice, Columns } from "../tables/columns.ts";
import { isJsonArray, isJsonLines, jsonTable } from "../tables/json_rows.ts";
import { announce, checkChoices, csvTable, type Listeners, readTable, unknownHeader } from "../tables/read_table.ts";
import type { Row, Table } from "../tables/table.ts";
import { GAME_VOCABULARY, isOwnTable } from "./game_columns.ts";
import { GameRows, readHeading, skippedRow } from "./game_rows.ts";

export interface RecordOptions extends ReaderOptions, Listeners {
  columns?: ColumnChoice[];
  /** For a file that was only found in a folder, and may be anything. Most of it must then be plainly games. */
  needsEvidence?: boolean;
  /** Whether one of our own tables here would only repeat other files' games. */
  mayBeCopy?: boolean;
  /** The rules of one of our own tables, if it has no column for them. */
  tableRules?: string;
}

/** It is a table that one of our runs wrote, whose games are read from elsewhere. */
export class CopyError extends NoGamesError {}

/** Between one game and the next. A game itself has at most one megabyte. */
const MOST_MEGABYTES = 4, MOST_REMARKS = 10_000;

const noHeader = (): NoGamesError => new NoGamesError(message("noHeader", message("chooseHeader")));

function fromTable(table: Table, options: RecordOptions, sheet?: Sheet): AsyncIterable<Scanned[]> {
  const { columns: choices = [], tableRules, mayBeCopy } = options, headings = new Headings();
  function refuseCopy(names: string[]): void {
    if (mayBeCopy && isOwnTable(names)) throw new CopyError(message("noGames"));
  }
  refuseCopy(table.names ?? table.header!.cells);
  headings.read(sheet?.name ?? "");
  let isFirst = true;
  function open(columns: Columns): (row: Row) => Scanned[] {
    refuseCopy(columns.names);
    // The standings may follow the games.
    if (!isFirst && !GAME_VOCABULARY.isHeader(columns.roles, columns.names)) return (row) => [skippedRow(row)];
    isFirst = false;
    checkChoices(columns.names, choices, options);
    const rows = new GameRows(columns, headings, sheet, tableRules);
    // Positions may come with the moves that lead to them, and programs' tables of games always name the players.
    const hasMoves = columns.all("Moves").length > 0 && !table.names;
    if (columns.all("Player1", "Player2").length < 2 && !hasMoves) throw noHeader();
    announce(table, columns, rows.describe(), rows.layout.isPlain, options);
    return (row) => rows.read(row);
  }
  return readTable(table, { vocabulary: GAME_VOCABULARY, choices, title: (row) => readHeading(headings, row), open });
}

/** A score sheet may have a column for each side, or names and moves on one line. */
const isOnScoreSheet = (cell: string): boolean => /^p1$|(\d\d?\W+){3}|^[1-6]{6}|pit \d|:.*\d/i.test(cell);

async function* fromMoveText(part: TextPart, options: RecordOptions): AsyncGenerator<Scanned[]> {
  // The numbers of some other table must not pass for moves.
  const header = unknownHeader(part)?.cells;
  if (header && !header.some(isOnScoreSheet)) {
    checkChoices(header, options.columns ?? [], options);
    throw noHeader();
  }

  const scanner = new Scanner();
  let lastGame = 1, sinceGame = 0;
  for await (const { lines, first, isLast } of part.batches) {
    const text = `${lines.join("\n")}\n`, found = [...scanner.feed(text), ...isLast ? scanner.feed(null) : []];
    if (isLast && !scanner.sawText) throw new NoGamesError(message("empty"));
    yield found;
    [lastGame, sinceGame] = found.some((item) => "entries" in item) ? [first, 0] : [lastGame, sinceGame + text.length];
    if (sinceGame > MOST_MEGABYTES * 1e6) throw new NoGamesError(message("noEndOfGame", lastGame, MOST_MEGABYTES));
  }
}

/** Whether most of a text is games that have tags or are played to their end, which no other text is by chance. */
function isEvident(sample: Scanned[], { evidence }: Conventions): boolean {
  const tagged = sample.filter((item) =>
    "entries" in item && item.isTagged && (item.faults.length === 0 || isOwnRecord(item.tags))
  );
  const whole = evidence.filter(({ trials }) => trials.some(({ last }) => last.gameOver));
  return 2 * Math.max(tagged.length, whole.length) > Math.max(sample.length, evidence.length);
}

/** A table has told of its columns already. */
function describe(sample: Scanned[], conventions: Conventions, text?: TextPart): Message[] {
  const games = sample.filter((item) => "entries" in item);
  if (games.length === 0) return [];
  const kind = text ? [message("readAs", message("moveText"), text.encoding)] : [];
  return [...kind, ...games.every(({ tags }) => isOwnRecord(tags)) ? [message("allTagged")] : conventions.describe()];
}

/** `text` is given if the games are written as MPGN or a score sheet. */
async function* played(
  batches: AsyncIterable<Scanned[]>,
  options: RecordOptions,
  text?: TextPart,
): AsyncGenerator<Reading> {
  let reader: GameReader | undefined, remarks = 0;
  for await (const found of batches) {
    if (!reader) {
      const conventions = conventionsOf(found, options), clauses = describe(found, conventions, text);
      if (text && options.needsEvidence && !isEvident(found, conventions)) break;
      if (clauses.length > 0) options.onLayout?.(message("clauses", ...clauses), true);
      reader = new GameReader(options, conventions);
    }
    const upToGames = found.findLastIndex((item) => "entries" in item) + 1;
    remarks = found.length - upToGames + (upToGames === 0 ? remarks : 0);
    yield* reader.read(remarks > MOST_REMARKS ? found.slice(0, upToGames) : found);
    if (remarks > MOST_REMARKS) throw new NoGamesError(message("nothingIn", remarks, found.at(-1)!.line));
  }
  if (reader?.games) return;
  const hasCells = /^[^ ]*([,;\t|])[^,;\t|]*\1/.test(text?.head.lines[0] ?? "");
  throw hasCells ? noHeader() : new NoGamesError(message(text ? "noGames" : "noRows"));
}

/** Each game of a text, a sheet or a table, good or bad. It throws only if the file as a whole cannot be read. */
export async function* readRecords(part: TextPart | Table, options: RecordOptions = {}): AsyncGenerator<Reading> {
  if (!("head" in part)) return yield* played(fromTable(part, options), options);
  if (isJsonArray(part)) throw new NoGamesError(message("jsonArray"));
  const table = isJsonLines(part) ? jsonTable(part) : csvTable(part, GAME_VOCABULARY, options.columns ?? []);
  if (table) yield* played(fromTable(table, options, part.sheet), options);
  else yield* played(fromMoveText(part, options), options, part);
}
