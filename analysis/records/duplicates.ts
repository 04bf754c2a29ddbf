// Tells a second record of a game from another game that went the same way.
import { type Game, isOwnRecord, playerName } from "../../engine/notation/game.ts";
import { scoreOf, stonesOf, winnerOf } from "../../engine/notation/results.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { fold } from "../../engine/text.ts";
import { nameKey, People } from "../names.ts";

interface FoundGame {
  game: Game;
  last: GameState;
  file: string;
}

type Key = string | bigint;

/** These tags tell when a game was played, and by which builds. One that is missing agrees with any. */
const OCCASION = ["Date", "Round", "Event", "Set", "Game", "Oyun", "Build1", "Build2"];
/** A game's identity covers these, and a copy may spell them otherwise. */
const IN_IDENTITY = /^(Player.|Result|PitNumbers|Rules|Position)$/;
/** A Map holds little more than this many entries. */
const MOST_GAMES = 16e6;

/** A spreadsheet's column, such as our own `game`, makes a tag in whatever letter case it has. */
function tagOf({ tags }: Game, name: string): string {
  const value = tags[name] ?? tags[name.toLowerCase()] ?? tags[name.toUpperCase()] ?? "";
  return /^[\s?.-]*$/.test(value) ? "" : fold(value);
}

/** Counts equal records within a group, and forgets them when another group begins. */
class RecordCounter {
  #group = "";
  readonly #counts = new Map<string, number>();

  /** Returns how many came before this one. */
  count(group: string, record: string): number {
    if (group !== this.#group) this.#counts.clear();
    this.#group = group;
    const earlier = this.#counts.get(record) ?? 0;
    this.#counts.set(record, earlier + 1);
    return earlier;
  }
}

export class Duplicates {
  readonly #people = new People();
  /** The occasion of the first game with each identity, and the identities with occasions of any later ones. */
  readonly #seen = new Map<Key, string>();
  /** Results with no moves: in the latest run of one pair's rows, and in the latest file. */
  readonly #match = new RecordCounter();
  readonly #inFile = new RecordCounter();
  /** How often each result with no date or round has come in files that we wrote, and in others. */
  readonly #undated = new Map<Key, { ours: number; others: number }>();

  /** `keyOf` may hash a record's text, so that millions fit in memory. */
  constructor(private readonly keyOf: (text: string) => Key = (text) => text) {}

  /** Nothing in such a record tells one game from another. But one that we wrote is a copy of someone else's. */
  #isUndatedCopy({ tags }: Game, record: string): boolean {
    const key = this.keyOf(record), counts = this.#undated.get(key) ?? { ours: 0, others: 0 };
    this.#undated.set(key, counts);
    const before = Math.max(counts.ours, counts.others);
    counts[isOwnRecord(tags) ? "ours" : "others"]++;
    return Math.max(counts.ours, counts.others) === before;
  }

  /** The same two can have the same result many times, so the nth such record repeats only another nth. */
  #isRepeatedResult({ game, file }: FoundGame, identity: string, [date, round]: string[]): boolean {
    const others = Object.entries(game.tags).filter(([name]) => !IN_IDENTITY.test(name));
    const record = identity + JSON.stringify(others.sort());
    const players = [playerName(game, 1), playerName(game, 2)].map(nameKey).sort();
    // Rows that follow each other are a match's sets, unless a round such as 2.3 numbers the games.
    const inMatch = this.#match.count(`${[file, date, round, players]}`, record);
    if (date === "" && round === "") return this.#isUndatedCopy(game, record);
    // Two people can finish 1-0 many times in a day, anywhere in its file.
    const isVague = round === "" && stonesOf(game.tags.Result) === undefined;
    const nth = isVague ? this.#inFile.count(file, record) : round.includes(".") ? 0 : inMatch;
    return this.#remember(`${record} ${nth}`) !== undefined;
  }

  /** Two records of one game have the same identity: the same players, start, moves and result. */
  #identityOf({ game, last }: FoundGame): string {
    const { start, moves } = game;
    const names = [playerName(game, 1), playerName(game, 2)].map((name) => this.#people.meet(name));
    return JSON.stringify([names, start.rules, `${start}`, moves, winnerOf(game, last), scoreOf(game, last)]);
  }

  isRepeat(found: FoundGame): boolean {
    const { game } = found, identity = this.#identityOf(found);
    const occasion = OCCASION.map((name) => tagOf(game, name));
    if (game.moves.length === 0) return this.#isRepeatedResult(found, identity, occasion);
    const first = this.#remember(identity, occasion.join("\n"))?.split("\n");
    if (!first) return false;
    const agrees = first.every((tag, at) => tag === occasion[at] || tag === "" || occasion[at] === "");
    // A record with fewer tags learns the rest from its duplicate, and so stands for that one game only.
    if (agrees) this.#seen.set(this.keyOf(identity), first.map((tag, at) => tag || occasion[at]).join("\n"));
    return agrees || this.#remember(`${identity}${occasion}`) !== undefined;
  }

  /** Returns what was there before. */
  #remember(text: string, occasion = ""): string | undefined {
    const key = this.keyOf(text), earlier = this.#seen.get(key);
    if (earlier === undefined && this.#seen.size < MOST_GAMES) this.#seen.set(key, occasion);
    return earlier;
  }
}
