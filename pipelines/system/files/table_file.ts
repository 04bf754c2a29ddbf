// Writes rows as Parquet, CSV or JSON Lines, all from one schema.
import type { SchemaElement } from "hyparquet";
import { Failure, messageOf } from "../errors.ts";
import { exactJson } from "../exact_json.ts";
import { AtomicFile } from "./atomic.ts";
import { type Cell, formatCsv } from "./csv.ts";

export const TABLE_FORMATS = ["parquet", "csv", "jsonl"] as const;
export const COLUMN_TYPES = ["INT32", "INT64", "DOUBLE", "DECIMAL", "BOOLEAN", "STRING", "JSON"] as const;
export type TableFormat = typeof TABLE_FORMATS[number];

export interface Column {
  name: string;
  type: typeof COLUMN_TYPES[number];
  nullable?: boolean;
  /** Whether every row is known to have a value, though the type allows none. */
  filled?: boolean;
  description?: string;
  /** For a column that came from Parquet. It is written back with this schema, whatever its `type`. */
  elements?: SchemaElement[];
}

/** Cells in the schema's order. */
type Row = unknown[];

const ROWS_PER_WRITE = 1000;
/** Parquet keeps this many rows in memory, as columns, before it writes them. */
const ROWS_PER_GROUP = 50_000;

/** Rows are gathered, and written so many at a time. `ending` gives whatever must follow the last. */
export class TableFile extends AtomicFile {
  rows = 0;
  #batch: Row[] = [];

  constructor(
    path: string,
    private readonly batchSize: number,
    private encode?: (rows: Row[]) => string | void,
    private ending?: () => Uint8Array,
  ) {
    super(path);
  }

  add(cells: Row): void {
    this.#batch.push(cells);
    this.rows++;
    if (this.#batch.length === this.batchSize) this.write(this.encode!(this.#batch.splice(0)) ?? "");
  }

  /** Ends the table, and frees its memory. */
  override close(): void {
    if (!this.encode) return;
    if (this.#batch.length > 0) this.write(this.encode(this.#batch.splice(0)) ?? "");
    this.write(this.ending?.() ?? "");
    this.encode = undefined;
    this.ending = undefined;
    super.close();
  }
}

const flattened = (cell: unknown, { type }: Column): Cell =>
  cell !== null && type === "JSON" ? exactJson(cell) : cell as Cell;

async function parquetFile(path: string, columns: Column[]): Promise<TableFile> {
  const { ByteWriter, ParquetWriter, schemaFromColumnData } = await import("hyparquet-writer");
  const elementsOf = ({ name, type, nullable = false, elements }: Column): SchemaElement[] =>
    elements?.with(0, { ...elements[0], name }) ??
      schemaFromColumnData({
        columnData: [{ name, type: type === "JSON" || type === "DECIMAL" ? "STRING" : type, nullable, data: [] }],
      })
        .slice(1);
  const schema = [{ name: "root", num_children: columns.length }, ...columns.flatMap(elementsOf)];
  const writer = new ByteWriter();
  const parquet = new ParquetWriter({ writer, schema: schema as ReturnType<typeof schemaFromColumnData> });
  function encode(rows: Row[]): void {
    const columnData = columns.map((column, i) => (
      { name: column.name, data: rows.map((row) => column.elements ? row[i] : flattened(row[i], column)) }
    ));
    try {
      parquet.write({ columnData, rowGroupSize: ROWS_PER_GROUP });
    } catch (error) {
      throw new Failure(`a column cannot be written as Parquet (${messageOf(error)}): use --format jsonl`);
    }
  }
  return new TableFile(path, ROWS_PER_GROUP, encode, () => {
    parquet.finish();
    return new Uint8Array(writer.getBuffer());
  });
}

export async function openTableFile(path: string, format: TableFormat, columns: Column[]): Promise<TableFile> {
  if (format === "parquet") return await parquetFile(path, columns);
  if (format === "jsonl") {
    const keys = columns.map(({ name }) => JSON.stringify(name));
    const jsonLine = (row: Row): string => `{${keys.map((key, i) => `${key}:${exactJson(row[i])}`)}}\n`;
    return new TableFile(path, ROWS_PER_WRITE, (rows) => rows.map(jsonLine).join(""));
  }
  const csvCell = (cell: unknown, i: number): Cell => Number.isNaN(cell) ? null : flattened(cell, columns[i]);
  const file = new TableFile(path, ROWS_PER_WRITE, (rows) => formatCsv(rows.map((row) => row.map(csvCell))));
  file.write(formatCsv([columns.map(({ name }) => name)]));
  return file;
}
