// Runs jobs on threads that share one tablebase.
import pLimit from "p-limit";
import { QUIT_MILLISECONDS } from "../players/engine_process.ts";
import { NO_SUPPLIES, type Supplies } from "../players/supplies.ts";
import { settlesWithin } from "../system/waiting.ts";
import type { EngineNeeds, JobKind, Runner } from "./job.ts";
import { type Order, type Shift, Station } from "./station.ts";
import { Workshop } from "./workshop.ts";

export interface LocalSettings {
  threads: number;
  supplies?: Supplies;
  /** Whether the threads and the table stay ready for another run. */
  keepsWarm?: boolean;
}

/** Jobs quicker than this are queued at the workers, which would otherwise wait for the main thread. */
const QUICK_MILLISECONDS = 100;
const QUEUED_WHEN_QUICK = 8;
const STATION = new URL("./station.ts", import.meta.url).href;

interface Lane {
  send(order: Order): Promise<unknown>;
  begun?: Promise<unknown>;
  unfinished: number;
  busySince: number;
}

function lanesOf({ kernel, pool }: Workshop, inPlace: boolean): Lane[] {
  const here = new Station(kernel);
  // As on a thread of the pool, an order waits for the one before it.
  const inTurn = pLimit(1);
  return Array.from({ length: inPlace ? 1 : pool.size }, (_, thread) => ({
    send: (input) =>
      inPlace ? inTurn(() => here.take(input)) : pool.call(thread, "callModule", { module: STATION, input }),
    unfinished: 0,
    busySince: 0,
  }));
}

class LocalRunner<Job, Result> implements Runner<Job, Result> {
  #quickInARow = 0;

  constructor(
    private readonly workshop: Workshop,
    private readonly lanes: Lane[],
    private readonly shift: Shift,
    private readonly keepsWarm: boolean,
  ) {
    workshop.pool.onCrash = (thread) => lanes[thread].begun = undefined;
  }

  get capacity(): number {
    const { length } = this.lanes;
    const queues = this.#quickInARow > 2 * length && this.shift.supplies.bots.size === 0;
    return length * (queues ? QUEUED_WHEN_QUICK : 1);
  }

  async #runOn(lane: Lane, job: Job): Promise<Result> {
    if (lane.unfinished++ === 0) lane.busySince = performance.now();
    try {
      lane.begun ??= lane.send({ begin: this.shift });
      const [, result] = await Promise.all([lane.begun, lane.send({ job })]);
      return result as Result;
    } finally {
      lane.unfinished--;
      this.#quickInARow = performance.now() - lane.busySince < QUICK_MILLISECONDS ? this.#quickInARow + 1 : 0;
      lane.busySince = performance.now();
    }
  }

  /** A job that the end of the run cuts short never settles, since its guest would seem to have forfeited. */
  run(job: Job): Promise<Result> {
    const idlest = this.lanes.reduce((best, lane) => lane.unfinished < best.unfinished ? lane : best);
    return this.#runOn(idlest, job).finally(() => this.shift.ended[0] === 1 && new Promise(() => {}));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const { workshop, keepsWarm, shift: { ended, supplies } } = this;
    Atomics.store(ended, 0, 1);
    Atomics.notify(ended, 0);
    const patience = supplies.engines.length > 0 ? QUIT_MILLISECONDS + 1000 : keepsWarm ? QUICK_MILLISECONDS : 0;
    const ending = Promise.all(this.lanes.filter(({ begun }) => begun).map((lane) => lane.send("end")));
    const isIdle = await settlesWithin(ending, patience) && await ending.then(() => true, () => false);
    if (isIdle && keepsWarm) workshop.keep();
    else workshop[Symbol.dispose]();
  }
}

export async function openLocalRunner<Job, Result>(
  { name, module }: JobKind<Job, Result>,
  needs: EngineNeeds,
  { threads, supplies: { engines, bots, files, book } = NO_SUPPLIES, keepsWarm = false }: LocalSettings,
): Promise<Runner<Job, Result>> {
  const inPlace = bots.size > 0;
  const workshop = await Workshop.open({ ...needs, threads, inPlace });
  const ended = new Int32Array(new SharedArrayBuffer(4));
  const shift = { kind: { name, module }, supplies: { engines, bots, files, book }, ended };
  return new LocalRunner(workshop, lanesOf(workshop, inPlace), shift, keepsWarm);
}
