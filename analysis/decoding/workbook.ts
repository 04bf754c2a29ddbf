// A workbook's sheets as lines of text, which are then read as any table or score sheet is.
import { type CellValue, read, type Sheet } from "hucre";
import Papa from "papaparse";
import { InputError } from "../../engine/errors.ts";
import { message } from "../../engine/messages/message.ts";
import { type Chunks, NotTextError } from "./decode_text.ts";
import { type TextPart, withFirst } from "./lines.ts";

/** The library holds a whole workbook in memory, at some ten times its unpacked size. */
const MOST_MEGABYTES = 100;

/** What a zip file's directory says that it unpacks to. The library holds it to that, but takes 0 for no limit. */
function unpackedBytes(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer), number = (at: number): number => view.getUint32(at, true);
  const end = bytes.findLastIndex((_, at) => at + 22 <= bytes.length && number(at) === 0x06054b50);
  let sum = 0;
  for (let at = end < 0 ? end : number(end + 16); at >= 0 && at + 46 <= end && number(at) === 0x02014b50;) {
    sum += number(at + 24) || 1000 * number(at + 20);
    at += 46 + [28, 30, 32].reduce((length, field) => length + view.getUint16(at + field, true), 0);
  }
  return sum;
}

function textOf(cell: CellValue): string {
  if (!(cell instanceof Date)) return `${cell ?? ""}`;
  return cell.toJSON()?.replace(/T00:00:00\.000Z|\.\d+Z/, "").replace(/^1899-12-3\dT/, "") ?? "";
}

const isFilled = (row?: CellValue[]): boolean => row?.some((cell) => cell !== null) ?? false;

/**
 * A merged cell holds for all its rows, but a row with nothing of its own only makes the one above it taller. Its other
 * columns stay empty, so that a title is still one cell.
 */
function partOf({ name, rows, merges = [] }: Sheet, isOnly: boolean): TextPart {
  const firstLines = new Map<string, number>(), hasOwn = Array.from(rows, isFilled);
  for (const { startRow, endRow, startCol } of merges.filter(({ startRow, endRow }) => startRow < endRow)) {
    for (let at = startRow; at <= endRow && at < rows.length; at++) {
      if (!hasOwn[at]) continue;
      rows[at][startCol] = rows[startRow]?.[startCol];
      firstLines.set(`${at + 1} ${startCol}`, startRow + 1);
    }
  }
  const lines = hasOwn.slice(0, hasOwn.lastIndexOf(true) + 1).map((has, at) =>
    has ? Papa.unparse([Array.from(rows[at], textOf)], { delimiter: "\t" }) : ""
  );
  const head = { lines, first: 1, isLast: true };
  const mergedFrom = (line: number, column: number): number | undefined => firstLines.get(`${line} ${column}`);
  return { head, batches: withFirst(head, []), sheet: { name, isOnly, mergedFrom } };
}

/** The library pads a sheet out to its last cell, though that has only a format, and refuses over 20 million cells. */
function refuse(error: Error): never {
  throw / spans \d+/.test(error.message)
    ? new InputError(message("sheetTooWide"))
    : new NotTextError(message("badWorkbook"));
}

/** Those that have anything in them. */
export async function sheetsOf(chunks: Chunks): Promise<TextPart[]> {
  const tooLarge = new InputError(message("workbookTooLarge", MOST_MEGABYTES)), parts: BlobPart[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    if ((size += chunk.length) > MOST_MEGABYTES * 1e6) throw tooLarge;
    parts.push(chunk.slice());
  }
  const bytes = new Uint8Array(await new Blob(parts).arrayBuffer());
  if (unpackedBytes(bytes) > MOST_MEGABYTES * 1e6) throw tooLarge;
  const sheets = (await read(bytes).catch(refuse)).sheets.filter(({ rows }) => rows.some(isFilled));
  if (sheets.length === 0) throw new NotTextError(message("empty"));
  return sheets.map((sheet) => partOf(sheet, sheets.length === 1));
}
