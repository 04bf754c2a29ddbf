// Does jobs on this machine, on threads that share one tablebase.
import pLimit from "p-limit";
import { fitted } from "../host/memory.ts";
import { bareKernel, loadNet, SMALL_TABLE } from "../host/open_engine.ts";
import type { EngineSize } from "../host/sizes.ts";
import { fillTable } from "../host/tablebase.ts";
import { ThreadPool } from "../host/thread_pool.ts";
import { QUIT_MILLISECONDS } from "../players/engine_process.ts";
import type { Resources } from "../players/resources.ts";
import { settlesWithin } from "../system/waiting.ts";
import answerRequest, { type JobKind, type JobRequest, type WorkerSession } from "./job_worker.ts";

/** Somewhere to do jobs of one kind: a pool of threads, or a queue. */
export interface JobRunner<Job, Result> extends AsyncDisposable {
  /** How many unfinished jobs it takes to keep the runner busy. */
  readonly capacity: number;
  /** How many nearly do. It is for jobs that may turn out needless while they wait. */
  readonly leastCapacity: number;
  run(job: Job): Promise<Result>;
}

export interface PoolOptions {
  size: EngineSize;
  resources: Resources;
  threads: number;
}

/** Jobs quicker than this are queued at the threads, which would otherwise wait for the main thread. */
const QUICK_MILLISECONDS = 100;
const QUEUED_WHEN_QUICK = 8;
const JOB_WORKER = new URL("./job_worker.ts", import.meta.url).href;

/** A thread, as the pool sees it. */
interface PoolThread {
  send(request: JobRequest): Promise<unknown>;
  hasSession?: boolean;
  unfinished: number;
  busySince: number;
}

/** Refuses jobs for which this machine has no room, even on one thread. */
export function checkRoom({ rules, table, hash, leastHash }: EngineSize): void {
  fitted({ rules, table, hash, threads: 1, sharedHash: false }, leastHash);
}

/** New threads, with the shipped net and a full tablebase. */
async function startThreads({ size, threads }: PoolOptions): Promise<ThreadPool> {
  const { rules, table, hash, leastHash, sharedHash = false } = size;
  const kernel = await bareKernel({ rules, table, hash, threads, sharedHash }, leastHash);
  loadNet(kernel);
  using untilFilled = new DisposableStack();
  const pool = untilFilled.use(new ThreadPool(kernel));
  // A small table is filled here, so that a run of few jobs starts no more threads than it has jobs.
  await fillTable(kernel, { pool: table > SMALL_TABLE ? pool : undefined });
  // The build had the hash for its scratch space, and no job clears a hash that is shared.
  if (sharedHash) kernel.bytesOf(kernel.regions.proofHash).fill(0);
  untilFilled.move();
  return pool;
}

/** When it is disposed, a pool leaves its threads and tablebase ready for the next one of the same size. */
export class WorkerPool<Job, Result> implements JobRunner<Job, Result> {
  readonly #threads: PoolThread[];
  #quickInARow = 0;

  static async open<Job, Result>(kind: JobKind<Job, Result>, options: PoolOptions): Promise<WorkerPool<Job, Result>> {
    const { size, resources: { engines, bots, files, book, net, usesShipped } } = options;
    const key = JSON.stringify([size.rules, size.table, size.hash, size.leastHash, size.sharedHash, options.threads]);
    const pool = ThreadPool.takeIdle(key) ?? await startThreads(options);
    return new WorkerPool(pool, key, {
      kind: { name: kind.name, module: kind.module },
      // A message to a thread carries only an object's own fields, and not those of its class.
      resources: { engines, bots, files, book, net, usesShipped },
      ended: new Int32Array(new SharedArrayBuffer(4)),
    });
  }

  private constructor(
    private readonly pool: ThreadPool,
    private readonly key: string,
    private readonly session: WorkerSession,
  ) {
    const inTurn = pLimit(1);
    const sendHere = (request: JobRequest): Promise<unknown> => inTurn(() => answerRequest(pool.kernel, request));
    const senderTo = (thread: number) => (input: JobRequest) =>
      pool.call(thread, "callModule", { module: JOB_WORKER, input });
    const senders = this.#hasFunctions ? [sendHere] : Array.from({ length: pool.size }, (_, i) => senderTo(i));
    this.#threads = senders.map((send) => ({ send, unfinished: 0, busySince: 0 }));
    pool.onCrash = this.#hasFunctions ? undefined : (thread) => this.#threads[thread].hasSession = false;
  }

  /** A function cannot be sent to another thread, so its games are played on the caller's. */
  get #hasFunctions(): boolean {
    return this.session.resources.bots.size > 0;
  }

  get leastCapacity(): number {
    return this.#threads.length;
  }

  get capacity(): number {
    const { length } = this.#threads;
    const areQuick = this.#quickInARow > 2 * length && !this.#hasFunctions;
    return length * (areQuick ? QUEUED_WHEN_QUICK : 1);
  }

  async run(job: Job): Promise<Result> {
    const thread = this.#threads.reduce((idlest, other) => other.unfinished < idlest.unfinished ? other : idlest);
    const session = thread.hasSession ? undefined : this.session;
    thread.hasSession = true;
    if (thread.unfinished === 0) thread.busySince = performance.now();
    thread.unfinished++;
    try {
      return await thread.send({ job, session }) as Result;
    } finally {
      const isQuick = performance.now() - thread.busySince < QUICK_MILLISECONDS;
      this.#quickInARow = isQuick ? this.#quickInARow + 1 : 0;
      thread.unfinished--;
      thread.busySince = performance.now();
      // After the run has ended, the job never settles. Otherwise a guest that was dismissed would seem to have forfeited.
      if (this.session.ended[0] === 1) await new Promise(() => {});
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const { ended, resources } = this.session;
    Atomics.store(ended, 0, 1);
    Atomics.notify(ended, 0);
    const isBusy = this.#threads.some(({ unfinished }) => unfinished > 0);
    const timeout = resources.engines.length > 0 || !isBusy ? QUIT_MILLISECONDS + 1000 : QUICK_MILLISECONDS;
    const ending = Promise.all(this.#threads.filter(({ hasSession }) => hasSession).map(({ send }) => send("end")));
    const isIdle = await settlesWithin(ending, timeout) && await ending.then(() => true, () => false);
    if (isIdle) this.pool.keepIdle(this.key);
    else this.pool[Symbol.dispose]();
  }
}
