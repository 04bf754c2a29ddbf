// A dataset's label for a position. It needs no best line, and so takes less work than a `Solution`.
import type { GameState } from "../rules/game_state.ts";
import { pitsOf } from "../rules/sowing.ts";
import { plainestBestMove } from "./best_lines.ts";
import { Budget, type Limits, type Task } from "./budget.ts";
import type { Prover } from "./prover.ts";
import { estimated, type Value } from "./value.ts";
import { valueMove, valuePosition } from "./valuing.ts";

/** Proven values for the mover, from their pit 1 to their pit 6, and null where a pit is empty. */
export type PitValues = (number | null)[];

/** A label that was asked for `moves` is `exact`, and has them, only if all of them are proven. */
export interface Label extends Value {
  moves?: PitValues;
  /** A best move, if one was asked for and the position is proven. */
  best?: number;
}

export interface LabelLimits extends Pick<Limits, "time" | "nodes" | "stop"> {
  moves?: boolean;
  /** Asks for one best move, which takes less work than the values of all. */
  best?: boolean;
}

export function* labelPosition(prover: Prover, state: GameState, limits: LabelLimits): Task<Label> {
  const budget = new Budget(prover.kernel, limits);
  // Where the nodes run out, the estimate comes from a search with as many nodes again.
  const thenSearch = limits.nodes === undefined ? undefined : { nodes: limits.nodes };
  const { value, exact } = yield* valuePosition(prover, state, budget, { thenSearch });
  if (limits.best && exact && !state.gameOver) {
    return { value, exact, best: yield* plainestBestMove(prover, state, value, budget) };
  }
  if (!limits.moves || !exact) return { value, exact };
  const moves: PitValues = [];
  for (const pit of pitsOf(state.player)) {
    const move = state.pits[pit] > 0 ? yield* valueMove(prover, state, pit, budget, value) : undefined;
    if (move && !move.exact) return estimated(value);
    moves.push(move?.value ?? null);
  }
  return { value, exact, moves };
}
