import { basename, join } from "node:path";
import { type Game, replay } from "../../../engine/notation/game.ts";
import { formatReplayed } from "../../../engine/notation/mpgn/writer.ts";
import { commitWithBackup } from "../../system/backups.ts";
import { AtomicFile } from "../../system/files/atomic.ts";
import { statOrNull } from "../../system/files/errors.ts";
import { readStored } from "../../system/files/stored.ts";
import { type Column, openTableFile, type TableFile, type TableFormat } from "../../system/files/table_file.ts";
import type { CorpusGame } from "./corpus_job.ts";
import { isIntact, type ShardFile, shardNumber, sizeAndSum } from "./corpus_manifest.ts";
import { corpusGameRow, isTestPosition, positionRow, type Schema } from "./schema.ts";
import type { SeenPositions } from "./seen_positions.ts";

export interface ShardLayout {
  format: TableFormat;
  schema: Schema;
  /** The share of positions for the test files. With 0 there is no split. */
  testShare: number;
  /** With `--unique`, the positions of the games so far. */
  seen?: SeenPositions;
}

/** With no split, all positions go into `train`. */
interface Tables {
  games: TableFile;
  train: TableFile;
  test?: TableFile;
}

type Part = Pick<ShardFile, "path" | "table" | "split">;

const mpgnName = (index: number): string => `games-${shardNumber(index)}.mpgn`;

/** The MPGN, then the games table, then the positions: all together, or train and then test. */
function shardParts(index: number, { format, testShare }: ShardLayout): Part[] {
  const number = shardNumber(index);
  const splits = testShare > 0 ? ["train", "test"] as const : [undefined];
  return [
    { path: mpgnName(index), table: "mpgn" },
    { path: `games-${number}.${format}`, table: "games" },
    ...splits.map((split): Part => ({
      path: `positions-${split ? `${split}-` : ""}${number}.${format}`,
      table: "positions",
      split,
    })),
  ];
}

/** Counted in the files themselves, since a run that was killed may have written more than its manifest lists. */
export function gamesInShards(folder: string, shardGames: number): number {
  let shards = 0;
  while (statOrNull(join(folder, mpgnName(shards)))) shards++;
  if (shards === 0) return 0;
  const inLast = readStored(join(folder, mpgnName(shards - 1)), (text) => text.match(/^\[Event /gm)?.length ?? 0);
  return (shards - 1) * shardGames + Math.min(inLast, shardGames);
}

/** The files for one run of consecutive games. */
export class Shard implements Disposable {
  #games = 0;

  private constructor(
    private readonly folder: string,
    private readonly parts: Part[],
    private readonly layout: ShardLayout,
    /** The files that are already there, by name. The others are being written. */
    private readonly kept: Map<string, ShardFile>,
    /** The names of those that are as the manifest lists them, and so may be replaced. */
    private readonly unedited: Set<string>,
    private readonly mpgn?: AtomicFile,
    private readonly tables?: Tables,
  ) {}

  /** A file that is `listed`, intact, and from a shard of the same `size` in games, stays unless a player `isRenamed`. */
  static async open(
    folder: string,
    index: number,
    layout: ShardLayout,
    { size, listed, isRenamed }: { size: number; listed: Map<string, ShardFile>; isRenamed: boolean },
  ): Promise<Shard> {
    const parts = shardParts(index, layout);
    const [mpgnPart, gamesPart, trainPart, testPart] = parts;
    const isSameSize = listed.get(mpgnPart.path)?.rows === size;
    const intact = parts.flatMap(({ path }) => listed.get(path) ?? []).filter((file) => isIntact(folder, file));
    const kept = new Map(isSameSize && !isRenamed ? intact.map((file) => [file.path, file]) : []);

    const open = ({ path }: Part, columns: Column[]): Promise<TableFile> =>
      openTableFile(join(folder, path), layout.format, columns);
    const tables = parts.slice(1).every(({ path }) => kept.has(path)) ? undefined : {
      games: await open(gamesPart, layout.schema.games),
      train: await open(trainPart, layout.schema.positions),
      test: testPart && await open(testPart, layout.schema.positions),
    };
    const mpgn = kept.has(mpgnPart.path) ? undefined : new AtomicFile(join(folder, mpgnPart.path));
    return new Shard(folder, parts, layout, kept, new Set(intact.map(({ path }) => path)), mpgn, tables);
  }

  add(number: number, game: Game, played: CorpusGame): void {
    this.#games++;
    const { tables, layout: { schema, testShare, seen } } = this;
    if (!this.mpgn && !tables && !seen) return;
    const moves = replay(game);
    const last = moves.at(-1)?.state ?? game.start;
    this.mpgn?.write(formatReplayed(game, moves));
    tables?.games.add(corpusGameRow(number, game, last, played).slice(0, schema.games.length));
    // A game that was not played out has no final margin.
    if (played.forfeit) return;
    for (let ply = played.given ?? 0; ply < moves.length; ply++) {
      const state = moves[ply - 1]?.state ?? game.start;
      // A shard that is kept must still tell the later ones which positions it has.
      const isRepeat = seen && !seen.isNew(state);
      if (isRepeat || !tables) continue;
      const file = tables.test && isTestPosition(state, testShare) ? tables.test : tables.train;
      file.add(positionRow(number, ply, state, moves[ply], played, last).slice(0, schema.positions.length));
    }
  }

  get #files(): (AtomicFile | undefined)[] {
    return [this.mpgn, this.tables?.games, this.tables?.train, this.tables?.test];
  }

  commit(): ShardFile[] {
    for (const file of this.#files.filter((file) => file !== undefined)) {
      commitWithBackup(file, () => this.unedited.has(basename(file.path)) ? undefined : "it may have been edited");
    }
    return this.parts.map((part) => {
      const wasWritten = part.table === "mpgn" ? this.mpgn : this.tables;
      if (!wasWritten) return this.kept.get(part.path)!;
      const rows = part.table === "positions" ? this.tables![part.split ?? "train"]!.rows : this.#games;
      return { ...part, rows, ...sizeAndSum(join(this.folder, part.path)) };
    });
  }

  [Symbol.dispose](): void {
    for (const file of this.#files) file?.[Symbol.dispose]();
  }
}
