// Reads the tables that a dataset's manifest lists.
import { join } from "node:path";
import { getHeapStatistics } from "node:v8";
import { checkOptions, choice, listOf, type OptionsFor, TEXT } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { gigabytes } from "../../../engine/kernel/memory_map.ts";
import { total } from "../../../engine/numbers.ts";
import { PATH } from "../../system/errors.ts";
import type { TableRecord } from "../../system/files/read_table.ts";
import type { Column, TableFormat } from "../../system/files/table_file.ts";
import { sha256OfFile } from "../../system/hashes.ts";
import { plural } from "../../system/terminal/format.ts";
import { readManifest, type ShardFile } from "./manifest.ts";

type TableName = "games" | "positions";

const STREAM_OPTIONS = {
  /** The columns that each row has. The default is all. From Parquet, fewer are read faster. */
  columns: listOf(TEXT),
  split: choice(["train", "test"]),
};

export type StreamOptions = OptionsFor<typeof STREAM_OPTIONS>;

interface CorpusTable {
  rows: number;
  columns: Column[];
  batches(): AsyncGenerator<TableRecord[]>;
}

/** Batches of one shard's rows, once its checksum has been found right. */
export async function* recordsIn(
  folder: string,
  shard: ShardFile,
  format: TableFormat,
  columns: Column[],
): AsyncGenerator<TableRecord[]> {
  const path = join(folder, shard.path);
  if (sha256OfFile(path) !== shard.sha256) throw new InputError(`${path} does not match its checksum in the manifest`);
  const { tableRecords } = await import("../../system/files/read_table.ts");
  yield* tableRecords(path, format, columns);
}

function openCorpusTable(folder: string, table: TableName, { columns: names, split }: StreamOptions): CorpusTable {
  folder = PATH.read("the folder", folder);
  choice(["games", "positions"]).read("the table", table);
  const { files, settings, schema } = readManifest(folder);
  const shards = files.filter((file) => file.table === table && (!split || file.split === split));
  const NAME = choice(schema[table].map(({ name }) => name));
  const wanted = new Set(names?.map((name) => NAME.read(`a column of the ${table}`, name)) ?? NAME.choices);
  if (names?.length === 0) throw new InputError("columns must name at least one column");
  const columns = [...wanted].map((name) => schema[table].find((column) => column.name === name)!);

  async function* batches(): AsyncGenerator<TableRecord[]> {
    for (const shard of shards) yield* recordsIn(folder, shard, settings.format, columns);
  }
  return { rows: total(shards.map(({ rows }) => rows)), columns, batches };
}

/** One table of a corpus, row by row, in the same memory at any size. Each file is checked against the manifest. */
export async function* streamCorpus(
  folder: string,
  table: TableName,
  options: StreamOptions = {},
): AsyncGenerator<TableRecord, void> {
  const settings = checkOptions("streamCorpus", STREAM_OPTIONS, options);
  for await (const batch of openCorpusTable(folder, table, settings).batches()) yield* batch;
}

/** What V8 takes for a row, for each of its cells, and for a cell's text besides. */
const BYTES = { row: 80, cell: 8, text: 64 };
/** The rest is for the batch that is being read, and for the garbage collector. */
const USABLE_HEAP = 0.8;
/** The limit includes the space for new objects, where no row stays. */
const YOUNG_BYTES = 100e6;

/** One table of a corpus as plain rows, all in memory. It refuses at once a table that would not fit. */
export async function readCorpus(folder: string, table: TableName, split?: "train" | "test"): Promise<TableRecord[]> {
  if (split) STREAM_OPTIONS.split.read("the split", split);
  const { rows, columns, batches } = openCorpusTable(folder, table, { split });
  const texts = columns.filter(({ type }) => type === "STRING" || type === "JSON").length;
  const needed = rows * (BYTES.row + columns.length * BYTES.cell + texts * BYTES.text);
  const room = USABLE_HEAP * Math.max(getHeapStatistics().heap_size_limit - YOUNG_BYTES, YOUNG_BYTES / 2);
  if (needed > room) {
    throw new InputError(
      `the ${table} of ${folder} are ${plural(rows, "row")}, which need about ${gigabytes(needed)} of memory, and ` +
        `there is room for ${gigabytes(room)}: read them with streamCorpus(folder, "${table}", { columns })`,
    );
  }
  const all: TableRecord[] = [];
  for await (const batch of batches()) for (const row of batch) all.push(row);
  return all;
}
