// The games in a file of any kind that we read: MPGN, a score sheet or a table.
import { message } from "../../engine/messages/message.ts";
import { isOwnRecord } from "../../engine/notation/game.ts";
import type { Conventions } from "../../engine/notation/mpgn/conventions.ts";
import { Headings } from "../../engine/notation/mpgn/headings.ts";
import { looksLikeMoves } from "../../engine/notation/mpgn/prose.ts";
import {
  conventionsOf,
  GameReader,
  NoGamesError,
  type ReaderOptions,
  type Reading,
} from "../../engine/notation/mpgn/reader.ts";
import { Scanner } from "../../engine/notation/mpgn/scanner.ts";
import type { Scanned } from "../../engine/notation/mpgn/written.ts";
import type { TextPart } from "../decoding/lines.ts";
import type { ColumnChoice, Columns } from "../tables/columns.ts";
import { isJsonLines, jsonTable } from "../tables/json_rows.ts";
import { announce, checkChoices, csvTable, type Listeners, readTable, unknownHeader } from "../tables/read_table.ts";
import type { Row, Table } from "../tables/table.ts";
import { GAME_VOCABULARY, isOwnTable } from "./game_columns.ts";
import { GameRows, readHeading } from "./game_rows.ts";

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

function fromTable(table: Table, sheetName: string, options: RecordOptions): AsyncIterable<Scanned[]> {
  const { columns: choices = [], tableRules, mayBeCopy } = options, headings = new Headings();
  headings.read(sheetName);
  function open(columns: Columns): (row: Row) => Scanned[] {
    if (mayBeCopy && isOwnTable(columns.names)) throw new CopyError(message("noGames"));
    checkChoices(columns.names, choices, options);
    const rows = new GameRows(columns, headings, tableRules);
    // Positions may come with the moves that lead to them, and programs' tables of games always name the players.
    const hasMoves = columns.all("Moves").length > 0 && !table.names;
    if (columns.all("Player1", "Player2").length < 2 && !hasMoves) throw noHeader();
    announce(table, columns, rows.describe(), rows.layout.isPlain, options);
    return (row) => rows.read(row);
  }
  return readTable(table, { vocabulary: GAME_VOCABULARY, choices, title: (row) => readHeading(headings, row), open });
}

async function* fromMoveText(part: TextPart, options: RecordOptions): AsyncGenerator<Scanned[]> {
  // The numbers of some other table must not pass for moves. A score sheet may have a column for each side.
  const header = unknownHeader(part)?.cells ?? [];
  const isSheet = header.some((cell) =>
    looksLikeMoves(cell) || /^p1$|^(\W*\d\d?){4}/i.test(cell) || /:.*\d/.test(cell)
  );
  if (header.length > 0 && !isSheet) {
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

/** Each game of a text, a sheet or a table, good or bad. It throws only if the file as a whole cannot be read. */
export async function* readRecords(part: TextPart | Table, options: RecordOptions = {}): AsyncGenerator<Reading> {
  const text = "head" in part ? part : undefined;
  const table = text
    ? isJsonLines(text) ? jsonTable(text) : csvTable(text, GAME_VOCABULARY, options.columns ?? [])
    : part as Table;
  let reader: GameReader | undefined, remarks = 0;
  for await (const found of table ? fromTable(table, text?.sheet?.name ?? "", options) : fromMoveText(text!, options)) {
    if (!reader) {
      const conventions = conventionsOf(found, options);
      if (!table && options.needsEvidence && !isEvident(found, conventions)) break;
      const kind = table ? [] : [message("readAs", message("moveText"), text!.encoding)];
      const clauses = conventions.evidence.length > 0 ? conventions.describe() : [message("allTagged")];
      const hasGames = found.some((item) => "entries" in item);
      if (hasGames && clauses.length + kind.length > 0) {
        options.onLayout?.(message("clauses", ...kind, ...clauses), true);
      }
      reader = new GameReader(options, conventions);
    }
    const lastGame = found.findLastIndex((item) => "entries" in item);
    remarks = found.length - lastGame - 1 + (lastGame < 0 ? remarks : 0);
    if (remarks > MOST_REMARKS) {
      yield* reader.read(found.slice(0, lastGame + 1));
      throw new NoGamesError(message("nothingIn", remarks, found.at(-1)!.line));
    }
    yield* reader.read(found);
  }
  if (!reader?.games) throw new NoGamesError(message(table ? "noRows" : "noGames"));
}
