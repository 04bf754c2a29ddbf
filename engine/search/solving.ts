// Exact values: of a position, of each of its moves, and the line that they lead to.
import type { GameState } from "../rules/game_state.ts";
import { Budget, type Limits, type Task } from "./budget.ts";
import { lineBudget, type Prover } from "./prover.ts";
import { type Bounds, type Value, valueWithin } from "./value.ts";
import { valueMove, valuePosition } from "./valuing.ts";

export interface SolveOptions extends Limits {
  /** Prove every move's value too. */
  moves?: boolean;
  /** Set false to prove afresh what the book already knows. */
  book?: boolean;
  /** Called whenever the position's bounds move. */
  onBounds?: (bounds: Bounds) => void;
}

/** Unless it is `exact`, the value is an estimate between the bounds. */
export interface Solution extends Value, Bounds {
  position: string;
  /** Proven values by pit: of every move if they were asked for and time allowed, and otherwise of the best. */
  moves: Record<number, number>;
  /** Proven best play. It stops early where going on would take another long proof. */
  pv: number[];
  nodes: number;
  seconds: number;
}

/** The last part of a time limit, in which a proof that has not ended gives way to easier ones. */
export const BOUNDS_SHARE = 0.2;

function* valueOrBounds(prover: Prover, state: GameState, budget: Budget, options: SolveOptions): Task<Value & Bounds> {
  const { time, nodes, onBounds } = options;
  if (time === undefined || nodes !== undefined) return yield* valuePosition(prover, state, budget, { onBounds });
  const found = yield* valuePosition(prover, state, budget.part(1 - BOUNDS_SHARE), { onBounds });
  const bounds = yield* prover.squeeze(state, found, found.value, budget, onBounds);
  return { ...valueWithin(bounds, found.value), ...bounds };
}

export function* solvePosition(prover: Prover, state: GameState, options: SolveOptions): Task<Solution> {
  const budget = new Budget(prover.kernel, options);
  const helperNodes = (): number => prover.team?.nodes ?? 0;
  const helpedBefore = helperNodes();
  const found = yield* valueOrBounds(prover, state, budget, options);
  const moves: Record<number, number> = {};
  let pv: number[] = [];
  if (found.exact && !state.gameOver) {
    const best = yield* prover.bestMove(state, found.value, budget);
    if (best !== undefined) moves[best] = found.value;
    for (const pit of options.moves ? state.legal.filter((pit) => pit !== best) : []) {
      const { value, exact } = yield* valueMove(prover, state, pit, budget, found.value);
      if (exact) moves[pit] = value;
    }
    pv = yield* prover.bestLine(state, found.value, lineBudget(budget, budget.nodes));
  }
  const nodes = budget.nodes + helperNodes() - helpedBefore;
  return { position: `${state}`, ...found, moves, pv, nodes, seconds: budget.seconds };
}
