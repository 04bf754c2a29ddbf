import type { Kernel } from "../kernel/kernel.ts";
import { MIB, type Region } from "../kernel/memory_map.ts";

/** A bucket of four entries. */
const BYTES_PER_NODE = 32;
/** With fewer than 64 buckets, an entry could not tell all positions apart. */
const FEWEST_BYTES = 2048;
const MOST_BYTES_UNDER_A_LIMIT = 8 * MIB;

/** A part of the kernel's memory in which proofs are remembered. */
export class ProofHash {
  #isEmpty = false;

  constructor(private readonly kernel: Kernel, private readonly region: Region) {}

  /** Makes it the one that the kernel reads and writes. */
  use(): void {
    this.#isEmpty = false;
    this.kernel.exports.useProofHash(this.region.address, this.region.bytes);
  }

  clear(): void {
    this.kernel.exports.clearNearHash();
    if (!this.#isEmpty) this.kernel.bytesOf(this.region).fill(0);
    this.#isEmpty = true;
  }

  /** An empty part of it, whose size follows from the node limit alone. */
  partFor(nodes: number): ProofHash {
    const wanted = Math.max(Math.ceil(nodes) * BYTES_PER_NODE || 0, FEWEST_BYTES);
    const bytes = Math.min(wanted, MOST_BYTES_UNDER_A_LIMIT, this.region.bytes);
    const part = new ProofHash(this.kernel, { ...this.region, bytes });
    part.clear();
    this.#isEmpty = false;
    return part;
  }
}
