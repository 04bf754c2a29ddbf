// The files of labelled positions. They stay drafts until the last is written, so a folder never mixes two tables.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { commitWithBackup, moveToBackup } from "../../system/backups.ts";
import { attempt, statOrNull } from "../../system/files/errors.ts";
import { type Column, openTableFile, type TableFile, type TableFormat } from "../../system/files/table_file.ts";
import { type CorpusManifest, isIntact, type ShardFile, shardNumber, sizeAndSum } from "../corpus/corpus_manifest.ts";

export class LabelShards implements Disposable {
  readonly #files: TableFile[] = [];
  readonly #hash = createHash("sha256");
  #rows = 0;
  /** Whether the rows so far begin with all those of the `earlier` dataset. */
  #hasEarlierRows = false;

  constructor(
    private readonly folder: string,
    private readonly layout: { format: TableFormat; columns: Column[]; shardRows: number },
    private readonly earlier?: CorpusManifest,
  ) {}

  #name(index: number): string {
    return `positions-${shardNumber(index)}.${this.layout.format}`;
  }

  get positionsHash(): string {
    return this.#hash.copy().digest("hex");
  }

  /** Each row begins with its position. */
  async add(rows: unknown[][]): Promise<void> {
    const { format, columns, shardRows } = this.layout;
    for (const row of rows) {
      if (this.#rows % shardRows === 0) {
        this.#files.at(-1)?.end();
        this.#files.push(await openTableFile(join(this.folder, this.#name(this.#files.length)), format, columns));
      }
      this.#files.at(-1)!.add(row);
      this.#hash.update(`${row[0]}\n`);
      this.#rows++;
      if (this.#rows === this.earlier?.positions) {
        this.#hasEarlierRows = this.positionsHash === this.earlier.positionsHash;
      }
    }
  }

  #reasonToKeep(index: number): string | undefined {
    const listed = this.earlier?.files.find(({ path }) => path === this.#name(index));
    if (!listed || !isIntact(this.folder, listed)) return "it may have been edited";
    return this.#hasEarlierRows ? undefined : "the new dataset may lack some of its rows";
  }

  /** Any later shards are of an earlier table, and would pass for more of this one, so they do not stay. */
  commit(): ShardFile[] {
    this.#files.forEach((file, index) => commitWithBackup(file, () => this.#reasonToKeep(index)));
    for (let index = this.#files.length; statOrNull(join(this.folder, this.#name(index))); index++) {
      const path = join(this.folder, this.#name(index)), why = this.#reasonToKeep(index);
      if (why) moveToBackup(path, why);
      else attempt("remove", path, () => Deno.removeSync(path));
    }
    return this.#files.map(({ path, rows }, index) => (
      { path: this.#name(index), table: "positions", rows, ...sizeAndSum(path) }
    ));
  }

  [Symbol.dispose](): void {
    for (const file of this.#files) file[Symbol.dispose]();
  }
}
