// The positions in a file: lines of text or JSON, a table, games, or what `book openings` writes.
import * as v from "valibot";
import type { TextPart } from "../../analysis/decoding/lines.ts";
import { partName } from "../../analysis/decoding/parts.ts";
import { GAME_VOCABULARY } from "../../analysis/records/game_columns.ts";
import { readRecords } from "../../analysis/records/read_records.ts";
import type { Language } from "../../analysis/review/words.ts";
import { listFormat, STORED_STONES } from "../../analysis/stored_json.ts";
import type { Columns } from "../../analysis/tables/columns.ts";
import { isJsonArray, jsonTable } from "../../analysis/tables/json_rows.ts";
import { announce, checkChoices, csvTable, readTable } from "../../analysis/tables/read_table.ts";
import type { Row, Table } from "../../analysis/tables/table.ts";
import { InputError, withPlace } from "../../engine/errors.ts";
import type { Message } from "../../engine/messages/coded.ts";
import { message } from "../../engine/messages/message.ts";
import type { Game } from "../../engine/notation/game.ts";
import { USUAL_STONES_PER_PIT } from "../../engine/rules/sowing.ts";
import { checkStones } from "../host/engine_files.ts";
import type { ParquetOptions } from "../system/files/parquet_table.ts";
import { partsOfFile, type Pipe, sourceName, unreadable } from "../system/files/text.ts";
import { choicesFor } from "./column_option.ts";
import { InputNotes } from "./input_notes.ts";
import { commandMessage } from "./messages.ts";
import {
  checkNumbering,
  lineOfEntry,
  type ListedPosition,
  type ListSettings,
  OtherRulesError,
  type PositionEntry,
  type Unused,
} from "./position_entry.ts";
import { PositionLines } from "./position_lines.ts";
import { POSITION_VOCABULARY, PositionRows } from "./position_table.ts";

export const OPENINGS_FORMAT = listFormat("mangala-openings", {
  rules: v.string(),
  stones: STORED_STONES,
  /** `value` is for the player to move after `moves`. */
  openings: v.array(v.object({ moves: v.string(), value: v.number(), exact: v.boolean() })),
});

export interface ListOptions extends ListSettings, ParquetOptions {
  encoding?: string;
  column?: string[];
  lang?: Language;
  /** Whether a part is to be read as games. By default only one with tags is. */
  holdsGames?: (part: TextPart | Table) => boolean;
  /** Without it, the first bad line is an error. */
  onBadLine?: (cause: Message | string, at: { line: number; place: string }) => void;
  /** For the path `-`. Once it has paused, its writer may be waiting, so no line is passed over or ends the reading. */
  pipe?: Pipe;
}

/** From a file of games, it has all that the game has. */
export type Listed = ListedPosition & Partial<Game>;

/** Its message has its place already. */
class LineError extends InputError {}

const MOST_OPENINGS_LINES = 1e6;

