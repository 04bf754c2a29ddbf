// All CSV is written here.
import Papa from "papaparse";
import { plainLines } from "../../../engine/text.ts";
import { AtomicFile } from "./atomic.ts";

export type Cell = string | number | boolean | null | undefined;

/** `excel-tr` is what Turkish Excel expects: a byte order mark, semicolons, decimal commas and CRLF. */
export type CsvDialect = "standard" | "excel-tr";

const NEGATIVE_NUMBER = /^-\d+(\.\d+)?(e[-+]?\d+)?$/i;

/** The library's own escape looks only at the first character, but a spreadsheet may trim the blanks before a formula. */
const escaped = (text: string): string =>
  NEGATIVE_NUMBER.test(text) ? text : plainLines(text).replace(/^(?=\s*[=+\-@＝＋－＠])/, "'");

export function formatCsv(rows: Cell[][], dialect: CsvDialect = "standard", startsFile = false): string {
  const isExcel = dialect === "excel-tr", layout = isExcel ? { delimiter: ";", newline: "\r\n" } : { newline: "\n" };
  const textOf = (cell: Cell): Cell =>
    typeof cell === "string" ? escaped(cell) : isExcel && typeof cell === "number" ? `${cell}`.replace(".", ",") : cell;
  const text = Papa.unparse(rows.map((row) => row.map(textOf)), layout);
  return `${isExcel && startsFile ? "\ufeff" : ""}${text}${rows.length > 0 ? layout.newline : ""}`;
}

const ROWS_PER_WRITE = 256;

/** A CSV file whose header is the names in its first row. */
export class CsvFile extends AtomicFile {
  #columns?: string[];
  readonly #rows: Cell[][] = [];

  constructor(path: string, private readonly dialect?: CsvDialect) {
    super(path);
  }

  add(row: Record<string, Cell>): void {
    if (!this.#columns) {
      this.#columns = Object.keys(row);
      this.write(formatCsv([this.#columns], this.dialect, true));
    }
    this.#rows.push(this.#columns.map((column) => row[column]));
    if (this.#rows.length === ROWS_PER_WRITE) this.write(formatCsv(this.#rows.splice(0), this.dialect));
  }

  override commit(): void {
    this.write(formatCsv(this.#rows, this.dialect));
    super.commit();
  }
}
