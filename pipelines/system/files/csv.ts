// All CSV is written here.
import { stringify } from "csv-stringify/sync";
import { plainLines } from "../../../engine/text.ts";
import { AtomicFile } from "./atomic.ts";

export type Cell = string | number | boolean | null | undefined;

/** `excel-tr` is what Turkish Excel expects: a byte order mark, semicolons, decimal commas and CRLF. */
export type CsvDialect = "standard" | "excel-tr";

/** `escape_formulas` looks only at the first character, but a spreadsheet may trim the blanks before a formula. */
const escapeAfterBlanks = (text: string): string => text.replace(/^(?=\s+[=+\-@＝＋－＠])/, "'");

const NEGATIVE_NUMBER = /^-\d+(\.\d+)?(e[-+]?\d+)?$/i;

export function formatCsv(rows: Cell[][], dialect: CsvDialect = "standard", startsFile = false): string {
  const string = (text: string) =>
    NEGATIVE_NUMBER.test(text) ? { value: text, escape_formulas: false } : escapeAfterBlanks(plainLines(text));
  const cast = { string, boolean: String };
  if (dialect === "standard") return stringify(rows, { escape_formulas: true, cast });
  const number = (value: number): string => String(value).replace(".", ",");
  const layout = { bom: startsFile, delimiter: ";", record_delimiter: "\r\n", quoted_match: /[\r\n]/ };
  return stringify(rows, { escape_formulas: true, cast: { ...cast, number }, ...layout });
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
