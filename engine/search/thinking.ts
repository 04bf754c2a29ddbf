// How each level chooses its move.
import type { Book } from "../book.ts";
import type { Kernel } from "../kernel/kernel.ts";
import { Random } from "../random.ts";
import { type GameState, marginFor } from "../rules/game_state.ts";
import { Budget, type Limits, type Task } from "./budget.ts";
import { type Player, usesNet } from "./players.ts";
import type { Prover } from "./prover.ts";
import { Search } from "./search.ts";

/** The parts of an engine that a player or a solver works with. */
export interface Mind {
  kernel: Kernel;
  prover: Prover;
  book?: Book;
}

export interface Analysis {
  position: string;
  /** Null in a finished game. */
  best: number | null;
  /** The final margin in stones for the player to move. */
  value: number;
  /** True only for a proof. */
  exact: boolean;
  /** Sowings searched; for a proof, the length of its line. */
  depth: number;
  nodes: number;
  seconds: number;
  pv: number[];
}

export interface ThinkOptions extends Pick<Limits, "stop" | "slice"> {
  /** Chooses among equally good moves. */
  seed: number;
  /** Called after each depth of the search. */
  onDepth?: (analysis: Analysis) => void;
}

export type Choice = Pick<Analysis, "best" | "value" | "exact" | "depth" | "pv">;

/** A proof that fails leaves the search this share of the budget. */
const SEARCH_SHARE = 0.35;
const WATCHED_DEPTH = 8;
/** For turning a time limit into nodes, on the low side. */
const NODES_PER_MILLISECOND = 1000;

/** A small proof's nodes, at this many stones above the tablebase. Most take up to a hundred times more. */
const smallProofNodes = (height: number): number => 1.4 ** height;

/** A search to the depth at which it costs little beside a proof, and guesses the value well. */
export function* scout(
  { kernel }: Mind,
  search: Search,
  state: GameState,
  budget: Budget,
  most = 10,
  onDepth?: () => void,
): Task<void> {
  yield* search.deepen(budget, Math.min(Math.ceil((state.stonesInPlay - kernel.tableStones) / 3), most), onDepth);
}

/** Proofs are remembered from one request to the next, except under limits whose results must repeat. */
export function forRepeating(mind: Mind, { nodes, depth, time }: Pick<Player, "nodes" | "depth" | "time">): Mind {
  const limit = time === undefined ? nodes ?? (depth && 1) : undefined;
  return limit === undefined ? mind : { ...mind, prover: mind.prover.forNodeLimit(limit) };
}

function randomChoice(state: GameState, level: "random" | "greedy", seed: number): number {
  const random = new Random(seed);
  if (level === "random") return random.pick(state.legal);
  const leadAfter = (pit: number): number => {
    const next = state.after(pit);
    return marginFor(state, next, next.lead);
  };
  return random.shuffled(state.legal).reduce((best, pit) => leadAfter(pit) > leadAfter(best) ? pit : best);
}

/** Whether to spend anything on a proof. A depth limit alone allows only a look-up. */
function proofBudget({ kernel }: Mind, state: GameState, player: Player, budget: Budget): Budget {
  if (player.level === "perfect") return budget;
  const nodes = Math.min(budget.nodesLeft, budget.millisecondsLeft * NODES_PER_MILLISECOND);
  const withinReach = smallProofNodes(state.stonesInPlay - kernel.tableStones) * 10 <= nodes;
  return withinReach && (nodes < Infinity || !player.depth) ? budget.part(1 - SEARCH_SHARE) : budget.part(1, 0);
}

function* provenChoice(mind: Mind, state: GameState, guess: number, seed: number, budget: Budget): Task<Choice | null> {
  const { prover, book } = mind;
  const { low: value, high } = yield* prover.narrow(state, guess, budget, { book });
  if (value < high) return null;
  const preferred = new Random(seed).shuffled(state.legal);
  const best = yield* prover.bestMove(state, value, budget, { book, preferred });
  return best === undefined ? null : { best, value, exact: true, depth: 1, pv: [best] };
}

/** With `withLine` false, the line holds only the move, which saves time in a game. */
export function* think(
  mind: Mind,
  state: GameState,
  player: Player,
  options: ThinkOptions,
  withLine: boolean,
): Task<Analysis> {
  const { kernel } = mind;
  const { seed, stop, slice, onDepth } = options;
  const budget = new Budget(kernel, { nodes: player.nodes, time: player.time, stop, slice });
  const report = ({ best, value, exact, depth, pv }: Choice): Analysis => (
    { position: `${state}`, best, value, exact, depth, nodes: budget.nodes, seconds: budget.seconds, pv }
  );
  kernel.setRoot(state);
  if (state.gameOver) return report({ best: null, value: state.lead, exact: true, depth: 0, pv: [] });
  if (player.level === "random" || player.level === "greedy") {
    const best = randomChoice(state, player.level, seed);
    return report({ best, value: kernel.estimate(state, false), exact: false, depth: 0, pv: [best] });
  }

  const search = new Search(kernel, state, { net: usesNet(player), quiescence: player.quiescence, seed });
  const searched = (): Analysis => {
    const { best, value, exact, depth } = search;
    return report({ best, value, exact, depth, pv: withLine ? search.line : [best] });
  };
  const announce = onDepth && (() => onDepth(searched()));
  if (usesNet(player)) {
    const book = player.book ? mind.book : undefined;
    const forProof = proofBudget(mind, state, player, budget);
    // Whoever is watching sees the first depths even where the answer is known, since they cost next to nothing.
    if (onDepth && !player.nodes) {
      yield* search.deepen(budget.part(0.1), Math.min(player.depth ?? Infinity, WATCHED_DEPTH), announce);
    }
    yield* scout(mind, search, state, forProof, player.depth, announce);
    const choice = yield* provenChoice({ ...mind, book }, state, search.value, seed, forProof);
    if (choice) {
      const next = state.after(choice.best!);
      const value = marginFor(next, state, choice.value);
      const rest = withLine ? yield* mind.prover.bestLine(next, value, lineBudget(forProof, budget.nodes), book) : [];
      return report({ ...choice, depth: 1 + rest.length, pv: [choice.best!, ...rest] });
    }
  }
  yield* search.deepen(budget, player.depth, announce);
  return searched();
}

/** A line is mostly in the hash after its proof. Where it is not, it is cut short rather than proven anew. */
export function lineBudget(budget: Budget, proofNodes: number): Budget {
  return budget.part(1, 20_000 + proofNodes / 4);
}
