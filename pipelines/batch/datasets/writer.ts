// Writes a dataset, of engine games or of labelled positions: its shards, its manifest and its card.
import { basename, join } from "node:path";
import { total } from "../../../engine/numbers.ts";
import { commitWithBackup, moveToBackup } from "../../system/backups.ts";
import { attempt, statOrNull } from "../../system/errors.ts";
import { writeJson } from "../../system/files/atomic.ts";
import { readStored } from "../../system/files/stored.ts";
import { type Column, openTableFile, TableFile, type TableFormat } from "../../system/files/table_file.ts";
import { sha256OfFile } from "../../system/hashes.ts";
import { VERSION } from "../../system/project.ts";
import { note } from "../../system/terminal/output.ts";
import { type CardText, writeCard } from "./card.ts";
import { DATASET_FORMAT, type DatasetManifest, isIntact, MANIFEST_NAME, type ShardFile } from "./manifest.ts";
import { recordsIn } from "./read_dataset.ts";

export type Schema = Record<"games" | "positions", Column[]>;

export interface DatasetLayout {
  format: TableFormat;
  /** A dataset with no columns for games has only positions. */
  schema: Schema;
  /** Whether the positions are split into train and test. */
  hasSplit?: boolean;
}

/** One of the files that every shard has. */
type Part = Pick<ShardFile, "table" | "split">;

/** What a pipeline says of its dataset in the manifest. The writer adds the rest. */
export type DatasetFacts = { settings: Record<string, unknown> } & Record<string, unknown>;

function partsOf({ schema, hasSplit }: DatasetLayout): Part[] {
  const games: Part[] = schema.games.length > 0 ? [{ table: "mpgn" }, { table: "games" }] : [];
  const splits = hasSplit ? ["train", "test"] as const : [undefined];
  return [...games, ...splits.map((split): Part => ({ table: "positions", split }))];
}

function fileName({ table, split }: Part, shard: number, format?: TableFormat): string {
  const number = String(shard).padStart(5, "0");
  if (table === "mpgn") return `games-${number}.mpgn`;
  return `${table}-${split ? `${split}-` : ""}${number}.${format}`;
}

