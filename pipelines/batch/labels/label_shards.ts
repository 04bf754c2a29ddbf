// The files of labelled positions. They stay drafts until the last is written, so a folder never mixes two tables.
import { join } from "node:path";
import { removeSeries } from "../../system/files/atomic.ts";
import { type Column, openTableFile, type TableFile, type TableFormat } from "../../system/files/table_file.ts";
import { type ShardFile, shardNumber, sizeAndSum } from "../corpus/corpus_manifest.ts";

export class LabelShards implements Disposable {
  readonly #files: TableFile[] = [];

  constructor(
    private readonly folder: string,
    private readonly layout: { format: TableFormat; columns: Column[]; shardRows: number },
  ) {}

  #name(index: number): string {
    return `positions-${shardNumber(index)}.${this.layout.format}`;
  }

  async add(rows: unknown[][]): Promise<void> {
    const { format, columns, shardRows } = this.layout;
    for (const row of rows) {
      if ((this.#files.at(-1)?.rows ?? shardRows) === shardRows) {
        this.#files.at(-1)?.end();
        this.#files.push(await openTableFile(join(this.folder, this.#name(this.#files.length)), format, columns));
      }
      this.#files.at(-1)!.add(row);
    }
  }

  /** Any later shards are of an earlier table, and would pass for more of this one, so they are removed. */
  commit(): ShardFile[] {
    for (const file of this.#files) file.commit();
    removeSeries((index) => join(this.folder, this.#name(index)), this.#files.length);
    return this.#files.map(({ path, rows }, index) => (
      { path: this.#name(index), table: "positions", rows, ...sizeAndSum(path) }
    ));
  }

  [Symbol.dispose](): void {
    for (const file of this.#files) file[Symbol.dispose]();
  }
}
