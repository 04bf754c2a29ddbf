// Fills a kernel's tablebase: from the cache where it can, and otherwise by building on all threads.
import { blockPairs, type Kernel } from "../../engine/kernel/kernel.ts";
import { builderCount, rowCount, tableBytes } from "../../engine/kernel/memory_map.ts";
import { Failure, messageOf } from "../system/errors.ts";
import { warn } from "../system/terminal/output.ts";
import { Progress } from "../system/terminal/progress.ts";
import { loadSlice, saveSlice } from "./table_cache.ts";
import type { ThreadPool } from "./thread_pool.ts";

export interface FillOptions {
  /** Without workers, the calling thread does it all. */
  pool?: ThreadPool;
  /** Fail if the table cannot be saved, instead of carrying on with a warning. */
  mustCache?: boolean;
  /** The default is the size that the kernel's memory was planned for. */
  upTo?: number;
}

/** Hands out items in order, each to the first free thread. */
async function shareOut<T>(
  items: T[],
  threads: number,
  work: (item: T, thread: number) => Promise<void>,
): Promise<void> {
  const queue = items.values();
  await Promise.all(Array.from({ length: threads }, async (_, thread) => {
    for (const item of queue) await work(item, thread);
  }));
}

/** Loads what the cache has, and returns the other slices in ascending order. */
async function loadCached(kernel: Kernel, upTo: number, pool?: ThreadPool): Promise<number[]> {
  const wanted = Array.from({ length: upTo - kernel.tableStones }, (_, i) => upTo - i);
  const missing: number[] = [];
  await shareOut(wanted, pool?.size ?? 1, async (stones, thread) => {
    const load = await (pool?.call(thread, "loadSlice", stones) ?? loadSlice(kernel, stones));
    if (load.loaded) return;
    if (load.problem) warn(`${load.problem}; building it again`);
    missing.push(stones);
  });
  return missing.sort((a, b) => a - b);
}

/** Adds the slices that the kernel lacks. The table can be used as it grows. */
export async function fillTable(kernel: Kernel, options: FillOptions = {}): Promise<void> {
  const { plan } = kernel.shared;
  const { pool, mustCache, upTo = plan.table } = options;
  const missing = await loadCached(kernel, upTo, pool);
  const megabytes = missing.reduce((sum, stones) => sum + tableBytes(stones) - tableBytes(stones - 1), 0) / 1e6;
  using progress = new Progress(`Building the ${upTo}-stone tablebase`, megabytes, "MB");

  const build = (stones: number): Promise<void> =>
    shareOut(blockPairs(stones), pool ? builderCount(plan) : 1, async ([fewer, more], thread) => {
      if (pool) await pool.call(thread, "buildBlocks", [fewer, more]);
      else kernel.buildBlocks(fewer, more);
      progress.advance((fewer === more ? 1 : 2) * rowCount(fewer) * rowCount(more) / 1e6);
    });

  let saving = true;
  const save = async (stones: number): Promise<void> => {
    try {
      if (saving) await (pool ? pool.call(0, "saveSlice", stones) : saveSlice(kernel, stones));
    } catch (error) {
      const problem = `${messageOf(error)}; set MANGALA_CACHE to a folder with room for the tablebase`;
      if (mustCache) throw new Failure(problem);
      warn(`${problem}. Going on without saving it.`);
      saving = false;
    }
  };

  for (const stones of missing) {
    kernel.tableStones = stones - 1;
    await build(stones);
    await save(stones);
  }
  kernel.tableStones = upTo;
}
