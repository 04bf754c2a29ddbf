// Runs jobs through BullMQ. The journal is the only record of what is done: Redis may forget everything, since
// unfinished jobs are offered again and again, under ids that make a second offer harmless.
import { resolve } from "node:path";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { Job as QueuedJob, Queue } from "bullmq";
import { Failure } from "../../system/errors.ts";
import { sha256, shortHash } from "../../system/hashes.ts";
import { commandText } from "../../system/terminal/format.ts";
import { note } from "../../system/terminal/output.ts";
import { settlesWithin } from "../../system/waiting.ts";
import type { Journal } from "../journal.ts";
import type { JobRunner, PoolOptions } from "../worker_pool.ts";
import { withoutPassword } from "./address.ts";
import { buildOf, Registry, RENEW_MILLISECONDS, type RunNotice, type WorkerNotice } from "./registry.ts";
import { noticeOf } from "./resource_notice.ts";

const POLL_MILLISECONDS = 15;
const OFFER_AGAIN_MILLISECONDS = 2000;
/** Results come back by polling, so each thread needs jobs waiting for it. */
const JOBS_PER_THREAD = 4;
const FIRST_REMINDER_MILLISECONDS = 3000;
const REMINDER_MILLISECONDS = 60_000;
const TIDY_MILLISECONDS = 2000;

type QueueOptions = PoolOptions & { journal?: Journal };

interface Unfinished<Job, Result> extends PromiseWithResolvers<Result> {
  job: Job;
  offered: number;
  /** The names of the workers. */
  failedOn: Set<string>;
}

class QueueRunner<Job, Result> implements JobRunner<Job, Result> {
  capacity = JOBS_PER_THREAD;
  leastCapacity = 1;
  readonly #queue: Queue;
  readonly #unfinished = new Map<string, Unfinished<Job, Result>>();
  readonly #loop: Promise<void>;
  #remindAt = performance.now() + FIRST_REMINDER_MILLISECONDS;
  #serving: WorkerNotice[] = [];
  #closed = false;

  constructor(
    private readonly registry: Registry,
    private readonly notice: RunNotice,
    private readonly workerCommand: string,
    queue: Queue,
  ) {
    this.#queue = queue.on("error", registry.report);
    registry.redis.on("ready", () => this.#remindAt = performance.now() + FIRST_REMINDER_MILLISECONDS);
    this.#loop = this.#poll();
  }

  run(job: Job): Promise<Result> {
    const id = `job-${sha256(JSON.stringify(job)).slice(0, 32)}`;
    const entry = { ...Promise.withResolvers<Result>(), job, offered: -Infinity, failedOn: new Set<string>() };
    return this.#unfinished.getOrInsert(id, entry).promise;
  }

  async #poll(): Promise<void> {
    for (let renewed = -Infinity; !this.#closed; await sleep(POLL_MILLISECONDS)) {
      try {
        if (performance.now() - renewed > RENEW_MILLISECONDS) {
          renewed = performance.now();
          await this.#meetWorkers();
          // A clean-up pauses the queue first, and may have been cut short.
          if (await this.#queue.isPaused()) await this.#queue.resume();
        }
        await this.#collect();
        // A result often leads to a new job, which should not wait for the next poll.
        await setImmediate();
        await this.#offer();
      } catch (error) {
        if (!this.#closed) this.registry.report(error);
      }
    }
  }

  async #meetWorkers(): Promise<void> {
    await this.registry.post("runs", this.notice.queue, this.notice);
    const workers = await this.registry.read<WorkerNotice>(this.notice.queue);
    for (const { worker, refusal } of workers) {
      if (refusal) this.registry.warnOnce(`worker ${worker} was turned away: ${refusal}`);
    }
    this.#serving = workers.filter(({ refusal }) => !refusal);
    const threads = this.#serving.reduce((sum, { threads }) => sum + threads, 0);
    this.leastCapacity = threads + Math.max(Math.floor(threads / 2), 1);
    this.capacity = JOBS_PER_THREAD * (threads + 1);
    if (threads > 0) this.#remindAt = performance.now() + FIRST_REMINDER_MILLISECONDS;
    if (performance.now() < this.#remindAt) return;
    note(`No worker is serving this run. Start one with: ${this.workerCommand}`);
    this.#remindAt = performance.now() + REMINDER_MILLISECONDS;
  }

  async #offer(): Promise<void> {
    const now = performance.now();
    const due = [...this.#unfinished].filter(([, { offered }]) => now - offered > OFFER_AGAIN_MILLISECONDS);
    for (const [, entry] of due) entry.offered = now;
    const offers = due.map(([jobId, { job }]) => ({ name: this.notice.kind, data: job, opts: { jobId } }));
    if (offers.length > 0) await this.#queue.addBulk(offers);
  }

  /** Results that nobody has asked for yet are an earlier coordinator's, and wait until they are asked for. */
  async #collect(): Promise<void> {
    const stored = await this.#queue.getJobs(["completed", "failed"]);
    const ended = stored.filter((job) => job && this.#unfinished.has(job.id!));
    await Promise.all(ended.map(async (job) => {
      await job.remove();
      this.#settle(job);
    }));
  }

  /** A job has failed only when no worker is left that might do it, since the fault may be one machine's. */
  #settle({ id, returnvalue, failedReason, processedBy: worker = "" }: QueuedJob): void {
    const entry = this.#unfinished.get(id!)!;
    if (returnvalue !== null) {
      this.#unfinished.delete(id!);
      return entry.resolve(returnvalue);
    }
    entry.failedOn.add(worker);
    if (worker && this.#serving.some((other) => !entry.failedOn.has(other.worker))) {
      entry.offered = -Infinity;
      return this.registry.warnOnce(`a job failed on worker ${worker}, and goes to another: ${failedReason}`);
    }
    this.#unfinished.delete(id!);
    entry.reject(new Failure(worker ? `${failedReason} (on worker ${worker})` : failedReason));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#closed = true;
    const tidy = async (): Promise<void> => {
      await this.#loop;
      await this.registry.remove("runs", this.notice.queue);
      await this.#queue.obliterate({ force: true });
    };
    if (this.registry.connected) await settlesWithin(tidy().catch(this.registry.report), TIDY_MILLISECONDS);
    this.registry.redis.disconnect();
  }
}

/**
 * A run that resumes gets the same name again, so that it finds the results that are waiting for it. Workers set up
 * once for each name, so it changes with the kind of job and the size of the engine.
 */
function queueNameOf(kind: string, { size, journal }: QueueOptions): string {
  if (!journal) return crypto.randomUUID();
  const { command, id } = journal.header;
  return `${command}-${shortHash(JSON.stringify([id, resolve(journal.folder), kind, size]))}`;
}

export async function openQueueRunner<Job, Result>(
  url: string,
  kind: string,
  options: QueueOptions,
): Promise<JobRunner<Job, Result>> {
  const { size, resources } = options;
  const notice = { queue: queueNameOf(kind, options), kind, size, ...noticeOf(resources), build: buildOf(size.rules) };
  const files = resources.files.size > 0 ? [...resources.files.keys()] : undefined;
  const workerCommand = commandText("worker", { queue: withoutPassword(url), "allow-file": files });
  const registry = await Registry.connect(url);
  // BullMQ is slow to load, and the workers can load their tablebases meanwhile.
  await registry.post("runs", notice.queue, notice).catch(registry.report);
  const { Queue } = await import("bullmq");
  return new QueueRunner(registry, notice, workerCommand, new Queue(notice.queue, registry.options));
}
