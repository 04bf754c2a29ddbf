// The one way that batch work runs: jobs go in, and their results come out.
import { once } from "node:events";
import { callback, type Check, checkThat, type OptionsFor } from "../../engine/checks.ts";
import { RULES } from "../../engine/rules/rule_sets.ts";
import { noteBorrowedNet } from "../host/engine_files.ts";
import { THREADS } from "../host/open_engine.ts";
import { TABLE } from "../host/sizes.ts";
import { Failure, messageOf, PATH } from "../system/errors.ts";
import { Pacer } from "../system/waiting.ts";
import type { JobKind } from "./job_worker.ts";
import type { Journal } from "./journal.ts";
import { QUEUE } from "./queue/address.ts";
import { type JobRunner, type PoolOptions, WorkerPool } from "./worker_pool.ts";

export const SIGNAL: Check<AbortSignal> = checkThat("an AbortSignal", (given) => given instanceof AbortSignal);

const LONGEST_NOTE = 2000;
const NOTE: Check<string> = checkThat(
  `text of up to ${LONGEST_NOTE} characters`,
  (given) => typeof given === "string" && given.length <= LONGEST_NOTE,
);

/** What every pipeline with a run folder takes. They are the command-line flags of the same names. */
export const RUN_OPTIONS = {
  rules: RULES.or("mangala"),
  table: TABLE,
  threads: THREADS,
  /** The default is a folder under `runs/` that is named after the settings. */
  out: PATH,
  /** What this run is for. `runs` shows it, and `elo` labels a build with it. */
  note: NOTE,
  /** Sends the jobs to workers through the Redis at this URL, instead of doing them here. */
  queue: QUEUE,
  /** Stops the work, and returns what has finished. */
  signal: SIGNAL,
  /** Gets a line with the count, rate and time left, several times a second. */
  onProgress: callback<(line: string) => void>(),
};

export type BatchOptions = OptionsFor<typeof RUN_OPTIONS>;

export interface JobOptions extends PoolOptions, Pick<BatchOptions, "queue" | "signal"> {
  /** A job whose result is in the journal is not done again, and new results are added to it. */
  journal?: Journal;
  /** Runs the jobs, and is left open. It keeps a guest's process from one call to the next. */
  runner?: JobRunner<never, unknown>;
  /** Converts a number of jobs to a `--games`, for a read-only journal's error. */
  gamesIn?(jobs: number): number;
}

export interface Finished<Job, Result> {
  job: Job;
  result: Result;
  /** False if the result came from the journal. */
  fresh: boolean;
}

const TRIES = 3;
/** How far work may run ahead of the oldest unfinished job. This bounds memory. */
const LOOK_AHEAD = 1024;

/** What a journal keeps a job's result under. */
export function questionOf<Job>(kind: JobKind<Job, unknown>, job: Job): unknown {
  return kind.question?.(job) ?? job;
}

async function openRunner<Job, Result>(
  kind: JobKind<Job, Result>,
  options: JobOptions,
): Promise<JobRunner<Job, Result>> {
  const { size, resources, queue } = options;
  if (size.table > 0 && resources.usesShipped.net) noteBorrowedNet(size.rules);
  if (!queue) return await WorkerPool.open(kind, options);
  const { openQueueRunner } = await import("./queue/queue_runner.ts");
  return await openQueueRunner(queue, kind.name, options);
}

/** A runner that is still building its tablebase is closed when it is ready, and is not waited for. */
async function close(opening: Promise<AsyncDisposable>, isOpen: boolean): Promise<void> {
  const closing = opening.then((opened) => opened[Symbol.asyncDispose]()).catch(() => {});
  if (isOpen) await closing;
}

async function tryJob<Job, Result>(runner: JobRunner<Job, Result>, job: Job, number: number): Promise<Result> {
  for (let tries = 1;; tries++) {
    try {
      return await runner.run(job);
    } catch (error) {
      if (tries === TRIES) throw new Failure(`job ${number} failed ${TRIES} times: ${messageOf(error)}`);
    }
  }
}

function withRemedy(error: unknown, journal?: Journal): unknown {
  if (!journal || !(error instanceof Failure)) return error;
  return new Failure(`${error.message}. Finished work is kept, and the same command resumes`);
}

/**
 * Gives the results in the order of the jobs. The threads or the queue are opened for the first job that has to be
 * done, and so never for a finished run.
 */
