// All CSV is written here.
import { stringify } from "csv-stringify/sync";
import { AtomicFile } from "./atomic.ts";

export type Cell = string | number | boolean | null | undefined;

/** `excel-tr` is what Turkish Excel expects: a byte order mark, semicolons, decimal commas and CRLF. */
export type CsvDialect = "standard" | "excel-tr";

/** A spreadsheet would run text that starts like a formula, so it gets an apostrophe. Numbers stay numbers. */
function cellText(cell: Cell, dialect: CsvDialect): string {
  if (typeof cell === "string") return /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(cell) ? `'${cell}` : cell;
  const text = String(cell ?? "");
  return dialect === "excel-tr" ? text.replace(".", ",") : text;
}

export function formatCsv(rows: Cell[][], dialect: CsvDialect = "standard"): string {
  const options = dialect === "excel-tr" ? { delimiter: ";", record_delimiter: "\r\n", quoted_match: /[\r\n]/ } : {};
  return stringify(rows.map((row) => row.map((cell) => cellText(cell, dialect))), options);
}

const ROWS_PER_WRITE = 256;

/** A CSV file whose header is the names in its first row. Declare it with `using`. */
export class CsvFile implements Disposable {
  readonly #file: AtomicFile;
  #columns?: string[];
  #rows: Cell[][] = [];

  constructor(path: string, private readonly dialect?: CsvDialect) {
    this.#file = new AtomicFile(path);
    if (dialect === "excel-tr") this.#file.write("\ufeff");
  }

  add(row: Record<string, Cell>): void {
    if (!this.#columns) this.#rows.push(this.#columns = Object.keys(row));
    if (this.#rows.push(this.#columns.map((column) => row[column])) >= ROWS_PER_WRITE) this.#flush();
  }

  #flush(): void {
    this.#file.write(formatCsv(this.#rows, this.dialect));
    this.#rows = [];
  }

  commit(): void {
    this.#flush();
    this.#file.commit();
  }

  [Symbol.dispose](): void {
    this.#file[Symbol.dispose]();
  }
}
