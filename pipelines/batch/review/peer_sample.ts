import type { Game } from "../../../engine/notation/game.ts";
import type { SourcedGame } from "../../archives/spool.ts";
import { shortHash } from "../../system/hashes.ts";

/** Some 3,500 moves, which put a reason's rate within about half a point in a hundred moves. */
const SIZE = 100;

/** A fair sample of games. It goes by their hashes, so that it mostly stays the same as the archive grows. */
export class PeerSample {
  readonly #games: { game: Game; hash: string }[] = [];

  add(game: Game): void {
    if (game.moves.length === 0) return;
    const hash = shortHash(JSON.stringify([`${game.start}`, game.moves, game.tags]));
    this.#games.splice(this.#games.findLastIndex((other) => other.hash <= hash) + 1, 0, { game, hash });
    this.#games.splice(SIZE);
  }

  get games(): SourcedGame[] {
    return this.#games;
  }
}
