import { join } from "node:path";
import { type Game, replay } from "../../engine/notation/game.ts";
import { formatReplayed } from "../../engine/notation/mpgn/writer.ts";
import { AtomicFile } from "../files/atomic.ts";
import { readBytes, sha256 } from "../files/data.ts";
import { openTableFile, type TableFile, type TableFormat } from "../files/table_file.ts";
import type { CorpusGame } from "./corpus_job.ts";
import { gameRow, isTestPosition, positionRow, SCHEMA } from "./schema.ts";

/** A file as the manifest lists it. */
export interface ShardFile {
  path: string;
  table: "mpgn" | "games" | "positions";
  split?: "train" | "test";
  rows: number;
  bytes: number;
  sha256: string;
}

export interface ShardLayout {
  format: TableFormat;
  /** The share of positions for the test files. With 0 there is no split. */
  testShare: number;
}

type Part = Pick<ShardFile, "path" | "table" | "split">;

/** The MPGN, then the games table, then the positions: all together, or train and then test. */
export function shardParts(index: number, { format, testShare }: ShardLayout): Part[] {
  const number = String(index).padStart(5, "0");
  const splits = testShare > 0 ? ["train", "test"] as const : [undefined];
  return [
    { path: `games-${number}.mpgn`, table: "mpgn" },
    { path: `games-${number}.${format}`, table: "games" },
    ...splits.map((split): Part => ({
      path: `positions-${split ? `${split}-` : ""}${number}.${format}`,
      table: "positions",
      split,
    })),
  ];
}

/** The files for one run of consecutive games. */
export class Shard implements Disposable {
  private constructor(
    private readonly folder: string,
    private readonly parts: Part[],
    private readonly testShare: number,
    private readonly mpgn: AtomicFile,
    private readonly tables: TableFile[],
  ) {}

  static async open(folder: string, index: number, layout: ShardLayout): Promise<Shard> {
    const parts = shardParts(index, layout);
    const tables = parts.flatMap(({ path, table }) =>
      table === "mpgn" ? [] : [openTableFile(join(folder, path), layout.format, SCHEMA[table])]
    );
    return new Shard(
      folder,
      parts,
      layout.testShare,
      new AtomicFile(join(folder, parts[0].path)),
      await Promise.all(tables),
    );
  }

  get games(): number {
    return this.tables[0].rows;
  }

  add(number: number, game: Game, played: CorpusGame): void {
    const moves = replay(game);
    const last = moves.at(-1)!.state;
    const [games, train, test] = this.tables;
    this.mpgn.write(formatReplayed(game, moves));
    games.add(gameRow(number, game, last));
    moves.forEach((move, ply) => {
      const state = moves[ply - 1]?.state ?? game.start;
      (test && isTestPosition(state, this.testShare) ? test : train).add(
        positionRow(number, ply, state, move, played, last),
      );
    });
  }

  commit(): ShardFile[] {
    for (const file of [this.mpgn, ...this.tables]) file.commit();
    return this.parts.map((part, i) => {
      const bytes = readBytes(join(this.folder, part.path));
      return { ...part, rows: this.tables[Math.max(i - 1, 0)].rows, bytes: bytes.length, sha256: sha256(bytes) };
    });
  }

  [Symbol.dispose](): void {
    for (const file of [this.mpgn, ...this.tables]) file[Symbol.dispose]();
  }
}
