// The worst moves of a long stream, without keeping the rest.
import { REASONS } from "./reasons.ts";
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

const reasonAt = ({ review, ply }: Moment<unknown>): string => review.moves[ply].reason!;

/** An error teaches most if it has a concrete reason, then if it provably changed the result, and then by its size. */
function lessonAt(moment: Moment<unknown>): number {
  const { reason, resultChange, drop } = moment.review.moves[moment.ply];
  return (reason === "deep" ? 0 : 2) + (resultChange ? 1 : 0) + drop;
}

/** Keeps the most instructive error of each reason. */
export const instructiveMoments = <Place>(): Ranking<Moment<Place>> =>
  new Ranking<Moment<Place>>(REASONS.length, lessonAt, reasonAt);

/** The most instructive of several players' moments. No player, game, reason or position comes twice. */
export function variedMoments<Place>(byPlayer: Moment<Place>[][], most: number): Moment<Place>[] {
  const candidates = byPlayer.flatMap((moments, player) => moments.map((moment) => ({ moment, player })));
  const chosen: Moment<Place>[] = [], used = new Set<unknown>();
  for (const { moment, player } of candidates.sort((a, b) => lessonAt(b.moment) - lessonAt(a.moment))) {
    const keys = [player, moment.review, reasonAt(moment), positionAt(moment)];
    if (chosen.length === most || keys.some((key) => used.has(key))) continue;
    chosen.push(moment);
    for (const key of keys) used.add(key);
  }
  return chosen;
}
