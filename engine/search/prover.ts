// Proofs: yes-or-no questions to the kernel's solver, narrowed down to bounds, best moves and lines.
// Values here are final margins for the player to move.
import { NO_PIT, UNKNOWN } from "../kernel/exports.ts";
import type { Kernel } from "../kernel/kernel.ts";
import type { Team } from "../kernel/team.ts";
import { clamp } from "../numbers.ts";
import { type GameState, marginFor } from "../rules/game_state.ts";
import { firstPitOf } from "../rules/sowing.ts";
import type { Book } from "./book.ts";
import type { Budget, Task } from "./budget.ts";
import type { ProofHash } from "./proof_hash.ts";
import { type Bounds, boundsByStones, exactly, moveValue, STEP, UNBOUNDED, valueWithin } from "./value.ts";

/** Proofs this many stones above the tablebase are worth waking other threads for, unless nodes are limited. */
const TEAM_HEIGHT = 8;

type OnBounds = (bounds: Bounds) => void;

/** The net that makes a race shortest for a position with so many stones in play, if it is not the usual one. */
export type ProofNets = (stones: number) => Uint8Array | undefined;

export interface ProverParts {
  book?: Book;
  team?: Team;
  races?: boolean;
  proofNets?: ProofNets;
}

export class Prover {
  book?: Book;
  readonly team?: Team;

  constructor(readonly kernel: Kernel, readonly hash: ProofHash, private readonly parts: ProverParts = {}) {
    this.book = parts.book;
    this.team = parts.team;
  }

  /** The same prover, but for these parts. */
  with(parts: ProverParts): Prover {
    return new Prover(this.kernel, this.hash, { ...this.parts, book: this.book, ...parts });
  }

  /** A prover that saves time by work which nodes do not count. So a limit on them is no measure of its effort. */
  racing(): Prover {
    return this.with({ races: true });
  }

  /** A prover whose results within so many nodes depend on no earlier request and no other thread. */
  isolated(nodes: number): Prover {
    return new Prover(this.kernel, this.hash.partFor(nodes), { book: this.book });
  }

  /** What is known with no search: from the tablebase, the book, or the stones still in play. */
  known(state: GameState): Bounds {
    const value = this.kernel.tableValue(state) ?? this.book?.provenValue(state);
    return value === undefined ? boundsByStones(state) : exactly(value);
  }

  /** A proven bound on the target's side: a lower bound of at least the target, or an upper bound below it. */
  *#bound(state: GameState, target: number, budget: Budget): Task<number | undefined> {
    const { low, high } = this.known(state);
    const { kernel } = this;
    if (low >= target) return low;
    if (high < target) return high;
    const shares = budget.nodesLeft === Infinity && state.stonesInPlay - kernel.tableStones >= TEAM_HEIGHT;
    const solver = (shares ? this.team : undefined) ?? kernel.exports;
    const { races = false, proofNets } = this.parts;
    const net = races ? proofNets?.(state.stonesInPlay) : undefined;
    return yield* budget.attempt(() => {
      this.hash.use();
      kernel.setRoot(state);
      const gain = kernel.withNet(net, () => solver.reaches(target - state.lead, races));
      return gain === UNKNOWN ? undefined : state.lead + gain;
    });
  }

  /** Closes in on the value, starting at a guess, for as long as the budget lasts. `within` is already proven. */
  *narrow(
    state: GameState,
    guess: number,
    budget: Budget,
    { within = UNBOUNDED, onBounds }: { within?: Bounds; onBounds?: OnBounds },
  ): Task<Bounds> {
    const known = this.known(state);
    let low = Math.max(known.low, within.low);
    let high = Math.min(known.high, within.high);
    guess = low + STEP * Math.round((guess - low) / STEP);
    while (low < high) {
      const target = clamp(guess, low + STEP, high);
      const bound = yield* this.#bound(state, target, budget);
      if (bound === undefined) break;
      if (bound >= target) guess = low = bound;
      else guess = high = bound;
      onBounds?.({ low, high });
    }
    return { low, high };
  }

  /**
   * Moves each bound a third of the way to the guess, in turn, until the budget ends. It is the slow way to a value, but
   * a target far from the value is soon settled, so even a short while leaves bounds to show.
   */
  *squeeze(state: GameState, from: Bounds, guess: number, budget: Budget, onBounds?: OnBounds): Task<Bounds> {
    let { low, high } = from;
    for (let raises = true; low < high && !budget.isSpent; raises = !raises) {
      const room = raises ? Math.min(guess, high) - low : high - Math.max(guess, low);
      if (room <= 0) continue;
      const stride = STEP * Math.ceil(room / 3 / STEP);
      const target = raises ? low + stride : high - stride + STEP;
      // One side may be far harder than the other, and must not take all the time.
      const bound = yield* this.#bound(state, target, budget.part(1 / 4));
      if (bound === undefined) continue;
      if (bound >= target) low = bound;
      else high = bound;
      onBounds?.({ low, high });
    }
    return { low, high };
  }

  /** Whether a move is worth at least a value. Undefined if the budget ends first. */
  *achieves(state: GameState, pit: number, value: number, budget: Budget): Task<boolean | undefined> {
    const next = state.after(pit);
    const target = next.player === state.player ? value : STEP - value;
    const bound = yield* this.#bound(next, target, budget);
    return bound === undefined ? undefined : marginFor(state, next, bound) >= value;
  }

  /** A move that holds the position's proven value: the first of `preferred` that can be shown to, or else any. */
  *bestMove(state: GameState, value: number, budget: Budget, preferred?: number[]): Task<number | undefined> {
    const pits = preferred ?? state.legal;
    if (pits.length === 1) return pits[0];
    const listed = pits.find((pit) => {
      const next = state.after(pit);
      const known = moveValue(state, next, valueWithin(this.known(next)));
      return known.exact && known.value === value;
    });
    // Where the book or the table has a best move, looking for its equals is not worth a proof.
    if (listed !== undefined) return listed;
    if (value === boundsByStones(state).low) return pits[0];

    // The book has values but no moves, so it is the kernel that must prove this one.
    if ((yield* this.with({ book: undefined }).#bound(state, value, budget)) === undefined) return undefined;
    const provingPit = this.kernel.exports.provingPit.value;
    const proven = provingPit === NO_PIT ? undefined : firstPitOf(state.player) + provingPit;
    if (proven !== undefined && !preferred) return proven;
    for (const pit of pits) {
      if (pit === proven || (yield* this.achieves(state, pit, value, budget))) return pit;
    }
  }

  /** Best play after some moves that hold a position's proven value, to the end of the game or of the budget. */
  *bestLine(state: GameState, value: number, budget: Budget, first: number[] = [], longest = Infinity): Task<number[]> {
    const line = [...first];
    let reached = state.after(...first);
    while (!reached.gameOver && line.length < longest) {
      const pit = yield* this.bestMove(reached, marginFor(reached, state, value), budget);
      if (pit === undefined) break;
      line.push(pit);
      reached = reached.after(pit);
    }
    return line;
  }
}

/** A line is mostly in the hash after its proof. Where it is not, it is cut short rather than proven anew. */
export const lineBudget = (budget: Budget, proofNodes: number): Budget => budget.part(1, 20_000 + proofNodes / 4);
