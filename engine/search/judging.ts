// What the engine makes of each move of a game. It works back from the last move, since each proof leaves in the
// hash much of the one before it, and proves until its nodes run out. Earlier moves get estimates.
import type { Kernel } from "../kernel/kernel.ts";
import { type Line, statesOf } from "../notation/game.ts";
import { rounded } from "../numbers.ts";
import { type GameState, marginFor } from "../rules/game_state.ts";
import { bestPlayFrom, plainestBestMove } from "./best_lines.ts";
import { Budget, type Limits, type Task } from "./budget.ts";
import type { Prover } from "./prover.ts";
import { Search } from "./search.ts";
import { estimated, moveValue, UNBOUNDED, type Value } from "./value.ts";
import { valueMove, valuePosition } from "./valuing.ts";

export const EFFORTS = ["quick", "default", "exact"] as const;
export type Effort = typeof EFFORTS[number];

/** `modest` is for the browser, and for games that are too large to prove. */
export type Allowance = Effort | "modest";

/** Nodes for a whole game's proofs, and for each estimate. */
export const NODES: Record<Allowance, { proofs: number; estimate: number; races?: true }> = {
  quick: { proofs: 120_000, estimate: 3000 },
  modest: { proofs: 1_800_000, estimate: 40_000 },
  default: { proofs: 30_000_000, estimate: 40_000, races: true },
  exact: { proofs: Infinity, estimate: 0, races: true },
};

/** With more stones in play at its start, a game would mostly use up the default's nodes, and still not be proven. */
const PROVABLE_STONES = 48;

const LINE_LENGTH = 8;
/** Of a game's nodes for proofs, what each line that explains a move may take besides. */
const LINE_SHARE = 1 / 4;

/** The value is the position's before the move, and it is `exact` only if the loss is proven too. */
export interface Judgement extends Value {
  /** The move that was played, wherever that is as good as any. */
  best: number;
  /** Best play from here, starting with `best`. */
  line: number[];
  /** Stones that the move gave up. */
  loss: number;
  /** For a move that is to be explained, best play after `best` and after the move itself. */
  lines?: { best: number[]; played: number[] };
}

export interface JudgeOptions extends Pick<Limits, "slice" | "stop"> {
  effort: Allowance;
  /** Whether a move that loses stones gets its `lines`. By default all do. */
  needsLines?: (state: GameState, judgement: Judgement) => boolean;
  /** Called for each move, from the last to the first, before any has its lines. */
  onMove?: (ply: number, judgement: Judgement) => void;
}

/** Compares all moves in one search. True losses come in twos, so an estimate below one stone is no loss. */
function* judgeBySearch(kernel: Kernel, state: GameState, pit: number, limits: Limits): Task<Judgement> {
  const budget = new Budget(kernel, limits);
  const search = new Search(kernel, state, { everyMove: true });
  yield* search.deepen(new Budget(kernel), 1);
  yield* search.deepen(budget);
  const best = state.legal.reduce((a, b) => search.marginOf(b) > search.marginOf(a) ? b : a);
  const { value, exact } = estimated(rounded(search.marginOf(best), 2));
  const loss = rounded(search.marginOf(best) - search.marginOf(pit), 2);
  const chosen = loss < 1 ? pit : best;
  const line = search.best === chosen ? search.line.slice(0, LINE_LENGTH) : [chosen];
  return { best: chosen, line, value, loss: loss < 1 ? 0 : loss, exact };
}

/** `later` is the value of the next position. Undefined if the budget ends first. */
function* judgeByProof(
  prover: Prover,
  state: GameState,
  pit: number,
  later: Value | undefined,
  budget: Budget,
): Task<Judgement | undefined> {
  const played = later?.exact
    ? moveValue(state, state.after(pit), later)
    : yield* valueMove(prover, state, pit, budget);
  if (!played.exact) return undefined;
  const within = { ...UNBOUNDED, low: played.value };
  const { value, exact } = state.legal.length === 1 ? played : yield* valuePosition(prover, state, budget, { within });
  if (!exact) return undefined;
  const best = value === played.value ? pit : yield* prover.bestMove(state, value, budget);
  if (best === undefined) return undefined;
  const line = yield* prover.bestLine(state, value, budget.part(1, 0), [best], LINE_LENGTH);
  return { best, line, value, loss: value - played.value, exact };
}

/** Which of equally good moves a proof meets first depends on the table and the hash, and the plainest does not. */
function* namePlainest(prover: Prover, state: GameState, judgement: Judgement, limits: Limits): Task<void> {
  const { value } = judgement, budget = new Budget(prover.kernel, limits);
  judgement.best = (yield* plainestBestMove(prover, state, value, budget)) ?? judgement.best;
  judgement.line = yield* prover.bestLine(state, value, budget.part(1, 0), [judgement.best], LINE_LENGTH);
}

function* addLines(prover: Prover, state: GameState, pit: number, judgement: Judgement, limits: Limits): Task<void> {
  const { best, value, loss, exact } = judgement;
  function lineAfter(pit: number, worth: number): Task<number[]> {
    const next = state.after(pit);
    return bestPlayFrom(prover, { state: next, value: marginFor(next, state, worth), exact, limits });
  }
  judgement.lines = { best: yield* lineAfter(best, value), played: yield* lineAfter(pit, value - loss) };
}

export function* judgeMoves(
  prover: Prover,
  game: Line,
  { effort, slice, stop, onMove, needsLines = () => true }: JudgeOptions,
): Task<Judgement[]> {
  const states = statesOf(game);
  const judgements: Judgement[] = [];
  const isTooLarge = effort === "default" && game.start.stonesInPlay > PROVABLE_STONES;
  const { proofs, estimate, races } = NODES[isTooLarge ? "modest" : effort];
  if (races) prover = prover.racing();
  const budget = new Budget(prover.kernel, { nodes: proofs, slice, stop });
  for (let ply = game.moves.length - 1; ply >= 0; ply--) {
    const state = states[ply];
    const pit = game.moves[ply];
    judgements[ply] = (yield* judgeByProof(prover, state, pit, judgements[ply + 1], budget)) ??
      (yield* judgeBySearch(prover.kernel, state, pit, { nodes: estimate, slice, stop }));
    onMove?.(ply, judgements[ply]);
    yield;
  }

  // Only now, so that these proofs take no nodes and no room in the hash from those above.
  const limitsFor = ({ exact }: Judgement): Limits => ({ nodes: exact ? proofs * LINE_SHARE : estimate, slice, stop });
  for (const [ply, judgement] of judgements.entries()) {
    if (judgement.loss === 0) continue;
    const state = states[ply], limits = limitsFor(judgement);
    if (judgement.exact) yield* namePlainest(prover, state, judgement, limits);
    if (needsLines(state, judgement)) yield* addLines(prover, state, game.moves[ply], judgement, limits);
  }
  return judgements;
}
