// How a player's moves compare with perfect play.
import { total } from "../../engine/numbers.ts";
import { finiteOrNull } from "../ratings/elo.ts";
import { pooledMean, type Sample } from "../ratings/intervals.ts";
import { Ranking } from "./ranking.ts";

export interface GradedMove {
  position: string;
  move: number;
  /** A best move, the position's proven value, and the stones that `move` gave up. */
  best: number;
  value: number;
  loss: number;
}

export interface Grade<Move = GradedMove> {
  moves: number;
  /** Of moves that lost nothing, 0 to 1. */
  bestShare: number | null;
  /** Stones lost a move, with its 95% interval. That needs five samples, and some spread among them. */
  meanLoss: number | null;
  meanLossLow: number | null;
  meanLossHigh: number | null;
  /** Distinct positions, the greatest loss first. */
  worst: Move[];
}

const MOST_WORST = 100;

/** Moves come in samples, such as the games from one opening, and only the samples are taken to be independent. */
export class GradeTally<Move extends GradedMove> {
  readonly #samples = new Map<string, Sample>();
  readonly #worst = new Ranking<Move>(MOST_WORST, ({ loss }) => loss, ({ position }) => position);
  #bestMoves = 0;

  add(move: Move, sample: string): void {
    const { count, sum } = this.#samples.get(sample) ?? { count: 0, sum: 0 };
    this.#samples.set(sample, { count: count + 1, sum: sum + move.loss });
    if (move.loss === 0) this.#bestMoves++;
    else this.#worst.add(move);
  }

  grade(): Grade<Move> {
    const samples = [...this.#samples.values()];
    const moves = total(samples.map(({ count }) => count));
    const { mean, error } = pooledMean(samples);
    // Losses are never negative, and a few large ones carry the mean, so the interval is symmetric in its logarithm.
    const factor = Math.exp(error / mean);
    return {
      moves,
      bestShare: finiteOrNull(this.#bestMoves / moves),
      meanLoss: finiteOrNull(mean),
      meanLossLow: finiteOrNull(mean / factor),
      meanLossHigh: finiteOrNull(mean * factor),
      worst: [...this.#worst.items],
    };
  }
}
