// One thread's part in a local run.
import type { Kernel } from "../../engine/kernel/kernel.ts";
import type { Supplies } from "../players/supplies.ts";
import type { JobKind } from "./job.ts";
import { JobContext } from "./job_context.ts";

export interface Shift {
  kind: { name: string; module: string };
  supplies: Supplies;
  /** Shared by all threads. It turns 1 when the run ends, which a thread can see in the middle of a search. */
  ended: Int32Array<SharedArrayBuffer>;
}

/** A run begins, sends its jobs, and ends. */
export type Order = { begin: Shift } | { job: unknown } | "end";

export class Station {
  #work?: (job: unknown) => unknown;
  #dismissed?: Promise<void>;

  constructor(private readonly kernel: Kernel) {}

  async #begin({ kind, supplies, ended }: Shift): Promise<void> {
    const exported: JobKind<unknown, unknown>[] = Object.values(await import(kind.module));
    const { run } = exported.find(({ name }) => name === kind.name)!;
    const context = new JobContext(this.kernel, supplies, () => Atomics.load(ended, 0) === 1);
    this.#work = (job) => run(job, context);
    // A job may be waiting for a guest that hangs, so guests are dismissed without waiting for the order's turn.
    this.#dismissed = Promise.resolve(Atomics.waitAsync(ended, 0, 0).value).then(() => context[Symbol.asyncDispose]());
  }

  async take(order: Order): Promise<unknown> {
    if (order === "end") return await this.#dismissed;
    return await ("begin" in order ? this.#begin(order.begin) : this.#work!(order.job));
  }
}

let station: Station | undefined;

/** Runs on a thread of the pool, whose tablebase is complete. */
export default (kernel: Kernel, order: Order): Promise<unknown> => (station ??= new Station(kernel)).take(order);
