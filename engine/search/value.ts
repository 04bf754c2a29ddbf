// What a position or a move is worth. Every value in the project is made here.
import { clamp } from "../numbers.ts";
import { type GameState, marginFor } from "../rules/game_state.ts";

export interface Value {
  /** The final margin in stones for the player to move. */
  value: number;
  /** True only for a proof. */
  exact: boolean;
}

/** Proven limits on a value. Nothing speculative may narrow them. */
export interface Bounds {
  low: number;
  high: number;
}

/** Values move in steps of two, since every stone in play ends up with one side or the other. */
export const STEP = 2;

export const UNBOUNDED: Bounds = { low: -Infinity, high: Infinity };

export const exactly = (value: number): Bounds => ({ low: value, high: value });

/** At worst the opponent takes every stone in play, and at best the mover does. They meet when the game is over. */
export const boundsByStones = ({ lead, stonesInPlay }: GameState): Bounds => (
  { low: lead - stonesInPlay, high: lead + stonesInPlay }
);

/** The one place where a value becomes exact: its bounds have met. Until then it is the guess, kept between them. */
export function valueWithin({ low, high }: Bounds, guess: number = low): Value {
  return { value: clamp(guess, low, high), exact: low === high };
}

export const estimated = (guess: number): Value => valueWithin(UNBOUNDED, guess);

/** A move is worth what the position after it is, seen by whoever made it. */
export function moveValue(state: GameState, next: GameState, { value, exact }: Value): Value {
  return { value: marginFor(state, next, value), exact };
}

/** A position is worth its best move, which is certain only when all of them are. */
export function bestOf(moves: Value[]): Value {
  const best = Math.max(...moves.map(({ value }) => value));
  return valueWithin(moves.every(({ exact }) => exact) ? exactly(best) : UNBOUNDED, best);
}
