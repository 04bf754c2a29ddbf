// Exact values: of a position, of each of its moves, and the line that they lead to.
import { type GameState, marginFor } from "../rules/game_state.ts";
import { Budget, type Limits, type Task } from "./budget.ts";
import { type Bounds, STEP } from "./prover.ts";
import { Search } from "./search.ts";
import { lineBudget, type Mind, scout } from "./thinking.ts";

export interface SolveOptions extends Limits {
  /** Prove every move's value too. */
  moves?: boolean;
  /** Set false to prove afresh what the book already knows. */
  book?: boolean;
  /** Called whenever the position's bounds move. */
  onBounds?: (bounds: Bounds) => void;
}

export interface Solution extends Bounds {
  position: string;
  /** The final margin in stones for the player to move. Unless `exact`, it is an estimate between the bounds. */
  value: number;
  exact: boolean;
  /** Proven values by pit: of every move if they were asked for and time allowed, and otherwise of the best. */
  moves: Record<number, number>;
  /** Proven best play. It stops early where going on would take another long proof. */
  pv: number[];
  nodes: number;
  seconds: number;
}

/** Bounds on a position's value, and a guess between them. */
export function* proveValue(
  mind: Mind,
  state: GameState,
  budget: Budget,
  options: { within?: Bounds; onBounds?: (bounds: Bounds) => void } = {},
): Task<Bounds & { guess: number }> {
  const known = mind.prover.known(state, mind.book);
  if (known.low === known.high) return { ...known, guess: known.low };
  const search = new Search(mind.kernel, state, { net: true, quiescence: false, seed: 0 });
  yield* scout(mind, search, state, budget);
  const guess = search.value;
  const { low, high } = yield* mind.prover.narrow(state, guess, budget, { ...options, book: mind.book });
  return { low, high, guess: Math.min(Math.max(guess, low), high) };
}

/** A move's exact value, given that of the position, or undefined if the budget ends first. */
function* proveMove(
  mind: Mind,
  state: GameState,
  pit: number,
  best: number,
  budget: Budget,
): Task<number | undefined> {
  const next = state.after(pit);
  const within = next.player === state.player ? { low: -Infinity, high: best } : { low: 0 - best, high: Infinity };
  const { low, high } = yield* proveValue(mind, next, budget, { within });
  return high - low < STEP ? marginFor(state, next, low) : undefined;
}

export function* solve(whole: Mind, state: GameState, options: SolveOptions): Task<Solution> {
  const mind = options.book === false ? { ...whole, book: undefined } : whole;
  const budget = new Budget(mind.kernel, options);
  const helpedBefore = mind.prover.helperNodes;
  const { low, high, guess: value } = yield* proveValue(mind, state, budget, options);
  const exact = low === high;
  const moves: Record<number, number> = {};
  let pv: number[] = [];
  if (exact && !state.gameOver) {
    const best = yield* mind.prover.bestMove(state, value, budget, { book: mind.book });
    if (best !== undefined) moves[best] = value;
    for (const pit of options.moves ? state.legal : []) {
      const worth = moves[pit] ?? (yield* proveMove(mind, state, pit, value, budget));
      if (worth !== undefined) moves[pit] = worth;
    }
    pv = yield* mind.prover.bestLine(state, value, lineBudget(budget, budget.nodes), mind.book);
  }
  const nodes = budget.nodes + mind.prover.helperNodes - helpedBefore;
  return { position: `${state}`, value, exact, low, high, moves, pv, nodes, seconds: budget.seconds };
}
