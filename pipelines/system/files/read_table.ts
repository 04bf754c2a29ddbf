// Reads back a table that we wrote, a batch of rows at a time.
import { createReadStream } from "node:fs";
import Papa from "papaparse";
import { withoutEscape } from "../../../analysis/tables/csv_rows.ts";
import { parseExactJson } from "../../../analysis/tables/json_rows.ts";
import type { Cell } from "./csv.ts";
import { completeLines } from "./lines.ts";
import { openParquet } from "./parquet.ts";
import type { Column, TableFormat } from "./table_file.ts";

export type TableRecord = Record<string, Cell>;

/** Each gives batches of rows, with the cells of the columns that are wanted. */
type CellReader = (path: string, wanted: Column[]) => AsyncIterable<unknown[][]> | Iterable<unknown[][]>;

function typed(text: string, { type }: Column): unknown {
  if (type === "STRING") return withoutEscape(text);
  if (text === "") return null;
  if (type === "DECIMAL") return text;
  if (type === "BOOLEAN") return text.toLowerCase() === "true";
  return type === "DOUBLE" || type === "INT32" ? Number(text) : parseExactJson(withoutEscape(text));
}

const READERS: Record<TableFormat, CellReader> = {
  async *parquet(path, wanted) {
    yield* (await openParquet(path)).rows(wanted.map(({ name }) => name));
  },

  async *csv(path, wanted) {
    const source = createReadStream(path, "utf8");
    let places: number[] | undefined;
    try {
      for await (const cells of source.pipe(Papa.parse(Papa.NODE_STREAM_INPUT, { delimiter: ",", newline: "\n" }))) {
        if (places) yield [wanted.map((column, i) => typed(cells[places![i]], column))];
        places ??= wanted.map(({ name }) => cells.map(withoutEscape).indexOf(name));
      }
    } finally {
      source.destroy();
    }
  },

  *jsonl(path, wanted) {
    using file = Deno.openSync(path);
    for (const { text } of completeLines(file)) {
      const fields = parseExactJson(text) as TableRecord;
      yield [wanted.map(({ name }) => fields[name])];
    }
  },
};

export async function* tableRecords(
  path: string,
  format: TableFormat,
  wanted: Column[],
): AsyncGenerator<TableRecord[]> {
  // A copy of a parsed object is compact. One that is filled in key by key takes seven times the memory.
  const blank = JSON.parse(JSON.stringify(Object.fromEntries(wanted.map(({ name }) => [name, null]))));
  function recordOf(cells: unknown[]): TableRecord {
    const record = { ...blank };
    wanted.forEach(({ name }, i) => record[name] = cells[i]);
    return record;
  }
  for await (const rows of READERS[format](path, wanted)) yield rows.map(recordOf);
}
