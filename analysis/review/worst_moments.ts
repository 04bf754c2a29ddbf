import { sidesOf } from "../names.ts";
import { isError, type Review } from "./review.ts";

export interface Moment<Place> {
  review: Review;
  ply: number;
  place: Place;
}

const dropAt = ({ review, ply }: Moment<unknown>): number => review.moves[ply].drop;
const positionAt = ({ review: { game }, ply }: Moment<unknown>): string =>
  `${game.start.after(...game.moves.slice(0, ply))}`;

/** The errors that gave up the most winning chances, by everyone or by one player. No position comes twice. */
export class WorstMoments<Place> {
  /** The worst first. */
  readonly list: Moment<Place>[] = [];

  constructor(private readonly most: number, private readonly player?: string) {}

  add(review: Review, place: Place): void {
    const sides = sidesOf(review.game, this.player);
    review.moves.forEach((move, ply) =>
      isError(move) && sides.includes(move.player) && this.#rank({ review, ply, place })
    );
  }

  #rank(moment: Moment<Place>): void {
    const { list, most } = this;
    const rank = list.findLastIndex((other) => dropAt(other) >= dropAt(moment)) + 1;
    if (rank >= most) return;
    const same = list.findIndex((other) => positionAt(other) === positionAt(moment));
    if (same >= 0 && same < rank) return;
    if (same >= 0) list.splice(same, 1);
    list.splice(rank, 0, moment);
    list.splice(most);
  }
}
