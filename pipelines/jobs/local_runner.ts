// Runs jobs on Web Workers that share one tablebase.
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { bareKernel, loadNet } from "../host/open_engine.ts";
import { fillTable } from "../host/tablebase.ts";
import { ThreadPool } from "../host/thread_pool.ts";
import type { EngineSpec } from "../players/engine_spec.ts";
import type { EngineNeeds, JobKind, Runner } from "./job.ts";
import { JobContext } from "./job_context.ts";

/** Jobs quicker than this are queued at the workers, which would otherwise wait for the main thread. */
const QUICK_MILLISECONDS = 100;
const QUEUED_WHEN_QUICK = 8;

interface Assignment {
  kind: { name: string; module: string };
  job: unknown;
  engines: EngineSpec[];
}

let context: JobContext | undefined;

/** Runs on a thread of the pool, whose tablebase is complete. */
export default async function runHere(kernel: Kernel, { kind, job, engines }: Assignment): Promise<unknown> {
  const exported: JobKind<unknown, unknown>[] = Object.values(await import(kind.module));
  context ??= new JobContext(kernel, engines);
  return exported.find(({ name }) => name === kind.name)!.run(job, context);
}

/** `engines` are the only external ones that its jobs can start. */
export async function openLocalRunner<Job, Result>(
  { name, module }: JobKind<Job, Result>,
  { rules, table, hash }: EngineNeeds,
  { threads, engines = [] }: { threads: number; engines?: EngineSpec[] },
): Promise<Runner<Job, Result>> {
  const kernel = await bareKernel({ rules, table, hash, threads, sharedHash: false });
  loadNet(kernel);
  const pool = new ThreadPool(kernel.shared);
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
    async run(job: Job): Promise<Result> {
      const thread = unfinished.indexOf(Math.min(...unfinished));
      if (unfinished[thread]++ === 0) busySince[thread] = performance.now();
      try {
        const input: Assignment = { kind: { name, module }, job, engines };
        return await pool.call(thread, "callModule", { module: import.meta.url, input }) as Result;
      } finally {
        unfinished[thread]--;
        quickInARow = performance.now() - busySince[thread] < QUICK_MILLISECONDS ? quickInARow + 1 : 0;
        busySince[thread] = performance.now();
      }
    },
    [Symbol.asyncDispose]: () => Promise.resolve(pool[Symbol.dispose]()),
  };
}
