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

/** A merged cell holds for all its rows. Its other columns stay empty, so that a title is still one cell. */
function linesOf({ rows: sparse, merges = [] }: Sheet): string[] {
  const rows = Array.from(sparse, (row) => row ?? []);
  for (const { startRow, endRow, startCol } of merges) {
    for (const row of rows.slice(startRow + 1, endRow + 1)) row[startCol] = rows[startRow][startCol];
  }
  return rows.map((row) => Papa.unparse([Array.from(row, textOf)], { delimiter: "\t" }));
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
  const workbook = await read(bytes).catch(() => Promise.reject(new NotTextError(message("badWorkbook"))));
  const sheets = workbook.sheets.filter(({ rows }) => rows.some((row) => row.some((cell) => cell !== null)));
  if (sheets.length === 0) throw new NotTextError(message("empty"));
  return sheets.map((sheet) => {
    const head = { lines: linesOf(sheet), first: 1, isLast: true };
    return { head, batches: withFirst(head, []), sheet: { name: sheet.name, isOnly: sheets.length === 1 } };
  });
}
