// How a player's moves compare with perfect play.
import { total } from "../../engine/numbers.ts";
import { FEWEST_RESULTS, finiteOrNull, t95 } from "../ratings/elo.ts";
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

/** Moves come in samples, such as a pair of games, and only the samples are taken to be independent. */
export class GradeTally<Move extends GradedMove> {
  readonly #samples: { moves: number; loss: number }[] = [];
  readonly #worst = new Ranking<Move>(MOST_WORST, ({ loss }) => loss, ({ position }) => position);
  #open = { moves: 0, loss: 0 };
  #bestMoves = 0;

  add(move: Move): void {
    this.#open.moves++;
    this.#open.loss += move.loss;
    if (move.loss === 0) this.#bestMoves++;
    else this.#worst.add(move);
  }

  endSample(): void {
    if (this.#open.moves > 0) this.#samples.push(this.#open);
    this.#open = { moves: 0, loss: 0 };
  }

  grade(): Grade<Move> {
    const samples = this.#samples;
    const moves = total(samples.map((sample) => sample.moves));
    const mean = total(samples.map((sample) => sample.loss)) / moves;
    // The standard error of a ratio, by how far each sample lies from what its number of moves would lose.
    const squares = total(samples.map((sample) => (sample.loss - mean * sample.moves) ** 2));
    const error = Math.sqrt(squares * samples.length / (samples.length - 1)) / moves;
    // Losses are never negative, and a few large ones carry the mean, so the interval is symmetric in its logarithm.
    const hasInterval = samples.length >= FEWEST_RESULTS && squares > 1e-9;
    const factor = hasInterval ? Math.exp(t95(samples.length - 1) * error / mean) : NaN;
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
