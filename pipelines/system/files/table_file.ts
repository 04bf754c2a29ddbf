// Rows as Parquet, CSV or JSON Lines, all from one schema.
import { AtomicFile } from "./atomic.ts";
import { type Cell, formatCsv } from "./csv.ts";

export const TABLE_FORMATS = ["parquet", "csv", "jsonl"] as const;
export const COLUMN_TYPES = ["INT32", "DOUBLE", "BOOLEAN", "STRING"] as const;
export type TableFormat = typeof TABLE_FORMATS[number];

export interface Column {
  name: string;
  type: typeof COLUMN_TYPES[number];
  description?: string;
}

const ROWS_PER_WRITE = 1000;
/** Parquet keeps this many rows in memory, as columns, before it writes them. */
const ROWS_PER_GROUP = 50_000;

/** Rows are gathered, and written so many at a time. `finish` gives whatever must follow the last. */
export class TableFile extends AtomicFile {
  rows = 0;
  #batch: Cell[][] = [];

  constructor(
    path: string,
    private readonly batchSize: number,
    private readonly encode: (rows: Cell[][]) => string | void,
    private readonly finish = (): Uint8Array | string => "",
  ) {
    super(path);
  }

  /** Cells are in the schema's order. */
  add(cells: Cell[]): void {
    this.#batch.push(cells);
    if (++this.rows % this.batchSize === 0) this.write(this.encode(this.#batch.splice(0)) ?? "");
  }

  override commit(): void {
    if (this.#batch.length > 0) this.write(this.encode(this.#batch) ?? "");
    this.write(this.finish());
    super.commit();
  }
}

async function parquetFile(path: string, columns: Column[]): Promise<TableFile> {
  const { ByteWriter, ParquetWriter, schemaFromColumnData } = await import("hyparquet-writer");
  const columnsOf = (rows: Cell[][]) =>
    columns.map(({ name, type }, i) => ({ name, type, nullable: false, data: rows.map((row) => row[i]) }));
  const writer = new ByteWriter();
  const parquet = new ParquetWriter({ writer, schema: schemaFromColumnData({ columnData: columnsOf([]) }) });
  const encode = (rows: Cell[][]) => void parquet.write({ columnData: columnsOf(rows), rowGroupSize: ROWS_PER_GROUP });
  return new TableFile(path, ROWS_PER_GROUP, encode, () => {
    parquet.finish();
    return new Uint8Array(writer.getBuffer());
  });
}

export async function openTableFile(path: string, format: TableFormat, columns: Column[]): Promise<TableFile> {
  if (format === "parquet") return await parquetFile(path, columns);
  const names = columns.map(({ name }) => name);
  const jsonLine = (row: Cell[]): string =>
    `${JSON.stringify(Object.fromEntries(names.map((name, i) => [name, row[i]])))}\n`;
  const file = new TableFile(
    path,
    ROWS_PER_WRITE,
    format === "csv" ? formatCsv : (rows) => rows.map(jsonLine).join(""),
  );
  if (format === "csv") file.write(formatCsv([names]));
  return file;
}

/** Reads a table back as plain rows. */
export async function readTableFile(
  path: string,
  format: TableFormat,
  columns: Column[],
): Promise<Record<string, Cell>[]> {
  const bytes = await Deno.readFile(path);
  if (format === "parquet") return await (await import("hyparquet")).parquetReadObjects({ file: bytes.buffer });
  const text = new TextDecoder().decode(bytes);
  if (format === "jsonl") return text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
  const typed = (cell: string, { type }: Column): Cell =>
    type === "STRING" ? cell : type === "BOOLEAN" ? cell === "true" : Number(cell);
  const rows: string[][] = (await import("csv-parse/sync")).parse(text, { from_line: 2 });
  return rows.map((row) => Object.fromEntries(columns.map((column, i) => [column.name, typed(row[i], column)])));
}
