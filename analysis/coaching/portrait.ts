// All that a player's page says, gathered from the reviews of their games.
import { dayOf } from "../../engine/notation/dates.ts";
import { playerName } from "../../engine/notation/game.ts";
import { pointsFor } from "../../engine/notation/results.ts";
import { total } from "../../engine/numbers.ts";
import { opponentOf, type Side } from "../../engine/rules/sowing.ts";
import { sidesOf } from "../names.ts";
import { type OpeningHabit, PlayerOpenings } from "../openings/player_openings.ts";
import { firstMoverOf } from "../ratings/result_table.ts";
import { whyUnrated } from "../ratings/unrated.ts";
import type { PlayerSummary } from "../review/players.ts";
import type { Review } from "../review/review.ts";
import type { Baseline } from "./baseline.ts";
import { type ReasonRate, reasonRates, type Relapse, Relapses } from "./habits.ts";
import { type Course, courseOf, type GamePerformance } from "./progress.ts";

export interface Portrait {
  course: Course;
  /** Whether the player's moves are all proven, and whether all are that the average comes from. */
  exact: { own: boolean; average: boolean };
  relapses: Relapse[];
  reasons: ReasonRate[];
  /** How many games the archive's average comes from, and how many with moves it has. */
  averaged: { games: number; of: number };
  /** As the first player and as the second. */
  openings: OpeningHabit[][];
}

type UnratedGame = Omit<GamePerformance, "rated"> & { result?: { points: number; opponent: string; isFirst: boolean } };

/** A game against oneself has two sides, and counts once. */
function unratedGameOf({ game, winner, accuracy }: Review, sides: Side[]): UnratedGame {
  const [side] = sides, figures = sides.flatMap((side) => accuracy[side - 1] ?? []);
  const points = pointsFor(side, winner);
  const isFirst = side === firstMoverOf(game);
  const result = whyUnrated(game) ? undefined : { points, opponent: playerName(game, opponentOf(side)), isFirst };
  return {
    date: dayOf(game.tags),
    accuracy: figures.length > 0 ? total(figures) / figures.length : null,
    result,
  };
}

export class PortraitTally {
  readonly #games: UnratedGame[] = [];
  readonly #relapses = new Relapses();
  readonly #openings: PlayerOpenings[];

  constructor(private readonly player: string) {
    this.#openings = ([1, 2] as const).map((side) => new PlayerOpenings({ player, side }));
  }

  /** One of the player's games, with its number in the report. */
  add(review: Review, number: number): void {
    const { game, moves } = review;
    for (const openings of this.#openings) openings.add(game, (ply) => moves[ply].exact ? moves[ply] : undefined);
    const sides = sidesOf(game, this.player);
    this.#games.push(unratedGameOf(review, sides));
    for (const side of sides) this.#relapses.add(review, side, number);
  }

  portrait(summary: PlayerSummary, baseline: Baseline): Portrait {
    const games = this.#games.map(({ result, ...game }): GamePerformance => {
      const against = result && baseline.strengthOf(result.opponent, !result.isFirst);
      return against === undefined ? game : { ...game, rated: { points: result!.points, against } };
    });
    const { play: average, averaged } = baseline;
    return {
      course: courseOf(games),
      exact: { own: summary.exact, average: average.every(({ play }) => play.exact) },
      relapses: this.#relapses.list(),
      reasons: summary.moves > 0 ? reasonRates(summary, average) : [],
      averaged,
      openings: this.#openings.map((openings) => openings.habits()),
    };
  }
}
