// Runs jobs through BullMQ. The journal is the only record of what is done: Redis may forget everything, since
// unfinished jobs are offered again and again, under ids that make a second offer harmless.
import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import { NO_SUPPLIES } from "../../players/supplies.ts";
import { Failure, messageOf } from "../../system/failure.ts";
import { sha256 } from "../../system/hashes.ts";
import { note, warn } from "../../system/terminal/output.ts";
import type { Runner } from "../job.ts";
import {
  PREFIX,
  Registry,
  RENEW_MILLISECONDS,
  type RunNotice,
  type WorkerNotice,
  workFingerprint,
} from "./registry.ts";
import { noticeOf } from "./supplies.ts";

const POLL_MILLISECONDS = 15;
const OFFER_AGAIN_MILLISECONDS = 2000;
/** Results come back by polling, so each thread needs jobs waiting for it. */
const JOBS_PER_THREAD = 4;
const FIRST_REMINDER_MILLISECONDS = 3000;
const REMINDER_MILLISECONDS = 60_000;

class QueueRunner<Job, Result> implements Runner<Job, Result> {
  capacity = JOBS_PER_THREAD;
  readonly #queue: Queue;
  readonly #unfinished = new Map<string, PromiseWithResolvers<Result> & { job: Job; offered: number }>();
  readonly #said = new Set<string>();
  readonly #loop: Promise<void>;
  #remindAt = performance.now() + FIRST_REMINDER_MILLISECONDS;
  #closed = false;

  constructor(private readonly registry: Registry, private readonly notice: RunNotice) {
    this.#queue = new Queue(notice.queue, { connection: registry.redis, prefix: PREFIX }).on("error", () => {});
    this.#loop = this.#poll();
  }

  run(job: Job): Promise<Result> {
    const id = `job-${sha256(JSON.stringify(job)).slice(0, 32)}`;
    if (!this.#unfinished.has(id)) this.#unfinished.set(id, { ...Promise.withResolvers(), job, offered: -Infinity });
    return this.#unfinished.get(id)!.promise;
  }

  #warnOnce(text: string): void {
    if (!this.#said.has(text)) warn(text);
    this.#said.add(text);
  }

  async #poll(): Promise<void> {
    for (let renewed = -Infinity; !this.#closed; await sleep(POLL_MILLISECONDS)) {
      try {
        if (performance.now() - renewed > RENEW_MILLISECONDS) {
          renewed = performance.now();
          await this.#meetWorkers();
        }
        await this.#offer();
        await this.#collect();
      } catch (error) {
        if (!this.#closed) {
          this.#warnOnce(`Redis at ${this.registry.address} failed, and will be tried again: ${messageOf(error)}`);
        }
      }
    }
  }

  async #meetWorkers(): Promise<void> {
    await this.registry.post("runs", this.notice.queue, this.notice);
    const workers = await this.registry.read<WorkerNotice>(this.notice.queue);
    for (const { worker, refusal } of workers) {
      if (refusal) this.#warnOnce(`worker ${worker} was turned away: ${refusal}`);
    }
    const threads = workers.reduce((sum, { threads, refusal }) => sum + (refusal ? 0 : threads), 0);
    this.capacity = JOBS_PER_THREAD * (threads + 1);
    if (threads > 0) this.#remindAt = performance.now() + FIRST_REMINDER_MILLISECONDS;
    if (performance.now() < this.#remindAt) return;
    note(`No worker is serving this run. Start one with: mangala worker --queue redis://${this.registry.address}`);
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
      const entry = this.#unfinished.get(job.id!)!;
      await job.remove();
      this.#unfinished.delete(job.id!);
      if (job.returnvalue === null) entry.reject(new Failure(job.failedReason));
      else entry.resolve(job.returnvalue);
    }));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#closed = true;
    const tidy = async (): Promise<void> => {
      await this.#loop;
      await this.registry.remove("runs", this.notice.queue);
      await this.#queue.obliterate({ force: true });
    };
    if (this.registry.connected) await Promise.race([tidy().catch(() => {}), sleep(2000, undefined, { ref: false })]);
    this.registry.redis.disconnect();
  }
}

export async function openQueueRunner<Job, Result>(
  url: string,
  run: Pick<RunNotice, "queue" | "kind" | "needs">,
  supplies = NO_SUPPLIES,
): Promise<Runner<Job, Result>> {
  const notice = { ...run, ...noticeOf(supplies), fingerprint: await workFingerprint(run.needs.rules) };
  return new QueueRunner(await Registry.connect(url), notice);
}
