// Tells a second record of a game from another game that went the same way.
import { gameIdentity } from "../../analysis/game_filter.ts";
import { People } from "../../analysis/names.ts";
import type { Game } from "../../engine/notation/game.ts";
import { stonesOf } from "../../engine/notation/results.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { fold } from "../../engine/text.ts";
import { sha256 } from "../system/hashes.ts";

/** They tell when a game was played. One that is missing agrees with any. */
const OCCASION = ["Date", "Round", "Set"];
/** A Map holds little more. */
const MOST_GAMES = 16e6;

const keyOf = (text: string): bigint => BigInt(`0x${sha256(text).slice(0, 24)}`);
const tagOf = ({ tags }: Game, name: string): string => /^[\s?.-]*$/.test(tags[name] ?? "") ? "" : fold(tags[name]);

export class Duplicates {
  readonly #people = new People();
  /** The occasion of the first game with each identity, and the identities with occasions of any later ones. */
  readonly #seen = new Map<bigint, string>();

  isRepeat(game: Game, last: GameState): boolean {
    const identity = gameIdentity(game, last, (name) => this.#people.meet(name));
    const occasion = OCCASION.map((name) => tagOf(game, name)), [date, round] = occasion;
    if (game.moves.length === 0) {
      // The same two can have the same result any number of times, so it takes every tag to call it the same game.
      const others = Object.entries(game.tags).filter(([name]) => !/^(Player.|PitNumbers|Rules|Position)$/.test(name));
      const canTell = round !== "" || (date !== "" && stonesOf(game.tags.Result) !== undefined);
      return canTell && this.#remember(identity + JSON.stringify(others.sort())) !== undefined;
    }
    const first = this.#remember(identity, occasion.join("\n"))?.split("\n");
    if (!first) return false;
    const agrees = first.every((tag, at) => tag === occasion[at] || tag === "" || occasion[at] === "");
    // A record with fewer tags learns the rest from its duplicate, and so stands for that one game only.
    if (agrees) this.#seen.set(keyOf(identity), first.map((tag, at) => tag || occasion[at]).join("\n"));
    return agrees || this.#remember(`${identity}${occasion}`) !== undefined;
  }

  /** Returns what was there before. */
  #remember(text: string, occasion = ""): string | undefined {
    const key = keyOf(text), earlier = this.#seen.get(key);
    if (earlier === undefined && this.#seen.size < MOST_GAMES) this.#seen.set(key, occasion);
    return earlier;
  }
}
