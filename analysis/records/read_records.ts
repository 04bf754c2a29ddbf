// The games in a file of any kind that we read: MPGN, a score sheet or a spreadsheet.
import { InputError } from "../../engine/errors.ts";
import {
  GameReader,
  NoGamesError,
  type ReaderOptions,
  type Reading,
  readMpgn,
} from "../../engine/notation/mpgn/reader.ts";
import { LIMITS } from "../../engine/notation/mpgn/written.ts";
import { findHeader, HEADER_LINES, namesGames, type TableHeader } from "./columns.ts";
import { Spreadsheet } from "./spreadsheet.ts";

export interface RecordOptions extends ReaderOptions {
  /** What to do with a file that has no spreadsheet's header: by default, read it as MPGN. */
  onNoHeader?: () => void;
  /** The rules of one of our own tables, if it has no column for them. */
  tableRules?: string;
}

export const NO_HEADER = "it has no header row that names Moves, or Player1 and Player2";
const HEAD_CHARACTERS = 1 << 16;

async function* joined(head: string, rest: AsyncIterator<string>): AsyncGenerator<string> {
  yield head;
  yield* { [Symbol.asyncIterator]: () => rest };
}

/** Whole lines, a piece's worth at a time. */
async function* linesOf(pieces: AsyncIterable<string>): AsyncGenerator<string[]> {
  let unfinished = "";
  for await (const piece of pieces) {
    const lines = (unfinished + piece).split("\n");
    unfinished = lines.pop()!;
    if (unfinished.length > LIMITS.gameLength) throw new InputError(`a row is over ${LIMITS.gameLength} characters`);
    yield lines;
  }
  yield [unfinished];
}

async function* readTable(
  pieces: AsyncIterable<string>,
  header: TableHeader,
  options: RecordOptions,
): AsyncGenerator<Reading> {
  const { TableRows } = await import("./table_rows.ts");
  const rows = new TableRows(header.delimiter, header.index + 1);
  const sheet = new Spreadsheet(options.tableRules), reader = new GameReader(options);
  let titles = 0;
  for await (const lines of linesOf(pieces)) {
    for (const text of lines.splice(0, header.index - titles)) {
      yield* reader.read(sheet.heading(text.split(header.delimiter).filter(Boolean).join(", "), ++titles));
    }
    for (const row of rows.feed(lines)) yield* reader.read(sheet.read(row));
  }
  for (const row of rows.feed([], true)) yield* reader.read(sheet.read(row));
  if (reader.games === 0) throw new NoGamesError("it has a header, but no games");
}

/** Reads pieces of text whose lines end in "\n". It throws only if there is no game at all, good or bad. */
export async function* readRecords(text: AsyncIterable<string>, options: RecordOptions = {}): AsyncGenerator<Reading> {
  const pieces = text[Symbol.asyncIterator]();
  try {
    let head = "";
    // MPGN shows itself at once, and must not wait for more from a pipe.
    while (head.length < HEAD_CHARACTERS && head.split("\n").length <= HEADER_LINES && !/^\s*\[/.test(head)) {
      const piece = await pieces.next();
      if (piece.done) break;
      head += piece.value;
    }
    const header = findHeader(head.slice(0, HEAD_CHARACTERS).split("\n"), namesGames);
    if (!header) options.onNoHeader?.();
    yield* header ? readTable(joined(head, pieces), header, options) : readMpgn(joined(head, pieces), options);
  } finally {
    await pieces.return?.();
  }
}
