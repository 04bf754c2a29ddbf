// The one way that batch work runs: jobs in, results out in the same order, with the journal in between.
import { Failure, messageOf } from "../system/failure.ts";
import type { Runner } from "./job.ts";
import { Pacer } from "./pacer.ts";

const TRIES = 3;
/** How far work may run ahead of the oldest unfinished job. This bounds memory. */
const LOOK_AHEAD = 1024;

export interface Finished<Job, Result> {
  job: Job;
  result: Result;
  /** False if the result came from the journal. */
  fresh: boolean;
}

/** Finished jobs, by their numbers. */
export interface ResultStore<Job, Result> {
  /** The job's result, or undefined if it has to be done. */
  take(number: number, job: Job): Result | undefined;
  record(number: number, job: Job, result: Result): void;
}

export interface RunPlace<Job, Result> {
  /** Without a store, nothing resumes. */
  store?: ResultStore<Job, Result>;
  /** The store's number for the first job. */
  firstNumber?: number;
  /** Called for each job that has to be done, and so never for a finished run. */
  runner(): Promise<Runner<Job, Result>>;
  /** Ends the results early, without an error. */
  signal?: AbortSignal;
}

async function tryJob<Job, Result>(runner: Runner<Job, Result>, job: Job, index: number): Promise<Result> {
  for (let tries = 1;; tries++) {
    try {
      return await runner.run(job);
    } catch (error) {
      if (tries === TRIES) throw new Failure(`job ${index + 1} failed ${TRIES} times: ${messageOf(error)}`);
    }
  }
}

export async function* runJobs<Job, Result>(
  jobs: Iterable<Job> | AsyncIterable<Job>,
  { store, firstNumber = 0, runner: getRunner, signal }: RunPlace<Job, Result>,
): AsyncGenerator<Finished<Job, Result>, void> {
  const queue: { job: Job; result?: Result; fresh: boolean }[] = [];
  const pacer = new Pacer();
  let runner: Runner<Job, Result> | undefined;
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
  async function* drainUntil(enough: () => boolean): AsyncGenerator<Finished<Job, Result>, void> {
    for (;;) {
      while (queue[0]?.result !== undefined) yield queue.shift() as Finished<Job, Result>;
      if (store && failure instanceof Failure) {
        throw new Failure(`${failure.message}. Finished work is kept, and the same command resumes`);
      }
      if (failure) throw failure;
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
