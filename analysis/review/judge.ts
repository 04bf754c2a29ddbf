// What the engine makes of each move of a game. It works back from the last move, since each proof leaves in the
// hash much of the one before it, and proves until its nodes run out. Earlier moves get estimates.
import { type Game, statesOf } from "../../engine/notation/game.ts";
import { type GameState, marginFor } from "../../engine/rules/game_state.ts";
import { Budget, type Limits, type Task } from "../../engine/search/budget.ts";
import { Search } from "../../engine/search/search.ts";
import { proveValue } from "../../engine/search/solving.ts";
import type { Mind } from "../../engine/search/thinking.ts";

export const EFFORTS = ["quick", "default", "exact"] as const;
export type Effort = typeof EFFORTS[number];

/** Nodes for a whole game's proofs, and for each estimate. */
export const NODES: Record<Effort, { proofs: number; estimate: number }> = {
  quick: { proofs: 120_000, estimate: 3000 },
  default: { proofs: 1_800_000, estimate: 40_000 },
  exact: { proofs: Infinity, estimate: 0 },
};

const LINE_LENGTH = 8;

export interface Judgement {
  /** The move that was played, wherever that is as good as any. */
  best: number;
  /** Best play from here, starting with `best`. */
  line: number[];
  /** The mover's final margin before the move. */
  value: number;
  /** Stones that the move gave up. */
  loss: number;
  /** Whether value and loss are both proven. */
  exact: boolean;
}

export interface JudgeOptions extends Pick<Limits, "slice" | "stop"> {
  effort: Effort;
  /** Called with the number of moves that have been judged. */
  onMove?: (judged: number) => void;
}

const hundredths = (x: number): number => Math.round(x * 100) / 100 + 0;

/** Compares all moves in one search. True losses come in twos, so an estimate below one stone is no loss. */
function* estimate(mind: Mind, state: GameState, pit: number, budget: Budget): Task<Judgement> {
  const search = new Search(mind.kernel, state, { net: true, quiescence: false, everyMove: true, seed: 0 });
  yield* search.deepen(new Budget(mind.kernel), 1);
  yield* search.deepen(budget);
  const best = state.legal.reduce((a, b) => search.valueOf(b) > search.valueOf(a) ? b : a);
  const value = hundredths(search.valueOf(best));
  const loss = hundredths(search.valueOf(best) - search.valueOf(pit));
  const chosen = loss < 1 ? pit : best;
  const line = search.best === chosen ? search.line.slice(0, LINE_LENGTH) : [chosen];
  return { best: chosen, line, value, loss: loss < 1 ? 0 : loss, exact: false };
}

function* provenValue(mind: Mind, state: GameState, budget: Budget, atLeast = -Infinity): Task<number | undefined> {
  const { low, high } = yield* proveValue(mind, state, budget, { within: { low: atLeast, high: Infinity } });
  return low === high ? low : undefined;
}

/** `played` is the proven value of the move that was played. */
function* prove(
  mind: Mind,
  state: GameState,
  pit: number,
  played: number,
  budget: Budget,
): Task<Judgement | undefined> {
  const { prover, book } = mind;
  const value = state.legal.length === 1 ? played : yield* provenValue(mind, state, budget, played);
  if (value === undefined) return undefined;
  const best = value === played ? pit : yield* prover.bestMove(state, value, budget, { book });
  if (best === undefined) return undefined;
  const next = state.after(best);
  const rest = yield* prover.bestLine(next, marginFor(next, state, value), budget.part(1, 0), book, LINE_LENGTH - 1);
  return { best, line: [best, ...rest], value, loss: value - played, exact: true };
}

export function* judgeMoves(mind: Mind, game: Pick<Game, "start" | "moves">, options: JudgeOptions): Task<Judgement[]> {
  const states = statesOf(game);
  const judgements: Judgement[] = [];
  const { slice, stop } = options;
  const nodes = NODES[options.effort];
  const proofs = new Budget(mind.kernel, { nodes: nodes.proofs, slice, stop });
  for (let ply = game.moves.length - 1; ply >= 0; ply--) {
    const state = states[ply];
    const next = states[ply + 1];
    const pit = game.moves[ply];
    const later = judgements[ply + 1];
    const after = later?.exact ? later.value : yield* provenValue(mind, next, proofs);
    const proven = after === undefined
      ? undefined
      : yield* prove(mind, state, pit, marginFor(state, next, after), proofs);
    judgements[ply] = proven ??
      (yield* estimate(mind, state, pit, new Budget(mind.kernel, { nodes: nodes.estimate, slice, stop })));
    options.onMove?.(game.moves.length - ply);
    yield;
  }
  return judgements;
}
