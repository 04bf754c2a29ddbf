// What the engine makes of each move of a game. It works back from the last move, since each proof leaves in the
// hash much of the one before it, and proves until its nodes run out. Earlier moves get estimates.
import type { Kernel } from "../kernel/kernel.ts";
import { type Line, statesOf } from "../notation/game.ts";
import { rounded } from "../numbers.ts";
import { type GameState, marginFor } from "../rules/game_state.ts";
import { type BookExits, linesOf, plainestBestMove } from "./best_lines.ts";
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
  /** For a move that loses stones, best play after `best` and after the move itself. */
  lines?: { best: number[]; played: number[] };
}

export interface JudgeOptions extends Pick<Limits, "slice" | "stop"> {
  effort: Allowance;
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

export function* judgeMoves(
  prover: Prover,
  game: Line,
  { effort, slice, stop, onMove }: JudgeOptions,
  exits: BookExits,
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
  const lossy = [...judgements.keys()].filter((ply) => judgements[ply].loss > 0);
  const lineLimits = { nodes: proofs * LINE_SHARE, slice, stop };
  for (const ply of lossy.filter((ply) => judgements[ply].exact)) {
    // Which of equally good moves a proof meets first depends on the table and the hash.
    const plainest = yield* plainestBestMove(
      prover,
      states[ply],
      judgements[ply].value,
      new Budget(prover.kernel, lineLimits),
    );
    judgements[ply].best = plainest ?? judgements[ply].best;
  }
  const starts = lossy.flatMap((ply) => {
    const { best, value, loss, exact } = judgements[ply];
    const limits = exact ? lineLimits : { nodes: estimate, slice, stop };
    return [[best, value], [game.moves[ply], value - loss]].map(([pit, worth]) => {
      const state = states[ply].after(pit);
      return { state, value: marginFor(state, states[ply], worth), exact, limits };
    });
  });
  const lines = yield* linesOf(prover, starts, exits);
  lossy.forEach((ply, index) => {
    const judgement = judgements[ply];
    const [best, played] = lines.slice(2 * index);
    judgement.lines = { best, played };
    if (judgement.line[0] !== judgement.best) judgement.line = [judgement.best, ...best].slice(0, LINE_LENGTH);
  });
  return judgements;
}
