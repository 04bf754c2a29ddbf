// A corpus's manifest, and reading the files that it lists.
import { join } from "node:path";
import * as v from "valibot";
import { parseStored } from "../../../analysis/stored_json.ts";
import { choice } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import type { Cell } from "../../system/files/csv.ts";
import { PATH } from "../../system/files/errors.ts";
import { readBytes, readStored } from "../../system/files/stored.ts";
import { COLUMN_TYPES, readTableFile, TABLE_FORMATS } from "../../system/files/table_file.ts";
import { sha256 } from "../../system/hashes.ts";

export const CORPUS_FORMAT = { format: "mangala-corpus", formatVersion: 1 };
export const MANIFEST_NAME = "manifest.json";

const SHARD_FILE = v.object({
  path: v.string(),
  table: v.picklist(["mpgn", "games", "positions"]),
  split: v.optional(v.picklist(["train", "test"])),
  rows: v.number(),
  bytes: v.number(),
  sha256: v.string(),
});
const COLUMNS = v.array(v.object({ name: v.string(), type: v.picklist(COLUMN_TYPES) }));

/** The fields that we read back. */
const MANIFEST = v.looseObject({
  formatVersion: v.literal(CORPUS_FORMAT.formatVersion),
  settings: v.looseObject({ format: v.picklist(TABLE_FORMATS) }),
  games: v.number(),
  positions: v.number(),
  schema: v.object({ games: COLUMNS, positions: COLUMNS }),
  files: v.array(SHARD_FILE),
});

export type ShardFile = v.InferInput<typeof SHARD_FILE>;
export type CorpusManifest = v.InferInput<typeof MANIFEST>;

export const parseManifest = (text: string): CorpusManifest => parseStored(CORPUS_FORMAT.format, MANIFEST, text);
export const readManifest = (folder: string): CorpusManifest => readStored(join(folder, MANIFEST_NAME), parseManifest);

/** One table of a corpus as plain rows, all in memory. Every file is checked against the manifest. */
export async function readCorpus(
  folder: string,
  table: "games" | "positions",
  split?: "train" | "test",
): Promise<Record<string, Cell>[]> {
  folder = PATH.read("the folder", folder);
  choice(["games", "positions"]).read("the table", table);
  if (split) choice(["train", "test"]).read("the split", split);
  const { files, settings, schema } = readManifest(folder);
  const shards = files.filter((file) => file.table === table && (!split || file.split === split)).map((file) => {
    const path = join(folder, file.path);
    if (sha256(readBytes(path)) !== file.sha256) {
      throw new InputError(`${path} does not match its checksum in the manifest`);
    }
    return readTableFile(path, settings.format, schema[table]);
  });
  return (await Promise.all(shards)).flat();
}