export async function* runJobs<Job, Result>(
  kind: JobKind<Job, Result>,
  jobs: Iterable<Job> | AsyncIterable<Job>,
  options: JobOptions,
): AsyncGenerator<Finished<Job, Result>, void> {
  const { journal, signal } = options;
  const waiting: { job: Job; result?: Result; fresh: boolean }[] = [];
  let opening: Promise<JobRunner<Job, Result>> | undefined;
  let runner = options.runner as JobRunner<Job, Result> | undefined;
  let running = 0;
  let failure: unknown;
  let hasEnded = false;
  let changed = Promise.withResolvers<void>();
  const wake = (): void => changed.resolve();

  async function work(slot: typeof waiting[number], number: number): Promise<void> {
    running++;
    try {
      if (!runner) {
        opening ??= openRunner(kind, options);
        runner = await opening;
      }
      wake();
      if (hasEnded) return;
      const result = await tryJob(runner, slot.job, number);
      if (hasEnded) return;
      journal?.record(questionOf(kind, slot.job), result);
      slot.result = result;
    } catch (error) {
      failure ??= error;
    }
    running--;
    wake();
  }

  /** Passes on results as they come, until `isEnough` holds. */
  async function* passOnUntil(isEnough: () => boolean): AsyncGenerator<Finished<Job, Result>, void> {
    for (;;) {
      while (waiting[0]?.result !== undefined) yield waiting.shift() as Finished<Job, Result>;
      if (failure) throw withRemedy(failure, journal);
      if (isEnough() || signal?.aborted) return;
      changed = Promise.withResolvers();
      await changed.promise;
    }
  }

  signal?.addEventListener("abort", wake);
  try {
    const pacer = new Pacer();
    let taken = 0;
    for await (const job of jobs) {
      if (pacer.isDue) await pacer.pause();
      if (signal?.aborted) return;
      const result = journal?.find(questionOf(kind, job)) as Result | undefined;
      const slot = { job, result, fresh: result === undefined };
      if (slot.fresh && journal?.readOnly) throw journal.refusalAfter(options.gamesIn?.(taken));
      taken++;
      waiting.push(slot);
      if (slot.fresh) work(slot, taken);
      yield* passOnUntil(() => running < (runner?.capacity ?? 1) && waiting.length < LOOK_AHEAD);
    }
    yield* passOnUntil(() => waiting.length === 0);
  } finally {
    hasEnded = true;
    signal?.removeEventListener("abort", wake);
    if (opening) await close(opening, runner !== undefined);
  }
}

/** As `runJobs`, with a job for each item. The item comes back beside its result. */
export async function* runJobsFor<Item, Job, Result>(
  kind: JobKind<Job, Result>,
  items: Iterable<Item>,
  jobFor: (item: Item) => Job,
  options: JobOptions,
): AsyncGenerator<Finished<Job, Result> & { item: Item }, void> {
  const waiting: Item[] = [];
  function* jobs(): Generator<Job> {
    for (const item of items) {
      waiting.push(item);
      yield jobFor(item);
    }
  }
  for await (const finished of runJobs(kind, jobs(), options)) yield { ...finished, item: waiting.shift()! };
}

/**
 * For jobs that depend on earlier results. Whenever a thread is free, `nextJob` is asked for one beside those that are
 * running. Results are added to the journal, and given as they come, until no job is running and there is no next one.
 */
export async function* runDependentJobs<Job, Result>(
  kind: JobKind<Job, Result>,
  nextJob: (running: Job[]) => Job | undefined,
  options: JobOptions,
): AsyncGenerator<Result, void> {
  const { journal, signal = new AbortController().signal } = options;
  const running = new Map<Job, Promise<{ job: Job; result: Result }>>();
  const ended = new AbortController();
  const stopped = once(signal, "abort", { signal: ended.signal }).then(() => undefined, () => undefined);
  const opening = openRunner(kind, options);
  let runner: JobRunner<Job, Result> | undefined;
  let started = 0;
  try {
    runner = await Promise.race([opening, stopped]);
    while (runner && !signal.aborted) {
      while (running.size < runner.leastCapacity) {
        const job = nextJob([...running.keys()]);
        if (!job) break;
        running.set(job, tryJob(runner, job, ++started).then((result) => ({ job, result })));
      }
      const finished = running.size > 0 ? await Promise.race([...running.values(), stopped]) : undefined;
      if (!finished) return;
      running.delete(finished.job);
      journal?.record(questionOf(kind, finished.job), finished.result);
      yield finished.result;
    }
  } catch (error) {
    throw withRemedy(error, journal);
  } finally {
    ended.abort();
    await close(opening, runner !== undefined);
  }
}