/** Counts games in the files themselves, since a run that was killed may have written more than its manifest lists. */
export function gamesInShards(folder: string, shardGames: number): number {
  const pathOf = (shard: number): string => join(folder, fileName({ table: "mpgn" }, shard));
  let shards = 0;
  while (statOrNull(pathOf(shards))) shards++;
  if (shards === 0) return 0;
  const inLast = readStored(pathOf(shards - 1), (text) => text.match(/^\[Event /gm)?.length ?? 0);
  return (shards - 1) * shardGames + Math.min(inLast, shardGames);
}

const columnNames = ({ games, positions }: Schema): string => [...games, ...positions].map(({ name }) => name).join();

const listedColumn = ({ name, type, nullable, filled, description }: Column): Column => (
  { name, type, nullable, filled, description }
);

/** New files stay drafts until `commit`, so that a folder never mixes two datasets. Declare it with `using`. */
export class DatasetWriter implements Disposable {
  readonly #parts: Part[];
  /** The files that the folder's `earlier` manifest lists, by name. */
  readonly #listed: Map<string, ShardFile>;
  /** The files that are in place. */
  readonly #files: ShardFile[] = [];
  readonly #drafts = new Map<TableFile, Part>();
  /** The drafts of the shard that is being written. */
  #shard: [TableFile, Part][] = [];
  #shards = 0;

  constructor(
    private readonly folder: string,
    private readonly layout: DatasetLayout,
    private readonly earlier?: DatasetManifest,
  ) {
    this.#parts = partsOf(layout);
    this.#listed = new Map(earlier?.files.map((file) => [file.path, file]));
  }

  #intact(name: string): ShardFile | undefined {
    const file = this.#listed.get(name);
    return file && isIntact(this.folder, file) ? file : undefined;
  }

  #endShard(): void {
    for (const [file] of this.#shard) file.close();
    this.#shard = [];
  }

  /** Takes the folder's own files as the next shard, if they have today's columns and so many games, and are intact. */
  keepShard(games: number): boolean {
    if (!this.earlier || columnNames(this.earlier.schema) !== columnNames(this.layout.schema)) return false;
    const files = this.#parts.map((part) => this.#intact(fileName(part, this.#shards, this.layout.format)));
    if (!files.every((file) => file !== undefined) || files[0].rows !== games) return false;
    this.#endShard();
    this.#files.push(...files);
    this.#shards++;
    return true;
  }

  async beginShard(): Promise<void> {
    const { format, schema } = this.layout;
    this.#endShard();
    for (const part of this.#parts) {
      const path = join(this.folder, fileName(part, this.#shards, format));
      const file = part.table === "mpgn"
        ? new TableFile(path, 1, ([[text]]) => text as string)
        : await openTableFile(path, format, schema[part.table]);
      this.#drafts.set(file, part);
      this.#shard.push([file, part]);
    }
    this.#shards++;
  }

  /** Adds a row to the shard that was last begun. The row of an MPGN file is one game's text. */
  add(table: Part["table"], row: unknown[], split?: Part["split"]): void {
    const [file] = this.#shard.find(([, part]) => part.table === table && part.split === split)!;
    file.add(row);
  }

  /** Takes every shard of the `earlier` dataset. Its tables are written again only if they have another format. */
  async copyShards(): Promise<void> {
    const { folder, layout: { format, schema } } = this;
    const { files, settings } = this.earlier!;
    for (const shard of files) {
      const { table, split } = shard;
      if (table === "mpgn" || settings.format === format) {
        this.#files.push(shard);
        continue;
      }
      const file = await openTableFile(join(folder, shard.path.replace(/\w+$/, format)), format, schema[table]);
      this.#drafts.set(file, { table, split });
      for await (const records of recordsIn(folder, shard, settings.format, schema[table])) {
        for (const record of records) file.add(Object.values(record));
      }
      file.close();
    }
    this.#shards = files.filter(({ table }) => table === "mpgn").length;
  }

  #reasonToKeep(name: string, hasOnlyGrown: boolean): string | undefined {
    if (!this.#intact(name)) return "it may have been edited";
    return hasOnlyGrown ? undefined : "the new dataset may lack some of its rows";
  }

  /** Later shards of an earlier dataset would pass for more of this one. */
  #removeLaterShards(hasOnlyGrown: boolean): void {
    for (let shard = this.#shards;; shard++) {
      const name = fileName(this.#parts.at(-1)!, shard, this.layout.format);
      const path = join(this.folder, name);
      if (!statOrNull(path)) return;
      const why = this.#reasonToKeep(name, hasOnlyGrown);
      if (why) moveToBackup(path, why);
      else attempt("remove", path, () => Deno.removeSync(path));
    }
  }

  /** Puts the shards so far in place, and writes their manifest. Unless the dataset `hasOnlyGrown`, backups are kept. */
  commit(facts: DatasetFacts, hasOnlyGrown = true): DatasetManifest {
    this.#endShard();
    for (const [file, part] of this.#drafts) {
      const path = basename(file.path);
      commitWithBackup(file, () => this.#reasonToKeep(path, hasOnlyGrown));
      const { size: bytes } = Deno.statSync(file.path);
      this.#files.push({ path, ...part, rows: file.rows, bytes, sha256: sha256OfFile(file.path) });
    }
    this.#drafts.clear();
    this.#removeLaterShards(hasOnlyGrown);

    const { format, schema } = this.layout;
    const shardOf = ({ path }: ShardFile): number => Number(/\d+(?=\.)/.exec(path));
    const files = this.#files.toSorted((a, b) => shardOf(a) - shardOf(b));
    const rowsOf = (table: string): number =>
      total(files.filter((file) => file.table === table).map(({ rows }) => rows));
    const manifest = {
      ...DATASET_FORMAT,
      version: VERSION,
      ...facts,
      settings: { ...facts.settings, format },
      games: rowsOf("games"),
      positions: rowsOf("positions"),
      schema: { games: schema.games.map(listedColumn), positions: schema.positions.map(listedColumn) },
      files,
    };
    writeJson(join(this.folder, MANIFEST_NAME), manifest);
    return manifest;
  }

  /** The last commit, which writes the card too. */
  finish(facts: DatasetFacts, card: CardText, hasOnlyGrown = true): void {
    const manifest = this.commit(facts, hasOnlyGrown);
    writeCard(this.folder, manifest, card);
    const [before, now] = [this.earlier?.settings.format, this.layout.format];
    if (before && before !== now) note(`The manifest now lists the ${now} files. The ${before} ones stay as they are.`);
  }

  [Symbol.dispose](): void {
    for (const file of this.#drafts.keys()) file[Symbol.dispose]();
  }
}
