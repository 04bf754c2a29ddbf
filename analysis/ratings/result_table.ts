import { InputError } from "../../engine/errors.ts";
import { finalState, freshBoardSize, type Game, playerName } from "../../engine/notation/game.ts";
import { pointsFor, winnerOf } from "../../engine/notation/results.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { opponentOf, type Side } from "../../engine/rules/sowing.ts";
import { isSameName, People } from "../names.ts";
import { type Unrated, whyUnrated } from "./unrated.ts";

/** The games in which one player moved first against another. */
export interface Meeting {
  first: number;
  second: number;
  /** The first player's losses, draws and wins. */
  counts: number[];
}

/** The fit's time grows with the cube of this. */
export const MOST_PLAYERS = 1000;

/** Whose the first move's worth was. Where P2 began on a fresh board, it was theirs. */
export const firstMoverOf = ({ start }: Game): Side => freshBoardSize(start) ? start.player : 1;

/** Who scored what against whom. Its size depends on the players, and not on the number of games. */
export class ResultTable {
  /** In the spelling in which each was first seen. */
  readonly names: string[] = [];
  readonly #people = new People();
  readonly #indices = new Map<string, number>();
  readonly #meetings = new Map<number, Meeting>();
  games = 0;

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
  add(firstName: string, secondName: string, points: number): void {
    if (isSameName(firstName, secondName)) return;
    const first = this.#enter(firstName);
    const second = this.#enter(secondName);
    const key = first * MOST_PLAYERS + second;
    if (!this.#meetings.has(key)) this.#meetings.set(key, { first, second, counts: [0, 0, 0] });
    this.#meetings.get(key)!.counts[2 * points]++;
    this.games++;
  }

  /** Returns why, if the game does not count. */
  addGame(game: Game, last: GameState = finalState(game)): Unrated | undefined {
    const reason = whyUnrated(game, last);
    if (reason) return reason;
    const winner = winnerOf(game, last), first = firstMoverOf(game);
    const points = pointsFor(first, winner);
    this.add(playerName(game, first), playerName(game, opponentOf(first)), points);
  }

  get meetings(): Meeting[] {
    return [...this.#meetings.values()];
  }

  /** What a player scored against another from both sides, or null if they never met. */
  points(name: string, against: string): number | null {
    const [own, other] = [name, against].map((player) => this.indexOf(player)!);
    const [home, away] = [own * MOST_PLAYERS + other, other * MOST_PLAYERS + own].map((key) =>
      this.#meetings.get(key)?.counts
    );
    return home || away ? (home ? home[2] + home[1] / 2 : 0) + (away ? away[0] + away[1] / 2 : 0) : null;
  }
}

/** For findings that can do without ratings. It has no table once there are more players than can be rated. */
export class OptionalResults {
  table?: ResultTable = new ResultTable();

  addGame(game: Game, last?: GameState): void {
    try {
      this.table?.addGame(game, last);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.table = undefined;
    }
  }
}
