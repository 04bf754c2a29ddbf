// The worst moves of a long stream, without keeping the rest.
import type { Review } from "./review.ts";

/** The few items that score highest, with no two of one key. Of equals, the earlier stays ahead. */
export class Ranking<Item> {
  readonly items: Item[] = [];

  constructor(
    private readonly most: number,
    private readonly scoreOf: (item: Item) => number,
    private readonly keyOf: (item: Item) => string,
  ) {}

  add(item: Item): void {
    const { items, most, scoreOf, keyOf } = this;
    const rank = items.findLastIndex((other) => scoreOf(other) >= scoreOf(item)) + 1;
    if (rank >= most) return;
    const key = keyOf(item), same = items.findIndex((other) => keyOf(other) === key);
    if (same >= 0 && same < rank) return;
    if (same >= 0) items.splice(same, 1);
    items.splice(rank, 0, item);
    items.splice(most);
  }
}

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
