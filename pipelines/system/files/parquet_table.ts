// A Parquet file as a table of text, with each cell's own value beside it.
import { unescape as unescaped } from "node:querystring";
import { cellText, type Row, type Table } from "../../../analysis/tables/table.ts";
import { message } from "../../../engine/messages/message.ts";
import { openParquet, type ParquetParsers } from "./parquet.ts";

const BATCH_CELLS = 200_000;

const instantText = (nanoseconds: bigint): string => `${Temporal.Instant.fromEpochNanoseconds(nanoseconds)}`;

const textOf = (bytes: Uint8Array): string => bytes && new TextDecoder().decode(bytes);

/** JavaScript's own types would round times, decimals and JSON. They go back into Parquet as stored, or else as text. */
const PARSERS: Record<"stored" | "text", ParquetParsers> = {
  stored: {
    decimal: (unscaled) => unscaled,
    keepsKeys: true,
    jsonFromBytes: textOf,
    timestampFromMilliseconds: BigInt,
    timestampFromMicroseconds: BigInt,
    timestampFromNanoseconds: BigInt,
    dateFromDays: Number,
  },
  text: {
    jsonFromBytes: textOf,
    timestampFromMilliseconds: (time) => instantText(time * 1_000_000n),
    timestampFromMicroseconds: (time) => instantText(time * 1000n),
    timestampFromNanoseconds: instantText,
    dateFromDays: (days) => `${new Temporal.PlainDate(1970, 1, 1).add({ days })}`,
  },
};

export interface ParquetOptions {
  cells?: keyof typeof PARSERS;
}

/** A dataset that is split by a column has its cells in the folders' names, as in `rules=kalah/part-0.parquet`. */
function partitionsOf(path: string): [name: string, cell: string][] {
  const folders = path.split(/[\\/]/).slice(0, -1);
  const own = folders.slice(folders.findLastIndex((folder) => !/^\w+=/.test(folder)) + 1);
  return own.map((folder) => folder.split(/=(.*)/)).map(([name, cell]) => [name, unescaped(cell)]);
}

export async function parquetTable(path: string, { cells = "text" }: ParquetOptions): Promise<Table> {
  const file = await openParquet(path, PARSERS[cells]), stored = file.columns.map(({ name }) => name);
  const partitions = partitionsOf(path).filter(([name]) => !stored.includes(name));
  const constants = partitions.map(([, cell]) => cell === "__HIVE_DEFAULT_PARTITION__" ? null : cell);
  const size = Math.ceil(BATCH_CELLS / (stored.length + 20));
  let line = 0;
  function rowOf(own: unknown[]): Row {
    const values = own.concat(constants);
    return { line: ++line, cells: values.map(cellText), values };
  }
  async function* batches(): AsyncGenerator<Row[]> {
    for await (const rows of file.rows(stored)) {
      for (let from = 0; from < rows.length; from += size) yield rows.slice(from, from + size).map(rowOf);
    }
  }
  const names = [...stored, ...partitions.map(([name]) => name)];
  return { kind: message("readAs", "Parquet"), names, batches: batches() };
}
