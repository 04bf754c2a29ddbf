// Where a local runner's jobs are done: a kernel with its net and tablebase, and its threads.
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { bareKernel, loadNet, SMALL_TABLE } from "../host/open_engine.ts";
import { firstNetPath } from "../host/shipped.ts";
import { fillTable } from "../host/tablebase.ts";
import { ThreadPool } from "../host/thread_pool.ts";
import type { EngineNeeds } from "./job.ts";

export interface WorkshopPlan extends EngineNeeds {
  threads: number;
  /** Whether jobs run on the caller's thread. The others then only fill the table. */
  inPlace: boolean;
}

const KEPT_MILLISECONDS = 60_000;
/** A match and its grading need one each. */
const MOST_KEPT = 2;

/** The oldest first. */
const kept = new Set<Workshop>();

export class Workshop implements Disposable {
  #expiry?: ReturnType<typeof setTimeout>;

  private constructor(private readonly key: string, readonly kernel: Kernel, readonly pool: ThreadPool) {}

  /** One that was kept for the same plan, or else a new one. */
  static async open(plan: WorkshopPlan): Promise<Workshop> {
    const { rules, table, hash, threads, inPlace, firstNet } = plan;
    const key = [rules, table, hash, threads, inPlace, firstNet].join();
    const found = [...kept].find((workshop) => workshop.key === key);
    if (found) return found.#take();
    const kernel = await bareKernel({ rules, table, hash, threads, sharedHash: false }, plan.leastHash);
    loadNet(kernel, firstNet ? firstNetPath(rules) : undefined);
    using untilFilled = new DisposableStack();
    const pool = untilFilled.use(new ThreadPool(kernel.shared));
    // A run of few jobs then starts no more workers than it has jobs.
    await fillTable(kernel, { pool: table > SMALL_TABLE ? pool : undefined });
    if (!inPlace) untilFilled.move();
    return new Workshop(key, kernel, pool);
  }

  #take(): this {
    clearTimeout(this.#expiry);
    kept.delete(this);
    return this;
  }

  /** For the next run, if one comes soon. It does not hold the program open. */
  keep(): void {
    this.pool.rest();
    this.#expiry = setTimeout(() => this[Symbol.dispose](), KEPT_MILLISECONDS);
    Deno.unrefTimer(this.#expiry);
    if (kept.add(this).size > MOST_KEPT) [...kept][0][Symbol.dispose]();
  }

  [Symbol.dispose](): void {
    this.#take().pool[Symbol.dispose]();
  }
}
