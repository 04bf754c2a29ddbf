// Tells a second record of a game from another game that went the same way.
import { gameIdentity } from "../../analysis/game_filter.ts";
import { nameKey, People } from "../../analysis/names.ts";
import { type Game, playerName } from "../../engine/notation/game.ts";
import { stonesOf } from "../../engine/notation/results.ts";
import { fold } from "../../engine/text.ts";
import { sha256 } from "../system/hashes.ts";
import type { ArchiveGame } from "./archive_game.ts";

/** They tell when a game was played. One that is missing agrees with any. */
const OCCASION = ["Date", "Round", "Event", "Set", "Game", "Oyun"];
/** A Map holds little more. */
const MOST_GAMES = 16e6;

const keyOf = (text: string): bigint => BigInt(`0x${sha256(text).slice(0, 24)}`);
const tagOf = ({ tags }: Game, name: string): string => /^[\s?.-]*$/.test(tags[name] ?? "") ? "" : fold(tags[name]);

export class Duplicates {
  readonly #people = new People();
  /** The occasion of the first game with each identity, and the identities with occasions of any later ones. */
  readonly #seen = new Map<bigint, string>();
  /** The latest results with no moves, while they are of one pair in one file, and how often each has come. */
  #match = { key: "", results: new Map<string, number>() };

  /** The same two can have the same result many times, so it takes every tag, and some sign of when, to be a repeat. */
  #isRepeatedResult({ game, file }: ArchiveGame, identity: string, [date, round]: string[]): boolean {
    const others = Object.entries(game.tags).filter(([name]) => !/^(Player.|PitNumbers|Rules|Position)$/.test(name));
    const record = identity + JSON.stringify(others.sort());
    const players = [playerName(game, 1), playerName(game, 2)].map(nameKey).sort(),
      key = `${[file, date, round, players]}`;
    if (key !== this.#match.key) this.#match = { key, results: new Map() };
    // Rows that follow each other are a match's sets, unless a round such as 2.3 numbers the games.
    const { results } = this.#match, set = round.includes(".") ? 0 : results.get(record) ?? 0;
    results.set(record, set + 1);
    const canTell = round !== "" || (date !== "" && stonesOf(game.tags.Result) !== undefined);
    return canTell && this.#remember(`${record} ${set}`) !== undefined;
  }

  isRepeat(found: ArchiveGame): boolean {
    const { game, last } = found, identity = gameIdentity(game, last, (name) => this.#people.meet(name));
    const occasion = OCCASION.map((name) => tagOf(game, name));
    if (game.moves.length === 0) return this.#isRepeatedResult(found, identity, occasion);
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
