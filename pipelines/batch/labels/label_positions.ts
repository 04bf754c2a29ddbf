// Proves a user's own positions, and writes them as a dataset with the columns that they came with.
import type { SchemaElement } from "hyparquet";
import { checkOptions } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import type { Position } from "../../../engine/notation/position.ts";
import type { Label } from "../../../engine/search/labelling.ts";
import { quote } from "../../../engine/text.ts";
import type { Run } from "../../jobs/run.ts";
import { writeJson } from "../../system/files/atomic.ts";
import { isParquet, openParquet } from "../../system/files/parquet.ts";
import type { Column, TableFormat } from "../../system/files/table_file.ts";
import { VERSION } from "../../system/project.ts";
import { commandText } from "../../system/terminal/command_text.ts";
import { note } from "../../system/terminal/output.ts";
import { forEachUntil } from "../../system/waiting.ts";
import { writeCard } from "../corpus/card.ts";
import {
  CORPUS_FORMAT,
  type CorpusManifest,
  earlierManifest,
  formatFor,
  MANIFEST_NAME,
  noteOnOtherFormat,
  type ShardFile,
} from "../corpus/corpus_manifest.ts";
import { PositionSource } from "../positions/read_positions.ts";
import { labelCardText } from "./label_card.ts";
import type { LabelJob } from "./label_job.ts";
import { LABEL_OPTIONS, type LabelOptions, type LabelSettings, USUAL_SHARD_ROWS } from "./label_options.ts";
import { labelJobFor, openLabelRun } from "./label_run.ts";
import { LabelShards } from "./label_shards.ts";
import { LabelTable } from "./label_table.ts";
import { PositionBatches } from "./position_batches.ts";

export interface LabelledPositions {
  /** For `streamCorpus(folder, "positions")`. Undefined if it was stopped before it had written any. */
  folder?: string;
  /** False if it was stopped, and has only the first rows. */
  complete: boolean;
  positions: number;
  /** Fewer only with `time`. */
  proven: number;
  /** Of the `file`. Each was reported on stderr, and skipped. */
  badLines: number;
}

type Counts = Omit<LabelledPositions, "folder">;

/** The schema of each column of Parquet input, which all its parts must share. */
async function storedColumns({ paths }: PositionSource): Promise<Map<string, SchemaElement[]>> {
  const stored = new Map<string, SchemaElement[]>();
  const typeOf = (elements: SchemaElement[]): string =>
    JSON.stringify(elements.map((element) => ({ ...element, repetition_type: 0, field_id: 0 })));
  for (const path of paths.filter(isParquet)) {
    // A part in which a column is always null gives it no type.
    const typed = (await openParquet(path)).columns.filter(({ elements }) => elements[0].logical_type?.type !== "NULL");
    for (const { name, elements } of typed) {
      if (typeOf(stored.getOrInsert(name, elements)) === typeOf(elements)) continue;
      throw new InputError(`the column ${quote(name)} has another type in ${path} than in the parts before it`);
    }
  }
  return stored;
}

/** Writes the manifest and the card. `file` is the input's name, if it has one. */
function describe(
  run: Run<LabelJob, Label[]>,
  settings: LabelSettings & { format: TableFormat },
  { columns, files, ...counts }: Counts & { columns: Column[]; files: ShardFile[]; positionsHash: string },
): void {
  const { file, moves, time, format, shardRows, stones, encoding, pitNumbers, column = [] } = settings,
    { rules } = run.needs;
  const flags = {
    file,
    moves,
    time,
    format,
    "shard-rows": shardRows,
    rules,
    stones,
    encoding,
    "pit-numbers": pitNumbers,
    out: "labelled",
  };
  const positions = columns.map(({ name, type, nullable, filled, description }) => ({
    name,
    type,
    nullable,
    filled,
    description,
  }));
  const manifest: CorpusManifest = {
    ...CORPUS_FORMAT,
    version: VERSION,
    command: file ? commandText("solve", flags, column.flatMap((choice) => ["--column", choice])) : null,
    rules,
    settings: { ...run.record, format },
    games: 0,
    ...counts,
    schema: { games: [], positions },
    files,
  };
  noteOnOtherFormat(earlierManifest(run.folder), manifest);
  writeJson(run.path(MANIFEST_NAME), manifest);
  writeCard(run.folder, manifest, labelCardText(settings, counts));
}

/** Labels positions, or those in `file`, as `solve --out` does. */
export async function labelPositions(
  positions: Position | Iterable<Position>,
  options: LabelOptions = {},
): Promise<LabelledPositions> {
  const settings = checkOptions("labelPositions", LABEL_OPTIONS, options);
  const { moves, signal, shardRows = USUAL_SHARD_ROWS } = settings, format = formatFor(settings);
  const source = new PositionSource(positions, { ...settings, cells: format === "parquet" ? "stored" : "text" });
  using batches = new PositionBatches();
  await forEachUntil(source, (some) => some.forEach((listed) => batches.add(listed)), signal);
  const nothing: Counts = { complete: false, positions: 0, proven: 0, badLines: source.badLines };
  if (signal?.aborted || batches.size === 0) return nothing;
  batches.endBatch();

  const stored = await storedColumns(source);
  await using run = await openLabelRun(batches, source, settings);
  const { folder, needs: { rules } } = run;
  const table = new LabelTable(batches.own, { rules, format, moves, rows: batches.size }, stored);
  const { columns, renamed } = table;
  if (renamed.length > 0) note(`Columns of the input that have the names of ours are kept as: ${renamed.join(", ")}`);

  const earlier = earlierManifest(folder);
  using shards = new LabelShards(folder, { format, columns, shardRows }, earlier);
  using progress = run.progress("Solving", batches.size, "positions");
  const done = { ...nothing };
  for await (const { item, result, fresh } of run.resultsFor(batches, (batch) => labelJobFor(batch, settings))) {
    await shards.add(table.rowsOf(item, result));
    done.positions += result.length;
    done.proven += result.filter(({ exact }) => exact).length;
    progress.advance(result.length, fresh);
  }

  done.complete = done.positions === batches.size;
  if (!done.complete && done.positions <= (earlier?.positions ?? 0)) return nothing;
  const written = { ...done, columns, files: shards.commit(), positionsHash: shards.positionsHash };
  describe(run, { ...settings, format, file: source.name }, written);
  return { folder, ...done };
}