const hasTags = (part: TextPart | Table): boolean =>
  "head" in part && part.head.lines.some((line) => /^\s*\[\s*\p{L}/u.test(line));

async function shippedOpenings({ batches }: TextPart, source: string, asked: ListSettings): Promise<Listed[]> {
  let lines: string[] = [];
  for await (const batch of batches) {
    if ((lines = lines.concat(batch.lines)).length > MOST_OPENINGS_LINES) {
      throw new InputError(commandMessage("tooManyLines", MOST_OPENINGS_LINES));
    }
  }
  const { rules, stones = USUAL_STONES_PER_PIT, openings } = OPENINGS_FORMAT.parse(lines.join("\n"));
  checkStones(stones, asked.stones);
  return openings.map(({ moves }, index) => {
    const line = withPlace(
      `opening ${index + 1}`,
      () => lineOfEntry({ text: moves, rules }, { rules: asked.rules, stones }),
    );
    return { ...line, place: `${source}, opening ${index + 1}` };
  });
}

function entriesIn(
  part: TextPart | Table,
  source: string,
  options: ListOptions,
  notes: InputNotes,
): AsyncIterable<(PositionEntry | Unused)[]> {
  if ("head" in part && isJsonArray(part)) throw new InputError(message("jsonArray"));
  const choices = choicesFor(POSITION_VOCABULARY, options.column), listeners = notes.listenersFor(source);
  const headed = "head" in part ? csvTable(part, POSITION_VOCABULARY, choices) : part;
  const table = headed ?? jsonTable(part as TextPart),
    list = headed ? undefined : new PositionLines(part as TextPart, options, options.pipe?.state !== "paused");
  if (list?.hasIds) notes.at(source, commandMessage("countingIds"));

  function open(columns: Columns): (row: Row) => (PositionEntry | Unused)[] {
    checkChoices(columns.names, choices, listeners);
    const rows = new PositionRows(columns, options);
    if (headed && !rows.hasPositions) {
      throw new InputError(commandMessage("noPositionColumn"));
    }
    announce(table, columns, [], rows.isPlain, listeners);
    return (row) => row.bare ? list!.read(row.bare, row.line) : [rows.read(row)];
  }
  const title = ({ line, cells }: Row): Unused[] =>
    /^(sep=.?|#.*)$/.test(cells[0] ?? "")
      ? []
      : [{ line, cause: commandMessage("skippedTitle", cells.filter(Boolean).join(", ")) }];
  return readTable(table, { vocabulary: POSITION_VOCABULARY, choices, title, open });
}

async function* positionsInPart(
  part: TextPart | Table,
  source: string,
  options: ListOptions,
  notes: InputNotes,
): AsyncGenerator<Listed[]> {
  const { holdsGames = hasTags, onBadLine } = options;
  function reject(line: number, cause: Message | string, isWrongCall = false): [] {
    const place = `${source}:${line}`;
    if (!onBadLine || (isWrongCall && options.pipe?.state !== "paused")) {
      throw new LineError(message("at", place, cause));
    }
    onBadLine(cause, { line, place });
    return [];
  }

  function listed(entry: PositionEntry | Unused): Listed[] {
    const place = `${source}:${entry.line}`;
    if ("cause" in entry) {
      return entry.isFault ? reject(entry.line, entry.cause) : (notes.at(place, entry.cause), []);
    }
    try {
      return [{ ...lineOfEntry(entry, options), place, line: entry.line, move: entry.move, row: entry.row }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return reject(entry.line, error.reason, error instanceof OtherRulesError);
    }
  }

  if ("head" in part && /^\s*\{[^{[]*"format":\s*"mangala-/.test(part.head.lines.slice(0, 20).join(""))) {
    yield await shippedOpenings(part, source, options);
  } else if (holdsGames(part)) {
    const reading = { ...options, ...notes.listenersFor(source), columns: choicesFor(GAME_VOCABULARY, options.column) };
    for await (const { game, line, number, cause } of readRecords(part, reading)) {
      yield game
        ? [{ ...game, place: `${source}:${line}`, line }]
        : reject(line, message("at", commandMessage("game", number), cause));
    }
  } else {
    let isFirst = true;
    for await (const entries of entriesIn(part, source, options, notes)) {
      if (isFirst) checkNumbering(entries.filter((entry) => "text" in entry), options);
      isFirst &&= entries.length === 0;
      yield entries.flatMap(listed);
    }
  }
}

/** A file of any size, in batches. */
export async function* positionsInFile(path: string, options: ListOptions = {}): AsyncGenerator<Listed[]> {
  const notes = new InputNotes(options), source = sourceName(path);
  let count = 0;
  const onBadLine: ListOptions["onBadLine"] = options.onBadLine && ((cause, at) => {
    count++;
    options.onBadLine!(cause, at);
  });
  try {
    for await (const part of partsOfFile(path, options)) {
      for await (const batch of positionsInPart(part, partName(source, part), { ...options, onBadLine }, notes)) {
        count += batch.length;
        yield batch;
      }
    }
  } catch (error) {
    throw error instanceof LineError ? error : unreadable(path, error);
  }
  notes.finish();
  if (count === 0) throw new InputError(commandMessage("noPositions", source));
}
