// What commands use to get their jobs done.
import { type RulesName, switchesOf } from "../../engine/rules/rule_sets.ts";
import { playMarks, SEARCH_NAMES } from "../host/play_marks.ts";
import { engineFiles } from "../host/shipped.ts";
import type { EngineSpec } from "../players/engine_spec.ts";
import { shortHash } from "../system/hashes.ts";
import { VERSION } from "../system/project.ts";
import { Progress } from "../system/terminal/progress.ts";
import type { Job } from "./job.ts";
import { openLocalRunner } from "./local_runner.ts";
import type { RedisAddress } from "./queue/address.ts";
import { type Finished, type ResultStore, runJobs } from "./run_jobs.ts";
import type { EngineNeeds, Runner } from "./runner.ts";

/** Where and how a run is done. None of it changes the results. */
export interface RunOptions {
  /** The default is a folder under `runs/` that is named after the settings. */
  out?: string;
  threads: number;
  /** Send the jobs to workers through this Redis, instead of doing them here. */
  queue?: RedisAddress;
  /** The external engines that jobs may name. */
  engines?: EngineSpec[];
  /** Stops the run, keeping what has finished. */
  signal?: AbortSignal;
  /** Takes the progress bar, in place of the terminal. */
  onProgress?: (line: string) => void;
}

/** What must be the same on every machine that works on a run. */
export async function workFingerprint(rules: RulesName): Promise<Record<string, string>> {
  const search = shortHash(JSON.stringify(await playMarks(rules, SEARCH_NAMES)));
  return { version: VERSION, ...engineFiles(rules), "rule set": switchesOf(rules), search };
}

/** Jobs on a runner, which is opened when the first one has to be done. Declare it with `await using`. */
export class Batch<J extends Job, Result> implements AsyncDisposable {
  /** How many results came from the journal, and how many are new. */
  readonly jobs = { reused: 0, fresh: 0 };
  protected store?: ResultStore<J>;
  protected queueName: string = crypto.randomUUID();
  #opening?: Promise<Runner>;
  #runner?: Runner;

  constructor(readonly needs: EngineNeeds, private readonly options: RunOptions) {}

  get interrupted(): boolean {
    return this.options.signal?.aborted ?? false;
  }

  protected async openRunner(): Promise<Runner> {
    const { needs, options: { threads, queue, engines = [] } } = this;
    if (!queue) return await openLocalRunner(needs, threads, engines);
    const { openQueueRunner } = await import("./queue/queue_runner.ts");
    const offered = engines.map(({ name, options }) => ({ name, options }));
    return await openQueueRunner(queue, {
      queue: this.queueName,
      needs,
      fingerprint: await workFingerprint(needs.rules),
      engines: offered,
    });
  }

  progress(label: string, total: number, unit: string): Progress {
    return new Progress(label, total, unit, this.options.onProgress);
  }

  /** Results in job order. Call it again, once they are all in, for jobs that depend on them. */
  async *results(jobs: Iterable<J> | AsyncIterable<J>): AsyncGenerator<Finished<J, Result>, void> {
    const { store, options } = this;
    const firstNumber = this.jobs.reused + this.jobs.fresh;
    const runner = (): Promise<Runner> => this.#opening ??= this.openRunner().then((opened) => this.#runner = opened);
    for await (const finished of runJobs<J, Result>(jobs, { store, firstNumber, runner, signal: options.signal })) {
      this.jobs[finished.fresh ? "fresh" : "reused"]++;
      yield finished;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // A runner that is still building its tablebase is closed when it is ready, and not waited for.
    const closing = this.#opening?.then((opened) => opened[Symbol.asyncDispose]()).catch(() => {});
    if (this.#runner) await closing;
  }
}
