// The kernel of a host that has one thread and no cache: the viewer's worker, or any program that calls `loadEngine`.
import { Kernel, shareKernel } from "./kernel.ts";
import type { MemoryPlan } from "./memory_map.ts";

/** With the build's scratch space, these take about 120 MB. */
export const SOLO_SIZES = { table: 18, hash: 16 };

/** It has no net yet. Its `buildTable` may take turns with proofs. */
export async function soloKernel(
  sizes: Pick<MemoryPlan, "rules" | "table" | "hash">,
  wasm?: Uint8Array<ArrayBuffer>,
): Promise<Kernel> {
  return new Kernel(await shareKernel({ ...sizes, threads: 1, sharedHash: true, growsInUse: true }, wasm));
}
