// A dataset's manifest: how it was made, its columns, and each file's rows and checksum.
import { join } from "node:path";
import * as v from "valibot";
import { parseStored } from "../../../analysis/stored_json.ts";
import { statOrNull } from "../../system/errors.ts";
import { readOwnOutput, readStored } from "../../system/files/stored.ts";
import { COLUMN_TYPES, TABLE_FORMATS, type TableFormat } from "../../system/files/table_file.ts";
import { sha256OfFile } from "../../system/hashes.ts";

export const DATASET_FORMAT = { format: "mangala-corpus", formatVersion: 1 };
export const MANIFEST_NAME = "manifest.json";

const SHARD_FILE = v.object({
  path: v.string(),
  table: v.picklist(["mpgn", "games", "positions"]),
  split: v.optional(v.picklist(["train", "test"])),
  rows: v.number(),
  bytes: v.number(),
  sha256: v.string(),
});
const COLUMNS = v.array(
  v.object({
    name: v.string(),
    type: v.picklist(COLUMN_TYPES),
    nullable: v.optional(v.boolean()),
    description: v.optional(v.string()),
  }),
);

/** The fields that we read back. */
const MANIFEST = v.looseObject({
  formatVersion: v.literal(DATASET_FORMAT.formatVersion),
  settings: v.looseObject({ format: v.picklist(TABLE_FORMATS) }),
  games: v.number(),
  positions: v.number(),
  /** In a dataset of the user's own positions, a hash of them in their order. */
  positionsHash: v.optional(v.string()),
  schema: v.object({ games: COLUMNS, positions: COLUMNS }),
  files: v.array(SHARD_FILE),
});

export type ShardFile = v.InferInput<typeof SHARD_FILE>;
export type DatasetManifest = v.InferInput<typeof MANIFEST>;

const parseManifest = (text: string): DatasetManifest => parseStored(DATASET_FORMAT.format, MANIFEST, text);
export const readManifest = (folder: string): DatasetManifest => readStored(join(folder, MANIFEST_NAME), parseManifest);

/** Gives undefined if the manifest is missing or damaged, and so must be written again. */
export const earlierManifest = (folder: string): DatasetManifest | undefined =>
  readOwnOutput(join(folder, MANIFEST_NAME), parseManifest);

/** Whether a file is as a manifest lists it. */
export function isIntact(folder: string, { path, bytes, sha256 }: ShardFile): boolean {
  return statOrNull(join(folder, path))?.size === bytes && sha256OfFile(join(folder, path)) === sha256;
}

/** Where none is asked for, a folder that was named keeps the one that it has, and any other gets Parquet. */
export function formatFor({ format, out }: { format?: TableFormat; out?: string }): TableFormat {
  return format ?? (out === undefined ? undefined : earlierManifest(out)?.settings.format) ?? "parquet";
}
