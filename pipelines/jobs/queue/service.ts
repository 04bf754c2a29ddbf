// A worker's part in one run. It takes no job until it has shown that it can do them.
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import type { LimitFunction } from "p-limit";
import { parseRules } from "../../../engine/rules/rule_sets.ts";
import { HASH, TABLE } from "../../host/open_engine.ts";
import { tryEngine } from "../../players/try_engine.ts";
import { Failure, messageOf } from "../../system/failure.ts";
import { note } from "../../system/terminal/output.ts";
import { checkRoom, type JobKind, type Runner } from "../job.ts";
import { openLocalRunner } from "../local_runner.ts";
import { type Registry, type RunNotice, type WorkerNotice, workFingerprint } from "./registry.ts";
import { type Allowed, suppliesFor } from "./supplies.ts";

export interface Abilities extends Allowed {
  threads: number;
  /** The only kinds of job that it will do. */
  kinds: JobKind<never, unknown>[];
}

interface Workplace extends Abilities {
  name: string;
  registry: Registry;
  /** One limit for all runs, so that two together do not crowd the cores. */
  inTurn: LimitFunction;
}

/** A dead worker's jobs go back on the queue within about the sum of these. */
const RECOVERY = { lockDuration: 6000, stalledInterval: 2000, maxStalledCount: 100 };
/** After a failure. Otherwise a worker that fails at once would take every job, or ask Redis without a break. */
const REST_MILLISECONDS = 1000;

/** Why this program and machine would not give the run's own results, if they would not. */
export async function refusalOf(run: RunNotice, own: Abilities): Promise<string | undefined> {
  const { kind, needs, fingerprint } = run;
  try {
    const rules = parseRules(needs.rules);
    const ours = await workFingerprint(rules);
    const differs = Object.keys(ours).find((part) => ours[part] !== fingerprint[part]);
    if (differs) return `it has another ${differs} (${ours[differs]}, not ${fingerprint[differs]})`;
    if (!own.kinds.some(({ name }) => name === kind)) return `it cannot do jobs of the kind ${kind}`;
    checkRoom({ ...needs, table: TABLE.read("table", needs.table), hash: HASH.read("hash", needs.hash) });
  } catch (error) {
    return messageOf(error);
  }
}

export class Service {
  /** What the run is told. */
  readonly notice: WorkerNotice;
  readonly #ended = Promise.withResolvers<never>();
  #hasEnded = false;
  #runner?: Runner<never, unknown>;
  #worker?: Worker<never>;

  constructor(private readonly run: RunNotice, private readonly own: Workplace) {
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
    const refusal = await refusalOf(run, own);
    if (refusal) return this.#refuse(refusal);
    const supplies = suppliesFor(run, own);
    // An engine that cannot start here would forfeit its games.
    for (const spec of supplies.engines) await tryEngine(spec, parseRules(run.needs.rules));
    note(`Serving run ${run.queue}`);
    const kind = own.kinds.find(({ name }) => name === run.kind)!;
    this.#runner = await openLocalRunner(kind, run.needs, { threads: own.threads, supplies }).catch((error) => {
      throw new Failure(`it cannot open its engine: ${messageOf(error)}`);
    });
    // The memory may have had room for fewer.
    const threads = this.notice.threads = this.#runner.capacity;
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
      await sleep(REST_MILLISECONDS, undefined, { ref: false });
      throw error;
    }
  }

  /** BullMQ repeats a command that Redis refuses, such as one that this user may not send, as fast as it can. */
  async #onError(error: Error): Promise<void> {
    const worker = this.#worker!;
    const rests = error.name === "ReplyError" && !this.notice.refusal;
    if (rests) {
      this.notice.refusal = `Redis says: ${error.message}`;
      await worker.pause(true);
    }
    // A run that ends takes its jobs out of Redis before we hear of it, and to miss them then is no fault.
    await sleep(REST_MILLISECONDS, undefined, { ref: false });
    if (this.#hasEnded) return;
    this.own.registry.report(error);
    if (!rests) return;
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
