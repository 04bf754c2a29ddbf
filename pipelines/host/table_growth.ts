// Grows the tablebase under a list of proofs, once their sizes show that it will repay.
import type { EngineParts } from "../../engine/engine.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { sliceRegion } from "../../engine/kernel/memory_map.ts";
import { loadTable } from "./open_engine.ts";
import { isCached } from "./table_cache.ts";

/** Bytes of table that take as long as one node of a proof. Threads share out both alike. */
const BYTES_PER_NODE = { built: 40, loaded: 400 };
/** The share of a proof's time that one more stone of table saves. */
const SAVING = 0.25;

/** The table with which the work is done soonest, if it would take so many nodes with the present one. */
export function bestTable(kernel: Kernel, nodes: number): number {
  let table = kernel.tableStones;
  for (; table < kernel.shared.plan.table; table++, nodes *= 1 - SAVING) {
    const cost = sliceRegion(table + 1).bytes / BYTES_PER_NODE[isCached(kernel, table + 1) ? "loaded" : "built"];
    if (nodes * SAVING < cost) break;
  }
  return table;
}

export class TableGrowth {
  #begun = 0;
  #nodesSeen = 0;
  /** What the proofs so far, and the one in hand, would have taken with the present table. */
  #nodes = { all: 0, current: 0 };

  constructor(private readonly parts: EngineParts, private readonly proofs: number) {}

  /** The proofs to come are taken to be like those that are done. */
  async beforeProof(): Promise<void> {
    this.#count();
    this.#nodes.current = 0;
    const done = this.#begun++;
    if (done > 0) await this.#growFor(this.#nodes.all / done * (this.proofs - done));
  }

  /** A proof that has not ended is taken to be half done. */
  async duringProof(): Promise<void> {
    this.#count();
    await this.#growFor(this.#nodes.current);
  }

  #count(): void {
    const { kernel, team } = this.parts;
    const fresh = kernel.exports.nodeCount() + (team?.nodes ?? 0) - this.#nodesSeen;
    this.#nodesSeen += fresh;
    this.#nodes.all += fresh;
    this.#nodes.current += fresh;
  }

  async #growFor(nodes: number): Promise<void> {
    const { kernel } = this.parts;
    const upTo = bestTable(kernel, nodes);
    if (upTo === kernel.tableStones) return;
    const share = (1 - SAVING) ** (upTo - kernel.tableStones);
    this.#nodes = { all: this.#nodes.all * share, current: this.#nodes.current * share };
    await loadTable(kernel, { upTo });
  }
}
