// Winning chances: what a value is worth between players who still make mistakes.
import shipped from "../../data/chances.json" with { type: "json" };
import { NUMBER } from "../../engine/checks.ts";
import { pointsOfMargin } from "../../engine/notation/results.ts";
import { clamp, rounded } from "../../engine/numbers.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import type { Side } from "../../engine/rules/sowing.ts";

export interface ChanceCurve {
  /** A lead of `scale * stones ** power` multiplies the odds of winning by e. */
  scale: number;
  power: number;
  /** What being on move takes from the log of the odds. A value assumes the best move, and the mover may miss it. */
  toll: number;
}

/**
 * The expected score, 0 to 1, of the player to move, whose final margin under perfect play is `value`.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert(winningChances(0, 30) < 0.5); // the mover is the next to risk an error
 * assert(winningChances(2, 6) > winningChances(2, 40));
 * ```
 */
export function winningChances(value: number, stonesInPlay: number): number {
  return chancesOn(shipped, NUMBER.read("a value", value), NUMBER.read("the stones in play", stonesInPlay));
}

/** As `winningChances`, but for either player and their `value`, and certain once a side has over half the stones. */
export function chancesIn(state: GameState, value: number, player: Side = state.player): number {
  if (player !== state.player) return 1 - chancesIn(state, -value);
  const { lead, stonesInPlay } = state;
  return winningChances(value, Math.abs(lead) > stonesInPlay ? 0 : stonesInPlay);
}

function chancesOn({ scale, power, toll }: ChanceCurve, value: number, stonesInPlay: number): number {
  if (stonesInPlay === 0) return pointsOfMargin(value);
  return 1 / (1 + Math.exp(toll - value / (scale * stonesInPlay ** power)));
}

/** Positions that had the same value and stones in play, and the points that their movers went on to score. */
export interface Outcomes {
  value: number;
  stonesInPlay: number;
  positions: number;
  points: number;
}

/** Where a function with one minimum in a range has it. */
function minimise(cost: (x: number) => number, low: number, high: number): number {
  while (high - low > 1e-5) {
    const third = (high - low) / 3;
    if (cost(low + third) < cost(high - third)) high -= third;
    else low += third;
  }
  return (low + high) / 2;
}

/** The curve under which the outcomes are likeliest. */
export function fitChances(outcomes: Outcomes[]): ChanceCurve {
  const surprise = (curve: ChanceCurve): number =>
    outcomes.reduce((sum, { value, stonesInPlay, positions, points }) => {
      const chances = clamp(chancesOn(curve, value, stonesInPlay), 1e-12, 1 - 1e-12);
      return sum - points * Math.log(chances) - (positions - points) * Math.log(1 - chances);
    }, 0);
  let scale = 1, power = 1, toll = 0;
  const scaleFor = (power: number): number => minimise((scale) => surprise({ scale, power, toll }), 0.005, 10);
  // The toll hardly bears on the other two, so fitting them in turn soon settles.
  for (let round = 0; round < 3; round++) {
    power = minimise((power) => surprise({ scale: scaleFor(power), power, toll }), 0, 2);
    scale = scaleFor(power);
    toll = minimise((toll) => surprise({ scale, power, toll }), -2, 2);
  }
  return { scale: rounded(scale, 3), power: rounded(power, 3), toll: rounded(toll, 3) };
}
