import { Ranking } from "./ranking.ts";
import type { Review } from "./review.ts";

export interface Moment<Place> {
  review: Review;
  ply: number;
  place: Place;
}

const dropAt = ({ review, ply }: Moment<unknown>): number => review.moves[ply].drop;
const positionAt = ({ review: { game }, ply }: Moment<unknown>): string =>
  `${game.start.after(...game.moves.slice(0, ply))}`;

/** Ranks errors by the winning chances that they gave up. No position comes twice. */
export const worstMoments = <Place>(most: number): Ranking<Moment<Place>> =>
  new Ranking<Moment<Place>>(most, dropAt, positionAt);
