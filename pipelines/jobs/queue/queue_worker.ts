// Serves every run on a Redis that this machine can do the same work for, on its own threads and tablebase.
import { once } from "node:events";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "bullmq";
import pLimit from "p-limit";
import { parseRules } from "../../../engine/rules/rule_sets.ts";
import { checkMemory, HASH, TABLE } from "../../host/open_engine.ts";
import type { EngineSpec } from "../../players/engine_spec.ts";
import { messageOf } from "../../system/failure.ts";
import { note, warn } from "../../system/terminal/output.ts";
import type { JobKind, Runner } from "../job.ts";
import { openLocalRunner } from "../local_runner.ts";
import { PREFIX, Registry, RENEW_MILLISECONDS, type RunNotice, workFingerprint } from "./registry.ts";
import { suppliesFor } from "./supplies.ts";

export interface WorkerSettings {
  queue: string;
  threads: number;
  /** The only kinds of job that it will do. */
  kinds: JobKind<never, unknown>[];
  /** The only external engines that it will start. */
  engines: EngineSpec[];
  signal: AbortSignal;
}

/** A dead worker's jobs go back on the queue within about the sum of these. */
const RECOVERY = { lockDuration: 6000, stalledInterval: 2000, maxStalledCount: 100 };

/** Why this machine would not give the run's own results, if it would not. */
export async function refusalOf(
  run: RunNotice,
  own: Pick<WorkerSettings, "engines" | "threads" | "kinds">,
): Promise<string | undefined> {
  const { kind, needs, fingerprint } = run;
  try {
    const rules = parseRules(needs.rules);
    const ours = await workFingerprint(rules);
    const differs = Object.keys(ours).find((part) => ours[part] !== fingerprint[part]);
    if (differs) return `it has another ${differs} (${ours[differs]}, not ${fingerprint[differs]})`;
    if (!own.kinds.some(({ name }) => name === kind)) return `it cannot do jobs of the kind ${kind}`;
    const table = TABLE.read("table", needs.table);
    const hash = HASH.read("hash", needs.hash);
    checkMemory({ rules, table, hash, threads: own.threads, sharedHash: false });
    suppliesFor(run, own.engines);
  } catch (error) {
    return messageOf(error);
  }
}

export async function serveQueue(settings: WorkerSettings): Promise<void> {
  const { threads, kinds, signal } = settings;
  const registry = await Registry.connect(settings.queue);
  const name = `${hostname()}-${Deno.pid}`;
  // One limit for all runs, so that two together do not crowd the cores.
  const inTurn = pLimit(threads);
  const served = new Map<string, { refusal?: string; stop?: () => Promise<void> }>();

  function join(run: RunNotice): () => Promise<void> {
    const kind = kinds.find(({ name }) => name === run.kind)!;
    let opening: Promise<Runner<never, unknown>> | undefined;
    let runner: Runner<never, unknown> | undefined;
    const ended = Promise.withResolvers<never>();
    ended.promise.catch(() => {});
    async function work(job: never): Promise<unknown> {
      opening ??= openLocalRunner(kind, run.needs, { threads, supplies: suppliesFor(run, settings.engines) });
      return await (runner = await opening).run(job);
    }
    const options = { connection: registry.redis, prefix: PREFIX, concurrency: threads, ...RECOVERY };
    const worker = new Worker<never>(
      run.queue,
      ({ data }) => inTurn(() => Promise.race([ended.promise, work(data)])),
      options,
    ).on("error", () => {});
    return async () => {
      // Closed first, so that abandoned jobs are not reported as failed, and go to another worker if they still matter.
      worker.close(true).catch(() => {}).finally(() => ended.reject(new Error("the run has ended")));
      const closing = opening?.then((opened) => opened[Symbol.asyncDispose]()).catch(() => {});
      // Engines get their moment to quit, but a tablebase that is being built is not waited for.
      if (runner) await closing;
    };
  }

  async function visitRegistry(): Promise<void> {
    const runs = await registry.read<RunNotice>("runs");
    for (const [queue, { stop }] of served) {
      if (runs.some((run) => run.queue === queue)) continue;
      stop?.();
      served.delete(queue);
    }
    for (const run of runs) {
      if (!served.has(run.queue)) {
        const refusal = await refusalOf(run, settings);
        note(refusal ? `Turned away from run ${run.queue}: ${refusal}` : `Serving run ${run.queue}`);
        served.set(run.queue, refusal ? { refusal } : { stop: join(run) });
      }
      await registry.post(run.queue, name, { worker: name, threads, refusal: served.get(run.queue)!.refusal });
    }
  }

  note(`Worker ${name} is waiting for runs at ${registry.address}, with ${threads} threads.`);
  const stopped = once(signal, "abort");
  for (let lastProblem; !signal.aborted; await sleep(RENEW_MILLISECONDS)) {
    const problem = await Promise.race([visitRegistry().catch(messageOf), stopped.then(() => {})]);
    if (problem && problem !== lastProblem) {
      warn(`Redis at ${registry.address} failed, and will be tried again: ${lastProblem = problem}`);
    }
  }
  await Promise.all([...served.values()].map(({ stop }) => stop?.()));
  registry.redis.disconnect();
}
