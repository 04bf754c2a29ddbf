// Runs jobs on Web Workers that share one tablebase.
import { bareKernel, loadNet } from "../host/open_engine.ts";
import { fillTable } from "../host/tablebase.ts";
import { WorkerPool } from "../host/thread_pool.ts";
import type { EngineSpec } from "../players/engine_spec.ts";
import type { Job } from "./job.ts";
import type { EngineNeeds, Runner } from "./runner.ts";

/** Jobs quicker than this are queued at the workers, which would otherwise wait for the main thread. */
const QUICK_MILLISECONDS = 100;
const QUEUED_WHEN_QUICK = 8;

export async function openLocalRunner(
  { rules, table, hash }: EngineNeeds,
  threads: number,
  engines?: EngineSpec[],
): Promise<Runner> {
  const kernel = await bareKernel({ rules, table, hash, threads, sharedHash: false });
  loadNet(kernel);
  const pool = new WorkerPool(kernel.shared, engines);
  try {
    await fillTable(kernel, { pool });
  } catch (error) {
    pool[Symbol.dispose]();
    throw error;
  }

  const unfinished: number[] = Array(threads).fill(0);
  const busySince: number[] = Array(threads).fill(0);
  let quickInARow = 0;
  return {
    get capacity(): number {
      return threads * (quickInARow > 2 * threads ? QUEUED_WHEN_QUICK : 1);
    },
    async run(job: Job): Promise<unknown> {
      const thread = unfinished.indexOf(Math.min(...unfinished));
      if (unfinished[thread]++ === 0) busySince[thread] = performance.now();
      try {
        return await pool.call(thread, { kind: "job", job });
      } finally {
        unfinished[thread]--;
        quickInARow = performance.now() - busySince[thread] < QUICK_MILLISECONDS ? quickInARow + 1 : 0;
        busySince[thread] = performance.now();
      }
    },
    [Symbol.asyncDispose]: () => Promise.resolve(pool[Symbol.dispose]()),
  };
}
