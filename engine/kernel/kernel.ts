// One thread's instance of the kernel. Only it and its `Trail` know how positions are packed.
import { checksumOf } from "../checksum.ts";
import { InputError } from "../errors.ts";
import { readShipped } from "../read_shipped.ts";
import type { GameState } from "../rules/game_state.ts";
import { RULE_SETS } from "../rules/rule_sets.ts";
import { firstPitOf, opponentOf } from "../rules/sowing.ts";
import { type KernelExports, type ProofListener, STONE } from "./exports.ts";
import { createMemory, type MemoryPlan, type Region, type ThreadRegions, threadRegions } from "./memory_map.ts";

/** All that another thread needs to join in. It can be posted to a Worker. */
export interface SharedKernel {
  module: WebAssembly.Module;
  /** Of the module's bytes. */
  checksum: number;
  memory: WebAssembly.Memory;
  plan: MemoryPlan;
}

export async function shareKernel(plan: MemoryPlan, wasm?: Uint8Array<ArrayBuffer>): Promise<SharedKernel> {
  const memory = createMemory(plan);
  wasm ??= await readShipped("engine/kernel/kernel.wasm");
  return { memory, module: await WebAssembly.compile(wasm), checksum: checksumOf([wasm]), plan };
}

const SWEEPS = ["empty-row", "last-mover", "owner"];

export class Kernel {
  /** Only for `engine/`. */
  readonly exports: KernelExports;
  readonly regions: ThreadRegions;
  /** The root position: the mover's row, two spare bytes, then the opponent's row. */
  readonly root: Uint8Array;
  /** Asked every few hundred nodes. */
  mustStop: () => boolean = () => false;
  listener?: ProofListener;
  /** The kernel holds one search at a time, and this tells whose it is. */
  searchesBegun = 0;
  /** The address of the net that this thread is using. */
  netInUse: number;
  #tableStones = 0;
  #midCall = false;
  #ownNet?: Uint8Array;

  constructor(readonly shared: SharedKernel, thread = 0) {
    const reports: ProofListener = {
      onBounds: (...report) => this.listener?.onBounds(...report),
      onOpenMove: (...report) => this.listener?.onOpenMove(...report),
      onUnfinished: (...report) => this.listener?.onUnfinished(...report),
    };
    const imports = { env: { memory: shared.memory }, host: { ...reports, mustStop: () => this.#askToStop() } };
    this.exports = new WebAssembly.Instance(shared.module, imports).exports as unknown as KernelExports;
    this.netInUse = this.exports.netAddress.value;
    this.regions = threadRegions(shared.plan, thread);
    const { area, searchHash, proofHash } = this.regions;
    const { leavesOne, capturesEven, capturesAlone, sweep } = RULE_SETS[shared.plan.rules];
    this.root = this.bytesOf({ address: area, bytes: 16 });
    this.exports.attach(area, leavesOne, capturesEven, capturesAlone, SWEEPS.indexOf(sweep));
    this.exports.useSearchHash(searchHash.address, searchHash.bytes);
    this.exports.useProofHash(proofHash.address, proofHash.bytes);
  }

  #askToStop(): boolean {
    this.#midCall = true;
    try {
      return this.mustStop();
    } finally {
      this.#midCall = false;
    }
  }

  bytesOf({ address, bytes }: Region): Uint8Array {
    return new Uint8Array(this.shared.memory.buffer, address, bytes);
  }

  get net(): Uint8Array {
    return this.bytesOf({ address: this.exports.netAddress.value, bytes: this.exports.netBytes.value });
  }

  /** Nodes searched by this thread, ever. */
  get nodes(): number {
    return this.exports.nodeCount();
  }

  /** Makes this thread use these weights, or with none, the net that all threads share. */
  useNet(weights?: Uint8Array): void {
    const { ownNet } = this.regions;
    if (weights && weights !== this.#ownNet) {
      this.bytesOf({ address: ownNet, bytes: weights.length }).set(weights);
      this.#ownNet = weights;
    }
    this.useNetAt(weights ? ownNet : this.exports.netAddress.value);
  }

  /** Any thread may use the net that lies there. */
  useNetAt(address: number): void {
    this.exports.useNet(this.netInUse = address);
  }

  /** Works with these weights, and then goes back to the net that all threads share. With none, it changes nothing. */
  withNet<T>(weights: Uint8Array | undefined, work: () => T): T {
    if (!weights) return work();
    this.useNet(weights);
    try {
      return work();
    } finally {
      this.useNet();
    }
  }

  /** Positions with up to this many stones in play are looked up. Their slices must be in memory. */
  get tableStones(): number {
    return this.#tableStones;
  }

  set tableStones(stones: number) {
    this.exports.useTable(this.#tableStones = stones);
  }

  setRoot(state: GameState): void {
    const { rules } = this.shared.plan;
    // A second request would write over the stack of the one that is waiting for its answer.
    if (this.#midCall) throw new InputError("a stop function cannot use the engine that calls it");
    if (state.rules !== rules) throw new InputError(`this engine plays ${rules}, but the position is ${state.rules}`);
    const mine = firstPitOf(state.player);
    const theirs = firstPitOf(opponentOf(state.player));
    for (let pit = 0; pit < 6; pit++) {
      this.root[pit] = state.pits[mine + pit];
      this.root[8 + pit] = state.pits[theirs + pit];
    }
  }

  /** The position's number among all that the mover could face: below 2^47, and the same for no other. */
  numberOf(state: GameState): number {
    this.setRoot(state);
    return this.exports.rootNumber();
  }

  /** The final margin in stones that the net, or the hand-written evaluation, expects without any search. */
  estimate(state: GameState, usesNet: boolean): number {
    this.setRoot(state);
    return state.lead + this.exports.estimateRoot(usesNet) / STONE;
  }

  /** The final margin in stones, if the position is in the tablebase. */
  tableValue(state: GameState): number | undefined {
    if (state.stonesInPlay > this.tableStones) return undefined;
    this.setRoot(state);
    return state.lead + this.exports.reaches(0);
  }

  /** The sum of a part of the tablebase's values, each raised to a power. */
  sumOfValues({ address, bytes }: Region, power: 1 | 2): number {
    return this.exports.sumOfValues(address, bytes, power);
  }

  /** Builds the two blocks of the tablebase in which the rows hold these numbers of stones. */
  buildBlocks(fewer: number, more: number): void {
    this.exports.buildBlocks(fewer, more, this.regions.scratch);
  }

  /** Builds the planned tablebase on this thread, pausing after each pair of blocks. It can be used as it grows. */
  *buildTable(): Generator<void, void, void> {
    for (let stones = 1; stones <= this.shared.plan.table; stones++) {
      for (const [fewer, more] of blockPairs(stones)) yield this.buildBlocks(fewer, more);
      this.tableStones = stones;
    }
  }
}

/** The pairs of blocks that make up a slice, as [fewer, more] stones, in any order to build. The slowest come first. */
export function blockPairs(stones: number): [number, number][] {
  const half = Math.floor(stones / 2);
  return Array.from({ length: half + 1 }, (_, i) => [half - i, stones - half + i]);
}
