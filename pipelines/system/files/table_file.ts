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

export interface TableFile extends Disposable {
  readonly rows: number;
  /** Cells are in the schema's order. */
  add(cells: Cell[]): void;
  commit(): void;
}

function batched(file: AtomicFile, size: number, write: (rows: Cell[][]) => void, finish?: () => void): TableFile {
  let pending: Cell[][] = [], rows = 0;
  const flush = (): void => {
    if (pending.length > 0) write(pending);
    pending = [];
  };
  return {
    get rows(): number {
      return rows;
    },
    add(cells: Cell[]): void {
      rows++;
      if (pending.push(cells) === size) flush();
    },
    commit(): void {
      flush();
      finish?.();
      file.commit();
    },
    [Symbol.dispose]: () => file[Symbol.dispose](),
  };
}

async function parquetFile(path: string, columns: Column[]): Promise<TableFile> {
  const { ByteWriter, ParquetWriter, schemaFromColumnData } = await import("hyparquet-writer");
  const columnsOf = (rows: Cell[][]) =>
    columns.map(({ name, type }, i) => ({ name, type, nullable: false, data: rows.map((row) => row[i]) }));
  const file = new AtomicFile(path), bytes = new ByteWriter();
  const parquet = new ParquetWriter({ writer: bytes, schema: schemaFromColumnData({ columnData: columnsOf([]) }) });
  return batched(
    file,
    ROWS_PER_GROUP,
    (rows) => void parquet.write({ columnData: columnsOf(rows), rowGroupSize: ROWS_PER_GROUP }),
    () => {
      parquet.finish();
      file.write(new Uint8Array(bytes.getBuffer()));
    },
  );
}

export async function openTableFile(path: string, format: TableFormat, columns: Column[]): Promise<TableFile> {
  if (format === "parquet") return await parquetFile(path, columns);
  const file = new AtomicFile(path);
  const names = columns.map(({ name }) => name);
  const jsonLine = (row: Cell[]): string =>
    `${JSON.stringify(Object.fromEntries(names.map((name, i) => [name, row[i]])))}\n`;
  if (format === "csv") file.write(formatCsv([names]));
  return batched(
    file,
    ROWS_PER_WRITE,
    (rows) => file.write(format === "csv" ? formatCsv(rows) : rows.map(jsonLine).join("")),
  );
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
