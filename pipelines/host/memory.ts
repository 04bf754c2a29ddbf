// How much of the machine a kernel may take.
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { InputError } from "../../engine/errors.ts";
import { checkFit, fits, gigabytes, type MemoryPlan, MIB, tableBytes } from "../../engine/kernel/memory_map.ts";
import { noteOnce } from "../system/terminal/output.ts";
import { DEFAULT_TABLE } from "./tablebase.ts";

/** What Deno takes beside the kernel's memory: at the least, while it makes charts, and for each worker. */
const DENO_BYTES = { least: 160e6, busy: 300e6, worker: 50e6 };
/** It takes 10 MB, so a smaller one would save nothing. */
const SMALLEST_TABLE = 14;

/** In a container, the system still reports all of the host's. */
const machineBytes = (): number => Math.min(Deno.systemMemoryInfo().total, process.constrainedMemory() || Infinity);

interface TableChoice {
  table?: number;
  /** A queue's workers have their own memory. */
  queue?: string;
}

/** The largest table up to `most` that leaves half of the memory free. */
function tableThatFits(most: number): number {
  const room = (machineBytes() - DENO_BYTES.busy) / 2;
  let stones = most;
  while (stones > SMALLEST_TABLE && tableBytes(stones) > room) stones--;
  return stones;
}

/** The size that was asked for, or else as much of `most` as fits. Only for work whose results do not depend on it. */
export function tableSize({ table, queue }: TableChoice, most = DEFAULT_TABLE): number {
  if (table !== undefined || queue) return table ?? most;
  const stones = tableThatFits(most);
  if (stones < most) {
    noteOnce(`With ${gigabytes(machineBytes())} of memory, the default tablebase has ${stones} stones, not ${most}.`);
  }
  return stones;
}

/** Where the table decides results, its default of `stones` never shrinks: a small machine must be given a size. */
export function checkDefaultTable({ table, queue }: TableChoice, stones: number): void {
  if (table !== undefined || queue || tableThatFits(stones) === stones) return;
  throw new InputError(
    `the tablebase's size decides these results, and ${gigabytes(machineBytes())} of memory is too little for the ` +
      `default of ${stones} stones: give --table ${tableThatFits(stones)}`,
  );
}

/** The same for the megabytes of a hash, which by default takes no more than an eighth of the memory. */
export function hashSize({ hash, queue }: { hash?: number; queue?: string }, most: number): number {
  if (hash !== undefined || queue) return hash ?? most;
  return Math.min(most, Math.ceil(machineBytes() / 8 / MIB));
}

/** The plan with hashes down to `leastHash`, and then with as many threads, as there is room for. It may refuse. */
export function fitted(wanted: MemoryPlan, leastHash = wanted.hash): MemoryPlan {
  const machine = machineBytes(), plan = { ...wanted };
  const taken = Math.max(Deno.memoryUsage().rss, DENO_BYTES.busy);
  const isTooLarge = (): boolean => !fits(plan, machine, taken + plan.threads * DENO_BYTES.worker);
  while (plan.hash > leastHash && isTooLarge()) plan.hash--;
  while (plan.threads > 1 && isTooLarge()) plan.threads--;
  checkFit(plan, machine, DENO_BYTES.least);
  if (plan.threads < wanted.threads) noteOnce(`There is memory for ${plan.threads} of the ${wanted.threads} threads.`);
  return plan;
}

/** Where memory is short, frees the kernels that are no longer used. V8 does not count their memory, and so never hurries. */
export async function reclaimKernels(): Promise<void> {
  if (Deno.memoryUsage().rss < machineBytes() / 4) return;
  setFlagsFromString("--expose-gc");
  // Their threads take a moment to end, and the system another to take the pages back.
  await sleep(100);
  runInNewContext("gc")();
  await sleep(100);
}
