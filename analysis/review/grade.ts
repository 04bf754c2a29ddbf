// How a player's moves compare with perfect play.
import { total } from "../../engine/numbers.ts";
import { finiteOrNull } from "../ratings/elo.ts";
import { pooledMean, type Sample } from "../ratings/intervals.ts";
import { recordFor } from "./players.ts";
import { Ranking } from "./ranking.ts";
import { REASONS } from "./reasons.ts";
import { type Phase, PHASES } from "./review.ts";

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
  /** Stones lost in all. */
  loss: number;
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

  figures(): Omit<Grade, "worst"> {
    const samples = [...this.#samples.values()];
    const moves = total(samples.map(({ count }) => count));
    const { mean, error } = pooledMean(samples);
    // Losses are never negative, and a few large ones carry the mean, so the interval is symmetric in its logarithm.
    const factor = Math.exp(error / mean);
    return {
      moves,
      bestShare: finiteOrNull(this.#bestMoves / moves),
      loss: total(samples.map(({ sum }) => sum)),
      meanLoss: finiteOrNull(mean),
      meanLossLow: finiteOrNull(mean / factor),
      meanLossHigh: finiteOrNull(mean * factor),
    };
  }

  grade(): Grade<Move> {
    return { ...this.figures(), worst: [...this.#worst.items] };
  }
}

/** A loss that is too small to count as an error is given no reason. */
export const LOSS_CAUSES = [...REASONS, "minor"] as const;
export type LossCause = typeof LOSS_CAUSES[number];

/** A move of a game, whose review tells its phase and why it lost. The reason is null if it lost nothing. */
export interface ExplainedMove extends GradedMove {
  phase: Phase;
  reason: LossCause | null;
}

/** Each split's `loss`, in stones, adds up to all that was lost. */
export interface LossSplit {
  byPhase: Record<Phase, Omit<Grade, "worst">>;
  byReason: Record<LossCause, { moves: number; loss: number }>;
}

export class SplitTally<Move extends ExplainedMove> {
  readonly #all = new GradeTally<Move>();
  readonly #phases = recordFor(PHASES, () => new GradeTally<Move>());
  readonly #reasons = recordFor(LOSS_CAUSES, () => ({ moves: 0, loss: 0 }));

  add(move: Move, sample: string): void {
    this.#all.add(move, sample);
    this.#phases[move.phase].add(move, sample);
    if (move.reason === null) return;
    this.#reasons[move.reason].moves++;
    this.#reasons[move.reason].loss += move.loss;
  }

  grade(): Grade<Move> & LossSplit {
    const byPhase = recordFor(PHASES, (phase) => this.#phases[phase].figures());
    return { ...this.#all.grade(), byPhase, byReason: this.#reasons };
  }
}
