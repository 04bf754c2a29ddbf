// Proofs: yes-or-no questions to the kernel's solver, narrowed down to values, best moves and lines.
// Values here are final margins for the player to move.
import type { Book } from "../book.ts";
import { NO_PIT, UNKNOWN } from "../kernel/exports.ts";
import type { Kernel } from "../kernel/kernel.ts";
import { MIB, type Region } from "../kernel/memory_map.ts";
import type { Team } from "../kernel/team.ts";
import { type GameState, marginFor } from "../rules/game_state.ts";
import { firstPitOf } from "../rules/sowing.ts";
import type { Budget, Task } from "./budget.ts";

/** Proven limits on a value. They meet when it is exact. */
export interface Bounds {
  low: number;
  high: number;
}

/** Values move in steps of two, since every stone in play ends up with one side or the other. */
export const STEP = 2;

/** Proofs this many stones above the tablebase are worth waking other threads for, unless nodes are limited. */
const TEAM_HEIGHT = 8;

export class Prover {
  #used = true;

  constructor(private readonly kernel: Kernel, private readonly hash: Region, private readonly team?: Team) {}

  /** Empties the hash, so that what follows does not depend on what came before. */
  forget(): void {
    if (this.#used) this.kernel.bytesOf(this.hash).fill(0);
    this.#used = false;
  }

  /** A prover with an empty hash whose size follows from the node limit alone, so that its results repeat. */
  forNodeLimit(nodes: number): Prover {
    const bytes = Math.min(this.hash.bytes, 8 * MIB, 32 * Math.ceil(nodes));
    const prover = new Prover(this.kernel, { address: this.hash.address, bytes: Math.max(bytes, 32) });
    prover.forget();
    this.#used = true;
    return prover;
  }

  get helperNodes(): number {
    return this.team?.nodes ?? 0;
  }

  /** What is known with no search: from the book, the tablebase, or the stones still in play. */
  known(state: GameState, book?: Book): Bounds {
    const { lead, stonesInPlay } = state;
    let value = book?.provenValue(state);
    if (stonesInPlay <= this.kernel.tableStones) {
      this.kernel.setRoot(state);
      value = lead + this.kernel.exports.reaches(0);
    }
    return value === undefined ? { low: lead - stonesInPlay, high: lead + stonesInPlay } : { low: value, high: value };
  }

  /** A proven bound on the target's side: a lower bound of at least the target, or an upper bound below it. */
  *#bound(state: GameState, target: number, budget: Budget, book?: Book): Task<number | undefined> {
    const { low, high } = this.known(state, book);
    const { kernel } = this;
    if (low >= target) return low;
    if (high < target) return high;
    const shares = budget.nodesLeft === Infinity && state.stonesInPlay - kernel.tableStones >= TEAM_HEIGHT;
    const solver = (shares ? this.team : undefined) ?? kernel.exports;
    this.#used = true;
    return yield* budget.attempt(() => {
      kernel.exports.useProofHash(this.hash.address, this.hash.bytes);
      kernel.setRoot(state);
      const gain = solver.reaches(target - state.lead);
      return gain === UNKNOWN ? undefined : state.lead + gain;
    });
  }

  /** Closes in on the value, starting at a guess, for as long as the budget lasts. */
  *narrow(
    state: GameState,
    guess: number,
    budget: Budget,
    options: { book?: Book; within?: Bounds; onBounds?: (bounds: Bounds) => void } = {},
  ): Task<Bounds> {
    let { low, high } = this.known(state, options.book);
    low = Math.max(low, options.within?.low ?? low);
    high = Math.min(high, options.within?.high ?? high);
    guess = low + STEP * Math.round((guess - low) / STEP);
    while (low < high) {
      const target = Math.min(Math.max(guess, low + STEP), high);
      const bound = yield* this.#bound(state, target, budget);
      if (bound === undefined) break;
      if (bound >= target) guess = low = bound;
      else guess = high = bound;
      options.onBounds?.({ low, high });
    }
    return { low, high };
  }

  /** Whether a move is worth at least a value, or undefined if the budget ends first. */
  *achieves(state: GameState, pit: number, value: number, budget: Budget, book?: Book): Task<boolean | undefined> {
    const next = state.after(pit);
    const target = next.player === state.player ? value : STEP - value;
    const bound = yield* this.#bound(next, target, budget, book);
    return bound === undefined ? undefined : marginFor(state, next, bound) >= value;
  }

  /** A move that holds the position's proven value: the first of `preferred` that can be shown to, or else any. */
  *bestMove(
    state: GameState,
    value: number,
    budget: Budget,
    options: { book?: Book; preferred?: number[] } = {},
  ): Task<number | undefined> {
    const { book, preferred } = options;
    const pits = preferred ?? state.legal;
    if (pits.length === 1) return pits[0];
    const listed = pits.find((pit) => {
      const next = state.after(pit);
      const { low, high } = this.known(next, book);
      return low === high && marginFor(state, next, low) === value;
    });
    // Where the book or the table has a best move, looking for its equals is not worth a proof.
    if (listed !== undefined) return listed;
    if (value === state.lead - state.stonesInPlay) return pits[0];

    const { low, high } = this.known(state);
    if (low < high && (yield* this.#bound(state, value, budget)) === undefined) return undefined;
    const provingPit = this.kernel.exports.provingPit.value;
    const proven = provingPit === NO_PIT ? undefined : firstPitOf(state.player) + provingPit;
    if (proven !== undefined && !preferred) return proven;
    for (const pit of pits) {
      if (pit === proven || (yield* this.achieves(state, pit, value, budget, book))) return pit;
    }
  }

  /** Best play from a position of proven value, to the end of the game or of the budget. */
  *bestLine(state: GameState, value: number, budget: Budget, book?: Book, longest = Infinity): Task<number[]> {
    const line: number[] = [];
    while (!state.gameOver && line.length < longest) {
      const pit = yield* this.bestMove(state, value, budget, { book });
      if (pit === undefined) break;
      const next = state.after(pit);
      line.push(pit);
      [state, value] = [next, marginFor(next, state, value)];
    }
    return line;
  }
}
