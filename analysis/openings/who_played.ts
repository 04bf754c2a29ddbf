// Who made an opening move. A move that strong players like scores well, whatever it is worth.
import * as v from "valibot";
import type { Game } from "../../engine/notation/game.ts";
import { pointsFor, type Winner } from "../../engine/notation/results.ts";
import { rounded } from "../../engine/numbers.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { opponentOf, type Side } from "../../engine/rules/sowing.ts";
import { People } from "../names.ts";
import { scoreOfElo } from "../ratings/elo.ts";
import { fitRatings } from "../ratings/fit.ts";
import { shareInterval } from "../ratings/intervals.ts";
import { firstMoverOf, OptionalResults } from "../ratings/result_table.ts";
import { isUnknownPlayer } from "../ratings/unrated.ts";

/** A move's games as they are stored, besides its tally. */
export const BACKGROUND = v.object({
  given: v.optional(v.number()),
  /** The games between rated players, the mover's points in them, and the points that the ratings predict. */
  rated: v.optional(v.tuple([v.number(), v.number(), v.number()])),
  mostlyBy: v.optional(v.object({ player: v.string(), games: v.number() })),
});

export type Background = v.InferInput<typeof BACKGROUND>;

/** What a move's score must be read against. The figures are null where its games have no rated players. */
export interface MoveContext {
  /** Games in which the move was part of a given opening, and not the player's choice. */
  given: number;
  /** The score that the players' ratings predict. */
  expected: number | null;
  /** What it scored beyond that, in the same games, with its 95% interval unless the move is `mostlyBy` one player. */
  excess: number | null;
  excessLow: number | null;
  excessHigh: number | null;
  /** The player who made it in clearly more than half of its games, if one did. */
  mostlyBy: { player: string; games: number } | null;
}

export function contextOf({ given = 0, rated, mostlyBy }: Background): MoveContext {
  const unrated = {
    given,
    expected: null,
    excess: null,
    excessLow: null,
    excessHigh: null,
    mostlyBy: mostlyBy ?? null,
  };
  if (!rated) return unrated;
  const [games, points, predicted] = rated, expected = predicted / games;
  const { estimate, low, high } = shareInterval(points / games, games);
  const [excess, excessLow, excessHigh] = [estimate, low, high].map((score) => rounded(score - expected, 4));
  // One player's favourite move passes into their rating, so no interval about its excess would hold.
  const interval = mostlyBy ? {} : { excessLow, excessHigh };
  return { ...unrated, expected: rounded(expected, 4), excess, ...interval };
}

/** One side of a game. The names are undefined where they are unknown, and so are the points. */
export interface Appearance {
  player?: string;
  opponent?: string;
  movedFirst: boolean;
  points?: number;
}

/** How often each appearance had a move. Equal appearances are one object, so its size follows the players and not the games. */
export type Appearances = Map<Appearance, number>;

export class WhoPlayed {
  readonly #people = new People();
  /** Each spelling's player, since normalising a name is slow. */
  readonly #names = new Map<string, string | undefined>();
  readonly #appearances = new Map<string, Appearance>();
  readonly #results = new OptionalResults();
  #fitted?: { elo: Map<string, number>; firstMoveElo: number; people: number };

  get hasTooManyToRate(): boolean {
    return this.#results.table === undefined;
  }

  #nameIn({ tags }: Game, side: Side): string | undefined {
    const name = tags[`Player${side}`];
    if (!this.#names.has(name)) this.#names.set(name, isUnknownPlayer(name) ? undefined : this.#people.meet(name));
    return this.#names.get(name);
  }

  /** Counts a game towards the ratings. */
  rate(game: Game, last: GameState): void {
    const [Player1, Player2] = [this.#nameIn(game, 1), this.#nameIn(game, 2)];
    this.#fitted = undefined;
    if (Player1 && Player2) this.#results.addGame({ ...game, tags: { ...game.tags, Player1, Player2 } }, last);
  }

  appearanceOf(game: Game, winner: Winner | null, side: Side): Appearance {
    const appearance = {
      player: this.#nameIn(game, side),
      opponent: this.#nameIn(game, opponentOf(side)),
      movedFirst: side === firstMoverOf(game),
      points: winner === null ? undefined : pointsFor(side, winner),
    };
    const key = JSON.stringify(appearance);
    if (!this.#appearances.has(key)) this.#appearances.set(key, appearance);
    return this.#appearances.get(key)!;
  }

  #fit(): { elo: Map<string, number>; firstMoveElo: number; people: number } {
    const { table } = this.#results;
    const { players = [], firstMoveElo = 0 } = table?.games ? fitRatings(table) : {};
    return {
      elo: new Map(players.map(({ name, elo }) => [name, elo])),
      firstMoveElo,
      people: this.#people.names.length,
    };
  }

  backgroundOf(appearances: Appearances): Background {
    const { elo, firstMoveElo, people } = this.#fitted ??= this.#fit();
    const gamesBy = new Map<string, number>();
    let all = 0, rated = 0, scored = 0, predicted = 0;
    for (const [{ player, opponent, movedFirst, points }, games] of appearances) {
      all += games;
      if (player !== undefined) gamesBy.set(player, (gamesBy.get(player) ?? 0) + games);
      if (points === undefined || !elo.has(player!) || !elo.has(opponent!)) continue;
      rated += games;
      scored += games * points;
      predicted += games * scoreOfElo(elo.get(player!)! - elo.get(opponent!)! + (movedFirst ? 1 : -1) * firstMoveElo);
    }
    // Between two players, one of them has a bare majority of every move.
    const [player, games] = [...gamesBy].find(([, games]) => people > 1 && shareInterval(games / all, all).low > 0.5) ??
      [];
    return {
      rated: rated > 0 ? [rated, scored, rounded(predicted, 3)] : undefined,
      mostlyBy: player === undefined ? undefined : { player, games: games! },
    };
  }
}
