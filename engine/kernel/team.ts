// Several threads on one proof. The leader posts each question, helpers search the same root, and their
// results reach the leader through the shared hash. So a helper can speed a proof up, but never change it.
import type { Kernel } from "./kernel.ts";
import { TEAM_ADDRESS } from "./memory_map.ts";

// Shared words. The round is odd while a question is open.
const ROUND = 0;
const TARGET = 1;
const TABLE = 2;
const AT_WORK = 3;
const NET = 4;
const ROOT = 5;
const DISMISSED = -2;

export class Team {
  readonly #words: Int32Array;
  readonly #nodes: BigInt64Array;
  readonly #root: Int32Array;

  constructor(private readonly kernel: Kernel) {
    const { buffer } = kernel.shared.memory;
    this.#words = new Int32Array(buffer, TEAM_ADDRESS, 9);
    this.#nodes = new BigInt64Array(buffer, TEAM_ADDRESS + 64, 1);
    this.#root = new Int32Array(buffer, kernel.root.byteOffset, 4);
    kernel.exports.shareProofs(true);
  }

  /** Nodes searched by helpers, ever. */
  get nodes(): number {
    return Number(Atomics.load(this.#nodes, 0));
  }

  /** The leader's `reaches`, with every helper at work on it too. */
  reaches(target: number, races: boolean): number {
    const words = this.#words;
    this.#root.forEach((word, i) => Atomics.store(words, ROOT + i, word));
    Atomics.store(words, TARGET, target);
    Atomics.store(words, TABLE, this.kernel.tableStones);
    Atomics.store(words, NET, this.kernel.netInUse);
    Atomics.add(words, ROUND, 1);
    Atomics.notify(words, ROUND);
    try {
      return this.kernel.exports.reaches(target, races);
    } finally {
      Atomics.add(words, ROUND, 1);
      // The hash may be cleared next, and a helper must not be writing to it then.
      for (let atWork; (atWork = Atomics.load(words, AT_WORK)) > 0;) Atomics.wait(words, AT_WORK, atWork);
    }
  }

  /** A helper's whole life: it blocks its thread until the leader calls `dismiss`. */
  help(): void {
    const words = this.#words, { kernel } = this;
    for (let round; (round = Atomics.load(words, ROUND)) !== DISMISSED; Atomics.wait(words, ROUND, round)) {
      if (round % 2 === 0) continue;
      const thisRound = round;
      kernel.mustStop = () => Atomics.load(words, ROUND) !== thisRound;
      Atomics.add(words, AT_WORK, 1);
      try {
        // The leader waits for us from here on, so the question cannot change while we read it.
        if (!kernel.mustStop()) this.#answer();
      } finally {
        Atomics.sub(words, AT_WORK, 1);
        Atomics.notify(words, AT_WORK);
      }
    }
  }

  #answer(): void {
    const { exports } = this.kernel;
    const before = this.kernel.nodes;
    this.#root.set(this.#words.subarray(ROOT));
    this.kernel.tableStones = this.#words[TABLE];
    this.kernel.useNetAt(this.#words[NET] >>> 0);
    exports.allowNodes(Infinity);
    exports.reaches(this.#words[TARGET], true);
    Atomics.add(this.#nodes, 0, BigInt(this.kernel.nodes - before));
  }

  dismiss(): void {
    Atomics.store(this.#words, ROUND, DISMISSED);
    Atomics.notify(this.#words, ROUND);
  }
}
