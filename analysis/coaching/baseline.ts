// What a player is compared with: everyone's ratings, and the archive's average play.
import type { Game } from "../../engine/notation/game.ts";
import { sidesOf } from "../names.ts";
import { fitRatings, type Ratings } from "../ratings/fit.ts";
import { OptionalResults } from "../ratings/result_table.ts";
import { type PlayerSummary, PlayerTally } from "../review/players.ts";
import type { Review } from "../review/review.ts";

/** Play that stands for `weight` times as much in the archive. */
export interface WeightedPlay {
  weight: number;
  play: PlayerSummary;
}

export class Baseline {
  /** Both sides' play in the games that are reported on, and in a sample of the others. */
  readonly #play = { reported: new PlayerTally(""), sampled: new PlayerTally("") };
  /** Games with moves. */
  readonly #games = { reported: 0, others: 0, sampled: 0 };
  readonly #results = new OptionalResults();
  #ratings?: Ratings;

  add(review: Review): void {
    this.#results.addGame(review.game);
    this.#games.reported += Number(review.moves.length > 0);
    for (const side of sidesOf(review.game)) this.#play.reported.add(review, side);
  }

  /** A game that is not reported on still counts for the ratings. */
  addOther(game: Game): void {
    this.#results.addGame(game);
    this.#games.others += Number(game.moves.length > 0);
  }

  /** A fair sample of those counts for the average. */
  addSampled(review: Review): void {
    this.#games.sampled++;
    for (const side of sidesOf(review.game)) this.#play.sampled.add(review, side);
  }

  /** An opponent's rating with the first move's worth counted in, if there are ratings. Ask once all games are in. */
  strengthOf(opponent: string, movesFirst: boolean): number | undefined {
    const { table } = this.#results;
    if (!table?.games) return undefined;
    const { players, firstMoveElo } = this.#ratings ??= fitRatings(table);
    const known = table.names[table.indexOf(opponent)!];
    return players.find(({ name }) => name === known)!.elo + (movesFirst ? firstMoveElo : -firstMoveElo);
  }

  get play(): WeightedPlay[] {
    const { others, sampled } = this.#games;
    return [
      { weight: 1, play: this.#play.reported.summary() },
      { weight: sampled > 0 ? others / sampled : 0, play: this.#play.sampled.summary() },
    ];
  }

  /** How many games the average comes from, and how many with moves the archive has. */
  get averaged(): { games: number; of: number } {
    const { reported, others, sampled } = this.#games;
    return { games: reported + sampled, of: reported + others };
  }
}
