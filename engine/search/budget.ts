import type { Kernel } from "../kernel/kernel.ts";

/** Work that pauses after each slice of nodes, so that a thread with nothing else to interrupt it can stop. */
export type Task<T> = Generator<void, T, void>;

/** Runs a task to its end. */
export function finish<T>(task: Task<T>): T {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

export interface Limits {
  /** Nodes on this thread. Results under a node limit repeat exactly. */
  nodes?: number;
  /** Milliseconds. */
  time?: number;
  /** Asked about once a millisecond or oftener; work ends when it returns true. */
  stop?: () => boolean;
  /** Nodes between a task's pauses. */
  slice?: number;
}

/** Slices resume through the hash, so each must be long enough to finish some subtree. */
const SMALLEST_SLICE = 2000;

/** What one request may still spend. */
export class Budget {
  readonly #began = performance.now();
  readonly #nodesBefore: number;

  constructor(private readonly kernel: Kernel, private readonly limits: Limits = {}) {
    this.#nodesBefore = kernel.nodes;
  }

  get nodes(): number {
    return this.kernel.nodes - this.#nodesBefore;
  }

  get seconds(): number {
    return (performance.now() - this.#began) / 1000;
  }

  get nodesLeft(): number {
    return (this.limits.nodes ?? Infinity) - this.nodes;
  }

  get millisecondsLeft(): number {
    return (this.limits.time ?? Infinity) - this.seconds * 1000;
  }

  readonly #mustStop = (): boolean => this.millisecondsLeft <= 0 || (this.limits.stop?.() ?? false);

  get isSpent(): boolean {
    // Part of a node buys nothing.
    return !(this.nodesLeft >= 1) || this.#mustStop();
  }

  /** A share of what is left, and at most `nodes`. Spending it spends this budget too. */
  part(share: number, nodes = Infinity): Budget {
    return new Budget(this.kernel, {
      ...this.limits,
      nodes: Math.min(Math.floor(this.nodesLeft * share), nodes),
      time: this.millisecondsLeft * share,
    });
  }

  /** Calls the kernel, slice after slice, until it has a result. Returns undefined if the budget ends first. */
  *attempt<T>(work: () => T | undefined): Task<T | undefined> {
    const { slice: asked = Infinity } = this.limits;
    const slice = asked > SMALLEST_SLICE ? asked : SMALLEST_SLICE;
    for (;;) {
      // With nothing left, the kernel still answers from its table and hash.
      const spent = this.isSpent;
      this.kernel.mustStop = this.#mustStop;
      this.kernel.exports.allowNodes(spent ? 0 : Math.min(this.nodesLeft, slice));
      const result = work();
      if (result !== undefined || spent) return result;
      yield;
    }
  }
}
