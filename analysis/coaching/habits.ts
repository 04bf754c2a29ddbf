// The errors that a player keeps making: in the same position, or for the same reason.
import { statesOf } from "../../engine/notation/game.ts";
import { positionKey } from "../../engine/notation/position.ts";
import { labelOf, type Side } from "../../engine/rules/sowing.ts";
import { shareInterval } from "../ratings/intervals.ts";
import type { PlayerSummary } from "../review/players.ts";
import { type Reason, REASONS } from "../review/reasons.ts";
import { isError, type Review, wasChosen } from "../review/review.ts";
import type { WeightedPlay } from "./baseline.ts";

/** A position that was misplayed more than once, as its mover sees it and whatever the treasuries. */
export interface Relapse {
  met: number;
  /** The numbers of the games in which it was misplayed. */
  games: number[];
  /** A case of the commonest wrong move. */
  review: Review;
  ply: number;
}

interface Misplay {
  number: number;
  label: number;
  /** Kept from a position's second error on, since most have only one. */
  example?: { review: Review; ply: number };
}

export class Relapses {
  readonly #met = new Map<string, number>();
  readonly #misplays = new Map<string, Misplay[]>();

  add(review: Review, side: Side, number: number): void {
    const states = statesOf(review.game);
    review.moves.forEach((move, ply) => {
      if (move.player !== side || !wasChosen(move)) return;
      const key = positionKey(states[ply]), label = labelOf(move.pit);
      this.#met.set(key, (this.#met.get(key) ?? 0) + 1);
      if (!isError(move)) return;
      const misplays = this.#misplays.get(key) ?? [];
      const needsExample = misplays.length > 0 &&
        !misplays.some((misplay) => misplay.example && misplay.label === label);
      misplays.push({ number, label, example: needsExample ? { review, ply } : undefined });
      this.#misplays.set(key, misplays);
    });
  }

  /** The most often misplayed first. */
  list(): Relapse[] {
    return [...this.#misplays].filter(([, misplays]) => misplays.length > 1).map(([key, misplays]) => {
      const timesOf = ({ label }: Misplay): number => misplays.filter((misplay) => misplay.label === label).length;
      const [{ example }] = misplays.filter((misplay) => misplay.example).sort((a, b) => timesOf(b) - timesOf(a));
      return { met: this.#met.get(key)!, games: misplays.map(({ number }) => number), ...example! };
    }).sort((a, b) => b.games.length - a.games.length);
  }
}

/** Rates are errors for each move at which there was a choice. */
export interface ReasonRate {
  reason: Reason;
  errors: number;
  rate: number;
  average: number;
  /** Whether the player's 95% interval lies wholly above the average, or below it. */
  standing: "above" | "below" | "level";
}

/** The commonest first, but `deep`, which cannot be practised, last. */
export function reasonRates({ moves, reasons }: PlayerSummary, archive: WeightedPlay[]): ReasonRate[] {
  const inArchive = (countIn: (play: PlayerSummary) => number): number =>
    archive.reduce((sum, { weight, play }) => sum + weight * countIn(play), 0);
  const rates = REASONS.map((reason): ReasonRate => {
    const { estimate: rate, low, high } = shareInterval(reasons[reason] / moves, moves);
    const average = inArchive((play) => play.reasons[reason]) / inArchive((play) => play.moves);
    const standing = low > average + 1e-9 ? "above" : high < average ? "below" : "level";
    return { reason, errors: reasons[reason], rate, average, standing };
  });
  return rates.sort((a, b) => Number(a.reason === "deep") - Number(b.reason === "deep") || b.errors - a.errors);
}
