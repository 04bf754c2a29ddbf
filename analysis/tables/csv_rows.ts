// The rows of a CSV or TSV file that a person saved. A stray quote spoils one row, and not all that follow it.
import Papa from "papaparse";
import { message } from "../../engine/messages/message.ts";
import type { LineBatch } from "../decoding/lines.ts";
import type { Row } from "./table.ts";

/** Of one row, whose cells may hold line breaks. */
const MOST_LINES = 300;

/** Without the apostrophe that keeps a spreadsheet from running it as a formula. */
export const withoutEscape = (cell: string): string => cell.replace(/^'(?=\s*[=+\-@＝＋－＠])/, "");

/** Excel is kept from taking 1-0 for a date by ="1-0". */
const textOf = (cell: string): string => withoutEscape(cell.replace(/^="(.*)"$/, "$1")).trim();

function parse(text: string, delimiter: string): { cells: string[]; error?: string } {
  const { data: [cells = []], errors: [error] } = Papa.parse(text, { delimiter, newline: "\n" });
  return { cells: error ? [] : cells.map(textOf), error: error?.code };
}

/** Those of one line by itself. */
export const cellsIn = (line: string, separator: string): string[] => parse(line, separator).cells;

/** Two stray quotes make one row of all the lines between them. */
const areWholeRows = (lines: string[], width: number, separator: string): boolean =>
  lines.length > 1 && width > 1 && lines.every((line) => line.split(separator).length === width);

export async function* csvRows(batches: AsyncIterable<LineBatch>, separator: string): AsyncGenerator<Row[]> {
  let waiting: string[] = [], line = 1;
  for await (const batch of batches) {
    const lines = waiting.concat(batch.lines), rows: Row[] = [];
    let from = 0;
    for (let to = 1; from < lines.length; to++) {
      const { cells, error } = parse(lines.slice(from, to).join("\n"), separator);
      const goesOn = error === "MissingQuotes" && to - from < MOST_LINES;
      if (goesOn && to < lines.length) continue;
      if (goesOn && !batch.isLast) break;
      const isSpoilt = error || areWholeRows(lines.slice(from, to), cells.length, separator);
      if (isSpoilt) to = from + 1;
      rows.push(isSpoilt ? { line, cells: [], fault: message("unmatchedQuote") } : { line, cells });
      line += to - from;
      from = to;
    }
    waiting = lines.slice(from);
    yield rows;
  }
}
