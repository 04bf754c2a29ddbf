// The rows of a CSV or TSV file that a person saved. A stray quote spoils one row, and not all that follow it.
import Papa from "papaparse";

export interface TableRow {
  /** Where it begins. */
  line: number;
  /** Missing if its quotes do not match. */
  cells?: string[];
}

export const UNMATCHED_QUOTE = "its quotes do not match";
/** Of one row, whose cells may hold line breaks. */
const MOST_LINES = 300;

/** Without the apostrophe that keeps a spreadsheet from running it as a formula. */
export const withoutEscape = (cell: string): string => cell.replace(/^'(?=\s*[=+\-@＝＋－＠])/, "");

const textOf = (cell: string): string => withoutEscape(cell).trim();

export class TableRows {
  readonly #waiting: string[] = [];

  constructor(private readonly delimiter: string, private line = 1) {}

  /** Takes more lines, and gives the rows that are now complete. */
  *feed(lines: string[], isLast = false): Generator<TableRow> {
    const all = this.#waiting.splice(0).concat(lines);
    for (let from = 0, to = 1; from < all.length;) {
      const text = all.slice(from, to).join("\n");
      const { data: [cells = []], errors: [error] } = Papa.parse(text, { delimiter: this.delimiter, newline: "\n" });
      const goesOn = error?.code === "MissingQuotes" && to - from < MOST_LINES;
      if (goesOn && to < all.length) {
        to++;
        continue;
      }
      if (goesOn && !isLast) return void this.#waiting.push(...all.slice(from));
      if (error) to = from + 1;
      yield { line: this.line, cells: error ? undefined : cells.map(textOf) };
      this.line += to - from;
      from = to++;
    }
  }
}
