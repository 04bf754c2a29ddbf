// All that a player's page says, gathered from the reviews of their games and of some of the others.
import { dayOf } from "../../engine/notation/dates.ts";
import { type Game, playerName } from "../../engine/notation/game.ts";
import { pointsFor } from "../../engine/notation/results.ts";
import { total } from "../../engine/numbers.ts";
import { opponentOf, type Side } from "../../engine/rules/sowing.ts";
import { sidesOf } from "../names.ts";
import { type OpeningHabit, PlayerOpenings } from "../openings/player_openings.ts";
import { fitRatings } from "../ratings/fit.ts";
import { firstMoverOf, OptionalResults } from "../ratings/result_table.ts";
import { whyUnrated } from "../ratings/unrated.ts";
import { type PlayerSummary, PlayerTally } from "../review/players.ts";
import type { Review } from "../review/review.ts";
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
  readonly #ownGames: UnratedGame[] = [];
  readonly #relapses = new Relapses();
  readonly #openings: PlayerOpenings[];
  /** Both sides' play in the player's games, and in the others that were reviewed. */
  readonly #play = { own: new PlayerTally(""), others: new PlayerTally("") };
  readonly #games = { own: 0, others: 0, reviewed: 0 };
  readonly #results = new OptionalResults();

  constructor(private readonly player: string) {
    this.#openings = ([1, 2] as const).map((side) => new PlayerOpenings({ player, side }));
  }

  /** One of the player's games, with its number in the report. */
  add(review: Review, number: number): void {
    const { game, moves } = review;
    this.#results.addGame(game);
    this.#games.own += Number(moves.length > 0);
    for (const side of sidesOf(game)) this.#play.own.add(review, side);
    for (const openings of this.#openings) openings.add(game, (ply) => moves[ply].exact ? moves[ply] : undefined);
    const sides = sidesOf(game, this.player);
    this.#ownGames.push(unratedGameOf(review, sides));
    for (const side of sides) this.#relapses.add(review, side, number);
  }

  /** Every game between other people counts for the ratings. */
  addOther(game: Game): void {
    this.#results.addGame(game);
    this.#games.others += Number(game.moves.length > 0);
  }

  /** A fair sample of those counts for the average. */
  addOtherReview(review: Review): void {
    this.#games.reviewed++;
    for (const side of sidesOf(review.game)) this.#play.others.add(review, side);
  }

  #withRatings(): GamePerformance[] {
    const { table } = this.#results;
    if (!table?.games) return this.#ownGames;
    const { players, firstMoveElo } = fitRatings(table);
    const ratings = new Map(players.map(({ name, elo }) => [table.indexOf(name), elo]));
    return this.#ownGames.map(({ result, ...game }) => {
      if (!result) return game;
      const against = ratings.get(table.indexOf(result.opponent))! + (result.isFirst ? -1 : 1) * firstMoveElo;
      return { ...game, rated: { points: result.points, against } };
    });
  }

  portrait(summary: PlayerSummary): Portrait {
    const { own, others, reviewed } = this.#games;
    const archive = [
      { weight: 1, play: this.#play.own.summary() },
      { weight: reviewed > 0 ? others / reviewed : 0, play: this.#play.others.summary() },
    ];
    return {
      course: courseOf(this.#withRatings()),
      exact: { own: summary.exact, average: archive.every(({ play }) => play.exact) },
      relapses: this.#relapses.list(),
      reasons: summary.moves > 0 ? reasonRates(summary, archive) : [],
      averaged: { games: own + reviewed, of: own + others },
      openings: this.#openings.map((openings) => openings.habits()),
    };
  }
}
