// The one way that batch work runs: jobs in, results out in the same order, with the journal in between.
import { Failure, messageOf } from "../system/failure.ts";
import { Pacer } from "./pacer.ts";
import type { Runner } from "./runner.ts";

const TRIES = 3;
/** How far work may run ahead of the oldest unfinished job. This bounds memory. */
const LOOK_AHEAD = 1024;

export interface Finished<J, Result> {
  job: J;
  result: Result;
  /** False if the result came from the journal. */
  fresh: boolean;
}

/** Finished jobs, by their numbers. */
export interface ResultStore<J> {
  /** The job's result, or undefined if it has to be done. */
  take(number: number, job: J): unknown;
  record(number: number, job: J, result: unknown): void;
}

export interface RunPlace<J> {
  /** Without a store, nothing resumes. */
  store?: ResultStore<J>;
  /** The store's number for the first job. */
  firstNumber?: number;
  /** Called for each job that has to be done, and so never for a finished run. */
  runner(): Promise<Runner<J>>;
  /** Ends the results early, without an error. */
  signal?: AbortSignal;
}

async function tryJob<J>(runner: Runner<J>, job: J, index: number): Promise<unknown> {
  for (let tries = 1;; tries++) {
    try {
      return await runner.run(job);
    } catch (error) {
      if (tries === TRIES) {
        throw new Failure(`job ${index + 1} failed ${TRIES} times: ${messageOf(error)}`);
      }
    }
  }
}

function withReassurance(error: unknown): unknown {
  return error instanceof Failure
    ? new Failure(`${error.message}. Finished work is kept, and the same command resumes`)
    : error;
}

export async function* runJobs<J, Result>(
  jobs: Iterable<J> | AsyncIterable<J>,
  { store, firstNumber = 0, runner: getRunner, signal }: RunPlace<J>,
): AsyncGenerator<Finished<J, Result>, void> {
  const queue: { job: J; result?: unknown; fresh: boolean }[] = [];
  const pacer = new Pacer();
  let runner: Runner<J> | undefined;
  let running = 0;
  let index = firstNumber;
  let failure: unknown;
  let ended = false;
  let wake = (): void => {};
  const onAbort = (): void => wake();
  const fail = (error: unknown): void => {
    failure ??= error;
    wake();
  };

  function start(slot: typeof queue[number], number: number): void {
    running++;
    getRunner().then((opened) => {
      runner = opened;
      wake();
      return tryJob(opened, slot.job, number);
    }).then((result) => {
      if (ended) return;
      store?.record(number, slot.job, result);
      slot.result = result;
      running--;
      wake();
    }).catch(fail);
  }

  /** Passes on results as they come, until `enough` holds. */
  async function* drainUntil(enough: () => boolean): AsyncGenerator<Finished<J, Result>, void> {
    for (;;) {
      while (queue[0]?.result !== undefined) yield queue.shift() as Finished<J, Result>;
      if (failure) throw store ? withReassurance(failure) : failure;
      if (enough() || signal?.aborted) return;
      await new Promise<void>((resolve) => wake = resolve);
    }
  }

  signal?.addEventListener("abort", onAbort);
  try {
    for await (const job of jobs) {
      if (pacer.isDue) await pacer.pause();
      if (signal?.aborted) return;
      const result = store?.take(index, job);
      const slot = { job, result, fresh: result === undefined };
      queue.push(slot);
      if (slot.fresh) start(slot, index);
      index++;
      yield* drainUntil(() => running < (runner?.capacity ?? 1) && queue.length < LOOK_AHEAD);
    }
    yield* drainUntil(() => queue.length === 0);
  } finally {
    ended = true;
    signal?.removeEventListener("abort", onAbort);
  }
}
