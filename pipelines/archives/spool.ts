import { createHash } from "node:crypto";
import type { Game } from "../../engine/notation/game.ts";
import { parsePosition } from "../../engine/notation/position.ts";
import { TemporaryLines } from "../system/files/lines.ts";
import { forEachUntil } from "../system/waiting.ts";

export interface SourcedGame {
  game: Game;
  /** File and line. */
  source?: string;
}

/** Games kept in a temporary file, so that any number, from stdin too, can be counted and hashed before work starts. */
export class Spool implements Disposable, Iterable<SourcedGame> {
  readonly #lines = new TemporaryLines();
  readonly #hash = createHash("sha256");
  /** A digest of the first game, one of the first two, and so on. */
  readonly #digests: string[] = [];

  /** Returns whether there are games to work on. */
  async fill(games: AsyncIterable<SourcedGame>, signal?: AbortSignal): Promise<boolean> {
    await forEachUntil(games, (game) => this.#add(game), signal);
    return this.size > 0 && !signal?.aborted;
  }

  #add({ game, source }: SourcedGame): void {
    const { start, moves } = game;
    this.#lines.add(JSON.stringify({ ...game, start: `${start}`, rules: start.rules, source }));
    this.#hash.update(`${start} ${moves}\n`);
    this.#digests.push(this.#hash.copy().digest().toString("hex", 0, 8));
  }

  get size(): number {
    return this.#digests.length;
  }

  /** A hash of the moves alone, so that correcting a name does not change it. */
  digest(): string {
    return this.#digests.at(-1)!;
  }

  /** Whether its first games are those that had this digest. */
  beginsWith(digest: unknown): boolean {
    return this.#digests.includes(digest as string);
  }

  *[Symbol.iterator](): Generator<SourcedGame> {
    for (const text of this.#lines) {
      const { source, rules, start, ...game } = JSON.parse(text);
      yield { source, game: { ...game, start: parsePosition(start, rules) } };
    }
  }

  [Symbol.dispose](): void {
    this.#lines[Symbol.dispose]();
  }
}
