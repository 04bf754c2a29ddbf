import { InputError } from "../../engine/errors.ts";
import { finalState, freshBoardSize, type Game, playerName } from "../../engine/notation/game.ts";
import { pointsFor, winnerOf } from "../../engine/notation/results.ts";
import { total } from "../../engine/numbers.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { opponentOf, type Side } from "../../engine/rules/sowing.ts";
import { isSameName, People } from "../names.ts";
import { givenOpeningOf } from "./openings.ts";
import { type Unrated, whyUnrated } from "./unrated.ts";

/** The games in which one player moved first against another. */
export interface Meeting {
  first: number;
  second: number;
  /** 0 where nobody knows which of them really began, and otherwise 1. */
  advantage: number;
  /** The first player's losses, draws and wins, in the games that had no given opening. */
  counts: number[];
  /** The same for each given opening. */
  openings: Map<string, number[]>;
}

/** The first player's losses, draws and wins in all of a meeting's games. */
export function allCounts({ counts, openings }: Meeting): number[] {
  return counts.map((own, result) => own + total([...openings.values()].map((given) => given[result])));
}

/** The fit's time grows with the cube of this. */
export const MOST_PLAYERS = 1000;

/** Whose the first move's worth was. Where P2 began on a fresh board, it was theirs. */
export const firstMoverOf = ({ start }: Game): Side => freshBoardSize(start) ? start.player : 1;

/** A match's players take turns to begin, and the result of a set does not say whose turn it was. */
const isSeatKnown = ({ tags, moves }: Game): boolean => moves.length > 0 || !tags.Set || Boolean(tags.Starter);

/** Who scored what against whom. Its size depends on the players and given openings, and not on the number of games. */
export class ResultTable {
  /** In the spelling in which each was first seen. */
  readonly names: string[] = [];
  readonly #people = new People();
  readonly #indices = new Map<string, number>();
  readonly #meetings = new Map<number, Meeting>();
  games = 0;

  /** Ratings that need no interval can do without `byOpening`, and then every game has the same weight. */
  constructor(private readonly byOpening = true) {}

  indexOf(name: string): number | undefined {
    return this.#indices.get(this.#people.find(name) ?? name);
  }

  #enter(name: string): number {
    const known = this.#indices.get(this.#people.meet(name));
    if (known !== undefined) return known;
    if (this.names.length === MOST_PLAYERS) {
      throw new InputError(`ratings can be fitted for at most ${MOST_PLAYERS} players`);
    }
    this.#indices.set(name, this.names.length);
    return this.names.push(name) - 1;
  }

  /** `points` are the first player's: 1, 0.5 or 0. A game against oneself says nothing, and is not counted. */
  add(firstName: string, secondName: string, points: number, opening?: string, advantage = 1): void {
    if (isSameName(firstName, secondName)) return;
    const first = this.#enter(firstName);
    const second = this.#enter(secondName);
    const key = 2 * (first * MOST_PLAYERS + second) + advantage;
    if (!this.#meetings.has(key)) {
      this.#meetings.set(key, { first, second, advantage, counts: [0, 0, 0], openings: new Map() });
    }
    const { counts, openings } = this.#meetings.get(key)!;
    if (opening !== undefined && !openings.has(opening)) openings.set(opening, [0, 0, 0]);
    const tally = opening === undefined ? counts : openings.get(opening)!;
    tally[2 * points]++;
    this.games++;
  }

  /** Returns why, if the game does not count. `nameOf` says whom a side's result goes to. */
  addGame(game: Game, last: GameState = finalState(game), nameOf = playerName): Unrated | undefined {
    const reason = whyUnrated(game, last);
    if (reason) return reason;
    const winner = winnerOf(game, last), first = firstMoverOf(game);
    const points = pointsFor(first, winner);
    this.add(
      nameOf(game, first),
      nameOf(game, opponentOf(first)),
      points,
      this.byOpening ? givenOpeningOf(game) : undefined,
      isSeatKnown(game) ? 1 : 0,
    );
  }

  get meetings(): Meeting[] {
    return [...this.#meetings.values()];
  }

  /** What a player scored against another from both sides, or null if they never met. */
  points(name: string, against: string): number | null {
    const [own, other] = [name, against].map((player) => this.indexOf(player)!);
    const [home, away] = [own * MOST_PLAYERS + other, other * MOST_PLAYERS + own].map((pair) =>
      [2 * pair, 2 * pair + 1].flatMap((key) => this.#meetings.get(key) ?? []).map(allCounts)
    );
    const points = [
      ...home.map(([, draws, wins]) => wins + draws / 2),
      ...away.map(([losses, draws]) => losses + draws / 2),
    ];
    return points.length > 0 ? total(points) : null;
  }
}

/** For findings that can do without ratings. It has no table once there are more players than can be rated. */
export class OptionalResults {
  table?: ResultTable = new ResultTable(false);

  addGame(game: Game, last?: GameState): void {
    try {
      this.table?.addGame(game, last);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.table = undefined;
    }
  }
}
