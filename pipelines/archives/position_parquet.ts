// The positions in a Parquet file, each with the rest of its row.
import { InputError } from "../../engine/errors.ts";
import { openParquet, type ParquetParsers } from "../system/files/parquet.ts";
import {
  type Field,
  type ListEntry,
  namesOnlyBoard,
  positionColumns,
  positionOnBoard,
  rulesColumn,
} from "./position_table.ts";

const BATCH_ROWS = 10_000;

const instantText = (nanoseconds: bigint): string => `${Temporal.Instant.fromEpochNanoseconds(nanoseconds)}`;

const textOf = (bytes: Uint8Array): string => bytes && new TextDecoder().decode(bytes);

/** JavaScript's own types would round times, decimals and JSON. They go back into Parquet as stored, or else as text. */
const PARSERS: Record<"stored" | "text", ParquetParsers> = {
  stored: {
    decimal: (unscaled) => unscaled,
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

export type ParquetCells = keyof typeof PARSERS;

/** Some programs store text as plain bytes. */
const cellText = (cell: unknown): string => cell instanceof Uint8Array ? textOf(cell) : [cell].flat().join(" ").trim();

/** An entry's `line` is its row's number, from 1. */
export async function* parquetEntries(path: string, cells: ParquetCells = "text"): AsyncGenerator<ListEntry[]> {
  const { columns, rowGroups } = await openParquet(path, PARSERS[cells]);
  const names = columns.map(({ name }) => name), rulesAt = rulesColumn(names);
  const isBoard = namesOnlyBoard(names);
  const column = positionColumns(names).find((at) => columns[at].elements[0].type === "BYTE_ARRAY");
  if (column === undefined && !isBoard) throw new InputError(`${path} has no column of text that is named position`);
  let line = 0;
  function entryOf(cells: unknown[]): ListEntry {
    const fields = names.map((name, at): Field => [name, cells[at]]);
    const text = isBoard ? positionOnBoard(fields) : cellText(cells[column!]);
    if (text === "") return { line: ++line, cause: `its ${names[column!]} is empty` };
    return { line: ++line, text, rules: cellText(cells[rulesAt]) || undefined, row: { from: "parquet", fields } };
  }
  for await (const rows of rowGroups(names)) {
    for (let from = 0; from < rows.length; from += BATCH_ROWS) yield rows.slice(from, from + BATCH_ROWS).map(entryOf);
  }
}
