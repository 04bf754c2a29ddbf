// Serves every run on a Redis that this machine can do the same work for, on its own threads and tablebase.
import { once } from "node:events";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import pLimit, { type LimitFunction } from "p-limit";
import { parseRules } from "../../../engine/rules/rule_sets.ts";
import { HASH, TABLE } from "../../host/sizes.ts";
import { tryEngine } from "../../players/external_player.ts";
import { Failure, messageOf } from "../../system/errors.ts";
import { plural } from "../../system/terminal/format.ts";
import { note } from "../../system/terminal/output.ts";
import type { JobKind } from "../job_worker.ts";
import { checkRoom, type JobRunner, WorkerPool } from "../worker_pool.ts";
import { buildOf, Registry, RENEW_MILLISECONDS, type RunNotice, type WorkerNotice } from "./registry.ts";
import { type Allowed, resourcesFor } from "./resource_notice.ts";

export interface Abilities extends Allowed {
  threads: number;
  /** The only kinds of job that it will do. */
  kinds: JobKind<never, unknown>[];
}

interface WorkerSetup extends Abilities {
  name: string;
  registry: Registry;
  /** One limit for all runs, so that two together do not crowd the cores. */
  inTurn: LimitFunction;
}

/** A dead worker's jobs go back on the queue within about the sum of these. */
const RECOVERY = { lockDuration: 6000, stalledInterval: 2000, maxStalledCount: 100 };
/** The pause after a failure, so that a failing worker neither takes every job nor floods Redis. */
const BACKOFF_MILLISECONDS = 1000;

/** Why this program and machine would not give the run's own results, if they would not. */
export function refusalOf({ kind, size, build }: RunNotice, own: Abilities): string | undefined {
  try {
    const ours = buildOf(parseRules(size.rules));
    const differs = Object.keys(ours).find((part) => ours[part] !== build[part]);
    if (differs) return `it has another ${differs} (${ours[differs]}, not ${build[differs]})`;
    if (!own.kinds.some(({ name }) => name === kind)) return `it cannot do jobs of the kind ${kind}`;
    checkRoom({ ...size, table: TABLE.read("table", size.table), hash: HASH.read("hash", size.hash) });
  } catch (error) {
    return messageOf(error);
  }
}

/** A worker's part in one run. It takes no job until it has shown that it can do them. */
class Service {
  /** What the run is told. */
  readonly notice: WorkerNotice;
  readonly #ended = Promise.withResolvers<never>();
  #hasEnded = false;
  #runner?: JobRunner<never, unknown>;
  #worker?: Worker<never>;

  constructor(private readonly run: RunNotice, private readonly own: WorkerSetup) {
    this.notice = { worker: own.name, threads: own.threads };
    this.#ended.promise.catch(() => {});
    this.#begin().catch((error) => this.#refuse(messageOf(error)));
  }

  #refuse(refusal: string): void {
    this.notice.refusal = refusal;
    note(`Turned away from run ${this.run.queue}: ${refusal}`);
  }

  async #begin(): Promise<void> {
    const { run, own } = this;
    const refusal = refusalOf(run, own);
    if (refusal) return this.#refuse(refusal);
    const resources = resourcesFor(run, own);
    // An engine that cannot start here would forfeit its games.
    for (const spec of resources.engines) await tryEngine(spec, parseRules(run.size.rules));
    note(`Serving run ${run.queue}`);
    const kind = own.kinds.find(({ name }) => name === run.kind)!;
    this.#runner = await WorkerPool.open(kind, { size: run.size, threads: own.threads, resources }).catch((error) => {
      throw new Failure(`it cannot open its engine: ${messageOf(error)}`);
    });
    // The pool has fewer threads than were asked for if memory is short.
    const threads = this.#runner.capacity;
    this.notice.threads = threads;
    if (this.#hasEnded) return await this.#runner[Symbol.asyncDispose]();
    const options = { ...own.registry.options, ...RECOVERY, name: own.name, concurrency: threads };
    this.#worker = new Worker<never>(run.queue, ({ data }) => this.#work(data), options);
    this.#worker.on("error", (error) => this.#onError(error));
  }

  async #work(job: never): Promise<unknown> {
    try {
      return await this.own.inTurn(() => Promise.race([this.#ended.promise, this.#runner!.run(job)]));
    } catch (error) {
      if (!this.#hasEnded) this.own.registry.warnOnce(`a job of run ${this.run.queue} failed: ${messageOf(error)}`);
      await sleep(BACKOFF_MILLISECONDS, undefined, { ref: false });
      throw error;
    }
  }

  /** BullMQ repeats a command that Redis refuses, such as one that this user may not send, as fast as it can. */
  async #onError(error: Error): Promise<void> {
    const worker = this.#worker!;
    const backsOff = error.name === "ReplyError" && !this.notice.refusal;
    if (backsOff) {
      this.notice.refusal = `Redis says: ${error.message}`;
      await worker.pause(true);
    }
    // A run that ends takes its jobs out of Redis before we hear of it, and to miss them then is no fault.
    await sleep(BACKOFF_MILLISECONDS, undefined, { ref: false });
    if (this.#hasEnded) return;
    this.own.registry.report(error);
    if (!backsOff) return;
    this.notice.refusal = undefined;
    worker.resume();
  }

  /** Engines get their moment to quit, but a tablebase that is being built is not waited for. */
  async end(): Promise<void> {
    this.#hasEnded = true;
    // Closed first, so that abandoned jobs are not reported as failed, and go to another worker if they still matter.
    this.#worker?.close(true).catch(this.own.registry.report).finally(() =>
      this.#ended.reject(new Error("the run has ended"))
    );
    await this.#runner?.[Symbol.asyncDispose]();
  }
}

export async function serveQueue(queue: string, abilities: Abilities, signal: AbortSignal): Promise<void> {
  const registry = await Registry.connect(queue);
  const name = `${hostname()}-${Deno.pid}`;
  const setup = { ...abilities, name, registry, inTurn: pLimit(abilities.threads) };
  const services = new Map<string, Service>();

  async function visitRegistry(): Promise<void> {
    const runs = await registry.read<RunNotice>("runs");
    for (const [queue, service] of services) {
      if (runs.some((run) => run.queue === queue)) continue;
      service.end();
      services.delete(queue);
    }
    for (const run of runs) {
      const { notice } = services.getOrInsertComputed(run.queue, () => new Service(run, setup));
      await registry.post(run.queue, name, notice);
    }
  }

  note(`Worker ${name} is waiting for runs at ${registry.address}, with ${plural(abilities.threads, "thread")}.`);
  const stopped = once(signal, "abort");
  for (; !signal.aborted; await sleep(RENEW_MILLISECONDS)) {
    await Promise.race([visitRegistry().catch((error) => signal.aborted || registry.report(error)), stopped]);
  }
  await Promise.all(services.values().map((service) => service.end()));
  registry.redis.disconnect();
}
