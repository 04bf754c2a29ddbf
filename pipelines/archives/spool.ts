import { createHash } from "node:crypto";
import { once } from "node:events";
import type { Game } from "../../engine/notation/game.ts";
import { parsePosition } from "../../engine/notation/position.ts";
import { writeAll } from "../system/files/atomic.ts";
import { attempt } from "../system/files/errors.ts";
import { completeLines } from "../system/files/lines.ts";

export interface SourcedGame {
  game: Game;
  /** File and line. */
  source?: string;
}

/** Games kept in a temporary file, so that any number, from stdin too, can be counted and hashed before work starts. */
export class Spool implements Disposable, Iterable<SourcedGame> {
  readonly #path = attempt("write to", "the temporary folder", () => Deno.makeTempFileSync({ prefix: "mangala-" }));
  readonly #file = Deno.openSync(this.#path, { read: true, write: true });
  readonly #hash = createHash("sha256");
  /** Of the first game, the first two, and so on. */
  readonly #digests: string[] = [];
  #removed = false;

  constructor() {
    // Where an open file can be removed, it then vanishes even if the process is killed.
    if (Deno.build.os !== "windows") this.#remove();
  }

  #remove(): void {
    if (!this.#removed) Deno.removeSync(this.#path);
    this.#removed = true;
  }

  /** Returns whether there are games to work on. A stop ends it at once, even while it waits for stdin. */
  async fill(games: AsyncIterable<SourcedGame>, signal = new AbortController().signal): Promise<boolean> {
    const addAll = async (): Promise<void> => {
      for await (const game of games) {
        if (signal.aborted) return;
        this.#add(game);
      }
    };
    if (!signal.aborted) await Promise.race([addAll(), once(signal, "abort")]);
    return this.size > 0 && !signal.aborted;
  }

  #add({ game, source }: SourcedGame): void {
    const { start, moves } = game;
    const line = JSON.stringify({ ...game, start: `${start}`, rules: start.rules, source });
    attempt("write", this.#path, () => writeAll(this.#file, `${line}\n`));
    this.#hash.update(`${start} ${moves}\n`);
    this.#digests.push(this.#hash.copy().digest().toString("hex", 0, 8));
  }

  get size(): number {
    return this.#digests.length;
  }

  /** Of the moves alone, so that correcting a name does not change it. */
  digest(): string {
    return this.#digests.at(-1)!;
  }

  /** How many of the first games have this digest, or else 0. */
  gamesWith(digest: unknown): number {
    return this.#digests.indexOf(digest as string) + 1;
  }

  *[Symbol.iterator](): Generator<SourcedGame> {
    this.#file.seekSync(0, Deno.SeekMode.Start);
    for (const { text } of completeLines(this.#file)) {
      const { source, rules, start, ...game } = JSON.parse(text);
      yield { source, game: { ...game, start: parsePosition(start, rules) } };
    }
  }

  [Symbol.dispose](): void {
    this.#file.close();
    this.#remove();
  }
}
