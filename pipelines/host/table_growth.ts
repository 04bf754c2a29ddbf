// Enlarges the tablebase during a list of proofs, for as long as each new slice saves more time than it costs.
import type { EngineParts } from "../../engine/engine.ts";
import { sliceRegion } from "../../engine/kernel/memory_map.ts";
import { total } from "../../engine/numbers.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { NODES_PER_MILLISECOND } from "../../engine/search/thinking.ts";
import { loadTable, nodesSearched } from "./open_engine.ts";
import { INSTANT_TABLE } from "./sizes.ts";
import { isCached } from "./table_cache.ts";

/** Bytes of table that take as long as one node of a proof. Threads share out both alike. */
const BYTES_PER_NODE = { built: 60, loaded: 300 };
/** With one stone less of table, a proof takes this many times the nodes. */
const NODES_PER_STONE = 1.65;

export class TableGrowth {
  #done = 0;
  /** Of the current list, with the one in hand. */
  #left = 0;
  #nodesSeen = 0;
  /** What the proofs so far, and the one in hand, would have taken with no table. */
  #work = { all: 0, current: 0 };

  /** With `isOpen`, more lists may follow, and are taken to bring as many proofs again as there have been. */
  constructor(private readonly parts: EngineParts, private readonly isOpen = false) {}

  /** Before a list there are only its stones to go by, and the milliseconds of processor time that each proof may have. */
  async beforeAll(states: GameState[], time: number): Promise<void> {
    if (this.#left > 0) await this.afterProof();
    this.#left = states.length;
    const nodesFor = (height: number): number => Math.min(NODES_PER_STONE ** height, time * NODES_PER_MILLISECOND);
    await this.#grow((table) => total(states.map(({ stonesInPlay }) => nodesFor(stonesInPlay - table))));
  }

  /** A proof that has not ended is taken to be half done. */
  duringProof(): Promise<void> {
    this.#count();
    return this.#grow((table) => this.#work.current / NODES_PER_STONE ** table);
  }

  /** The proofs to come are taken to be like those that are done. */
  afterProof(): Promise<void> {
    this.#count();
    this.#work.current = 0;
    this.#done++;
    this.#left--;
    const ahead = this.#work.all / this.#done * Math.max(this.#left, this.isOpen ? this.#done : 0);
    return this.#grow((table) => ahead / NODES_PER_STONE ** table);
  }

  #count(): void {
    const { kernel } = this.parts;
    const nodes = nodesSearched(this.parts) - this.#nodesSeen;
    const work = nodes * NODES_PER_STONE ** kernel.tableStones;
    this.#nodesSeen += nodes;
    this.#work.all += work;
    this.#work.current += work;
  }

  /** Whether building or loading a slice is quicker than the part of a search of `nodes` that it would save. */
  #repays(stones: number, nodes: number): boolean {
    const saved = nodes * (1 - 1 / NODES_PER_STONE), { bytes } = sliceRegion(stones);
    if (stones <= INSTANT_TABLE || bytes <= saved * BYTES_PER_NODE.built) return true;
    return bytes <= saved * BYTES_PER_NODE.loaded && isCached(this.parts.kernel, stones);
  }

  /** `nodesWith` is the work that is left, by the size of the table. */
  async #grow(nodesWith: (table: number) => number): Promise<void> {
    const { kernel } = this.parts;
    let upTo = kernel.tableStones;
    while (upTo < kernel.shared.plan.table && this.#repays(upTo + 1, nodesWith(upTo))) upTo++;
    if (upTo > kernel.tableStones) await loadTable(kernel, { upTo });
  }
}
