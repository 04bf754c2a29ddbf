// How much of the machine a kernel may take.
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { checkFit, fits, type MemoryPlan, tableBytes } from "../../engine/kernel/memory_map.ts";
import { noteOnce } from "../system/terminal/output.ts";
import { ThreadPool } from "./thread_pool.ts";

/** What Deno takes beside the kernel's memory: at the least, while it makes charts, and for each worker. */
const DENO_BYTES = { least: 160e6, busy: 300e6, worker: 50e6 };
/** This table takes 10 MB, so a smaller one would save nothing. */
const SMALLEST_TABLE = 14;
const LARGE_TABLE_BYTES = 2e9;

/** In a container, the system still reports all of the host's memory. */
export const machineBytes = (): number =>
  Math.min(Deno.systemMemoryInfo().total, process.constrainedMemory() || Infinity);

/** The largest table up to `most` stones that leaves half of the memory free. */
export function tableThatFits(most: number): number {
  const room = (machineBytes() - DENO_BYTES.busy) / 2;
  let stones = most;
  while (stones > SMALLEST_TABLE && tableBytes(stones) > room) stones--;
  return stones;
}

/** Fits a plan to the memory: first its hashes shrink, down to `leastHash`, and then its threads. Failing that, it throws. */
export function fitted(wanted: MemoryPlan, leastHash = wanted.hash): MemoryPlan {
  const machine = machineBytes();
  const plan = { ...wanted };
  const taken = Math.max(Deno.memoryUsage().rss, DENO_BYTES.busy);
  const isTooLarge = (): boolean => !fits(plan, machine, taken + plan.threads * DENO_BYTES.worker);
  while (plan.hash > leastHash && isTooLarge()) plan.hash--;
  while (plan.threads > 1 && isTooLarge()) plan.threads--;
  checkFit(plan, machine, DENO_BYTES.least);
  if (plan.threads < wanted.threads) noteOnce(`There is memory for ${plan.threads} of the ${wanted.threads} threads.`);
  return plan;
}

/**
 * Frees the kernels that are no longer used, if memory is short or the `next` one is large. V8 does not count their
 * memory, and so never hurries.
 */
export async function reclaimKernels(next: MemoryPlan): Promise<void> {
  if (Deno.memoryUsage().rss < machineBytes() / 4 && tableBytes(next.table) < LARGE_TABLE_BYTES) return;
  ThreadPool.releaseIdle();
  setFlagsFromString("--expose-gc");
  // Their threads take a moment to end, and the system another to take the pages back.
  await sleep(100);
  runInNewContext("gc")();
  await sleep(100);
}
