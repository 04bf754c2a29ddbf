// A corpus's manifest, and reading the files that it lists.
import { join } from "node:path";
import { choice } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Cell } from "../../system/files/csv.ts";
import { PATH } from "../../system/files/errors.ts";
import { readBytes, readStored } from "../../system/files/stored.ts";
import { readTableFile } from "../../system/files/table_file.ts";
import { sha256 } from "../../system/hashes.ts";
import type { SCHEMA } from "./schema.ts";
import type { ShardFile, ShardLayout } from "./shard.ts";

export const CORPUS_FORMAT = { format: "mangala-corpus", formatVersion: 1 };
export const MANIFEST_NAME = "manifest.json";

export interface CorpusManifest {
  format: string;
  formatVersion: number;
  version: string;
  /** Makes the same files again, in any folder. */
  command: string;
  seed: number;
  rules: RulesName;
  settings: Record<string, unknown> & ShardLayout;
  /** False if the run was stopped early. */
  complete: boolean;
  games: number;
  positions: number;
  schema: typeof SCHEMA;
  files: ShardFile[];
}

export function parseManifest(text: string): CorpusManifest {
  const manifest = text.includes(CORPUS_FORMAT.format) ? JSON.parse(text) : undefined;
  if (manifest?.formatVersion !== CORPUS_FORMAT.formatVersion) {
    throw new InputError("it is not a corpus manifest of version 1");
  }
  return manifest;
}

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
