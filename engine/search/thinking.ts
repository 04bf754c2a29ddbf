// How each level chooses its move.
import type { Kernel } from "../kernel/kernel.ts";
import { Random } from "../random.ts";
import { type GameState, marginFor } from "../rules/game_state.ts";
import { Budget, type Limits, type Task } from "./budget.ts";
import { type Player, usesNet } from "./players.ts";
import { lineBudget, type Prover } from "./prover.ts";
import type { Repertoire } from "./repertoire.ts";
import { Search } from "./search.ts";
import { boundsByStones, estimated, type Value, valueWithin } from "./value.ts";
import { proveOrEstimate } from "./valuing.ts";

export interface Analysis extends Value {
  position: string;
  /** Null in a finished game. */
  best: number | null;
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
  /** Without it, the line holds only the move, which saves time in a game. */
  withLine?: boolean;
  repertoire?: Repertoire;
}

/** A proof that fails leaves the search this share of the budget. */
const SEARCH_SHARE = 0.35;
const WATCHED_DEPTH = 8;
/** For turning a time limit into nodes, on the low side. */
export const NODES_PER_MILLISECOND = 1000;

/** A small proof's nodes, at this many stones above the tablebase. Most take up to a hundred times more. */
const smallProofNodes = (height: number): number => 1.4 ** height;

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
function proofBudget(kernel: Kernel, state: GameState, player: Player, budget: Budget): Budget {
  if (player.level === "perfect") return budget;
  const nodes = Math.min(budget.nodesLeft, budget.millisecondsLeft * NODES_PER_MILLISECOND);
  const withinReach = smallProofNodes(state.stonesInPlay - kernel.tableStones) * 10 <= nodes;
  return withinReach && (nodes < Infinity || !player.depth) ? budget.part(1 - SEARCH_SHARE) : budget.part(1, 0);
}

export function* think(prover: Prover, state: GameState, player: Player, options: ThinkOptions): Task<Analysis> {
  const { kernel } = prover;
  const { seed, stop, slice, onDepth, withLine } = options;
  const budget = new Budget(kernel, { nodes: player.nodes, time: player.time, stop, slice });
  const report = ({ value, exact }: Value, pv: number[], depth: number): Analysis => {
    const { nodes, seconds } = budget;
    return { position: `${state}`, best: pv[0] ?? null, value, exact, depth, nodes, seconds, pv };
  };
  if (state.gameOver) return report(valueWithin(boundsByStones(state)), [], 0);
  // Nothing vouches for a move from a file, so it comes with no proof.
  const learnt = options.repertoire?.moveIn(state);
  if (learnt !== undefined) return report(estimated(kernel.estimate(state, usesNet(player))), [learnt], 0);
  if (player.level === "random" || player.level === "greedy") {
    return report(estimated(kernel.estimate(state, false)), [randomChoice(state, player.level, seed)], 0);
  }

  const search = new Search(kernel, state, { net: usesNet(player), quiescence: player.quiescence, seed });
  const searched = (): Analysis => report(search.result, withLine ? search.line : [search.best], search.depth);
  const announce = onDepth && (() => onDepth(searched()));
  if (usesNet(player)) {
    const forProof = proofBudget(kernel, state, player, budget);
    // Whoever is watching sees the first depths even where the answer is known, since they cost next to nothing.
    if (onDepth && !player.nodes) {
      yield* search.deepen(budget.part(0.1), Math.min(player.depth ?? Infinity, WATCHED_DEPTH), announce);
    }
    const found = yield* proveOrEstimate(prover, search, forProof, { depth: player.depth, onDepth: announce });
    const preferred = new Random(seed).shuffled(state.legal);
    const best = found.exact ? yield* prover.bestMove(state, found.value, forProof, preferred) : undefined;
    if (best !== undefined) {
      const longest = withLine ? Infinity : 1;
      const pv = yield* prover.bestLine(state, found.value, lineBudget(forProof, budget.nodes), [best], longest);
      return report(found, pv, pv.length);
    }
  }
  yield* search.deepen(budget, player.depth, announce);
  return searched();
}
