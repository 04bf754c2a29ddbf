// The one way to a value: prove it, or else estimate it.
import { type GameState, marginFor } from "../rules/game_state.ts";
import { Budget, type Limits, type Task } from "./budget.ts";
import type { Prover } from "./prover.ts";
import { Search } from "./search.ts";
import { type Bounds, moveValue, UNBOUNDED, type Value, valueWithin } from "./value.ts";

interface ValueOptions {
  /** What is proven already. */
  within?: Bounds;
  onBounds?: (bounds: Bounds) => void;
  /** The deepest that the first guess may search. */
  depth?: number;
  onDepth?: () => void;
  /** Where the proof fails, a new search within these limits replaces the first guess. */
  thenSearch?: Limits;
}

/** A first guess searches one sowing deeper for so many stones above the tablebase: little beside the proof. */
const STONES_PER_DEPTH = 3;
const DEEPEST_GUESS = 10;

/** The search guesses the value, and the prover closes in from there. If the budget ends first, the guess stands. */
export function* proveOrEstimate(
  prover: Prover,
  search: Search,
  budget: Budget,
  options: ValueOptions,
): Task<Value & Bounds> {
  const { kernel } = prover;
  const { state } = search;
  const { depth = DEEPEST_GUESS, onDepth, thenSearch } = options;
  const height = state.stonesInPlay - kernel.tableStones;
  yield* search.deepen(budget, Math.min(Math.ceil(height / STONES_PER_DEPTH), depth), onDepth);
  let guess = search.result.value;
  const bounds = yield* prover.narrow(state, guess, budget, options);
  if (thenSearch && bounds.low < bounds.high) {
    const longer = new Search(kernel, state);
    yield* longer.deepen(new Budget(kernel, thenSearch));
    guess = longer.result.value;
  }
  return { ...valueWithin(bounds, guess), ...bounds };
}

export function* valuePosition(
  prover: Prover,
  state: GameState,
  budget: Budget,
  options: ValueOptions = {},
): Task<Value & Bounds> {
  const known = prover.known(state);
  if (known.low === known.high) return { ...valueWithin(known), ...known };
  return yield* proveOrEstimate(prover, new Search(prover.kernel, state), budget, options);
}

/** `best` is the position's own proven value, which no move can exceed. */
export function* valueMove(
  prover: Prover,
  state: GameState,
  pit: number,
  budget: Budget,
  best = Infinity,
): Task<Value> {
  const next = state.after(pit);
  const limit = marginFor(next, state, best);
  const within = next.player === state.player ? { ...UNBOUNDED, high: limit } : { ...UNBOUNDED, low: limit };
  return moveValue(state, next, yield* valuePosition(prover, next, budget, { within }));
}
