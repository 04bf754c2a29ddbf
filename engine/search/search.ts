// The playing search: the kernel's iterative deepening, in terms of states, pits and stones.
import { InputError } from "../errors.ts";
import { type KernelExports, MAX_DEPTH, NO_PIT, STONE } from "../kernel/exports.ts";
import type { Kernel } from "../kernel/kernel.ts";
import type { GameState } from "../rules/game_state.ts";
import { firstPitOf } from "../rules/sowing.ts";
import type { Budget, Task } from "./budget.ts";
import { exactly, UNBOUNDED, type Value, valueWithin } from "./value.ts";

interface SearchStyle {
  /** Use the net and the tablebase, in place of the hand-written evaluation. */
  net?: boolean;
  quiescence?: boolean;
  /** Score every move of the root, and not only the best. */
  everyMove?: boolean;
  seed?: number;
}

/** One search of an unfinished position. A kernel holds one at a time, though proofs may run in between. */
export class Search {
  readonly #number: number;

  constructor(private readonly kernel: Kernel, readonly state: GameState, style: SearchStyle = {}) {
    const { net = true, quiescence = false, everyMove = false, seed = 0 } = style;
    kernel.setRoot(state);
    kernel.exports.beginSearch(state.lead, net, quiescence, everyMove, seed);
    this.#number = ++kernel.searchesBegun;
  }

  /** Once a later search has begun, all that the kernel would tell us is about that one's position. */
  get #exports(): KernelExports {
    if (this.kernel.searchesBegun === this.#number) return this.kernel.exports;
    throw new InputError(
      `the analysis of ${this.state} cannot go on, since the engine took another request while it was paused: ` +
        "finish one before the next, or open an engine for each",
    );
  }

  /** The deepest finished iteration. */
  get depth(): number {
    return this.#exports.searchDepth.value;
  }

  /** An iteration that used no estimate is a proof. */
  get result(): Value {
    const margin = this.#exports.bestMargin() / STONE;
    return valueWithin(this.#exports.searchProven.value ? exactly(margin) : UNBOUNDED, margin);
  }

  get best(): number {
    return firstPitOf(this.state.player) + this.#exports.bestLinePit(0);
  }

  get line(): number[] {
    const line: number[] = [];
    for (let state = this.state, pit; (pit = this.#exports.bestLinePit(line.length)) !== NO_PIT;) {
      line.push(firstPitOf(state.player) + pit);
      state = state.after(line.at(-1)!);
    }
    return line;
  }

  /** A move's final margin, when every move is scored and `depth` is at least 1. */
  marginOf(pit: number): number {
    return this.#exports.pitMargin(pit - firstPitOf(this.state.player)) / STONE;
  }

  /** Goes on until this depth, a proof, or the end of the budget. */
  *deepen(budget: Budget, depth = MAX_DEPTH, onDepth?: () => void): Task<void> {
    const iterate = (): true | undefined => {
      this.kernel.setRoot(this.state);
      return this.#exports.deepen() ? true : undefined;
    };
    while (this.depth < depth && !this.result.exact && (yield* budget.attempt(iterate))) onDepth?.();
  }
}
