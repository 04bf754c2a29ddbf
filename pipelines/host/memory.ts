// How much of the machine a kernel may take.
import process from "node:process";
import { checkFit, fits, gigabytes, type MemoryPlan, MIB, tableBytes } from "../../engine/kernel/memory_map.ts";
import { note } from "../system/terminal/output.ts";
import { DEFAULT_TABLE } from "./tablebase.ts";

/** What Deno takes beside the kernel's memory, and what each worker adds. */
const PROGRAM_BYTES = 200e6;
const WORKER_BYTES = 25e6;

/** In a container, the system still reports all of the host's. */
const machineBytes = (): number => Math.min(Deno.systemMemoryInfo().total, process.constrainedMemory() || Infinity);

const besides = ({ threads }: MemoryPlan): number => PROGRAM_BYTES + threads * WORKER_BYTES;

const noted = new Set<string>();

function noteOnce(text: string): void {
  if (!noted.has(text)) note(text);
  noted.add(text);
}

/** The size that was asked for, or else `most`, as far as it leaves half of the memory free. A queue's workers have their own. */
export function tableSize({ table, queue }: { table?: number; queue?: string }, most = DEFAULT_TABLE): number {
  if (table !== undefined || queue) return table ?? most;
  const room = (machineBytes() - PROGRAM_BYTES) / 2;
  let stones = most;
  while (stones > 0 && tableBytes(stones) > room) stones--;
  if (stones < most) {
    noteOnce(`With ${gigabytes(machineBytes())} of memory, the tablebase has at most ${stones} stones, not ${most}.`);
  }
  return stones;
}

/** A default number of megabytes, but no more than an eighth of the memory. */
export const hashSize = (usual: number): number => Math.min(usual, Math.ceil(machineBytes() / 8 / MIB));

/** The plan with hashes down to `leastHash`, and then with as many threads, as there is room for. It may refuse. */
export function fitted(wanted: MemoryPlan, leastHash = wanted.hash): MemoryPlan {
  const machine = machineBytes(), plan = { ...wanted };
  const isTooLarge = (): boolean => !fits(plan, machine, besides(plan));
  while (plan.hash > leastHash && isTooLarge()) plan.hash--;
  while (plan.threads > 1 && isTooLarge()) plan.threads--;
  checkFit(plan, machine, besides(plan));
  if (plan.threads < wanted.threads) noteOnce(`There is memory for ${plan.threads} of the ${wanted.threads} threads.`);
  return plan;
}
