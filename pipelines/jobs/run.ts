// What commands use to get their jobs done.
import { join, resolve } from "node:path";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { checkMemory } from "../engine/open.ts";
import { engineFingerprint } from "../files/data.ts";
import { writeAtomically } from "../files/atomic.ts";
import { statOrNull } from "../files/errors.ts";
import type { EngineSpec } from "../mui/engine_spec.ts";
import type { RedisAddress } from "../queue/address.ts";
import { Progress } from "../terminal/progress.ts";
import { VERSION } from "../version.ts";
import type { Job } from "./job.ts";
import { Journal, runId, type RunIdentity } from "./journal.ts";
import { openLocalRunner } from "./local_runner.ts";
import { type Finished, runJobs } from "./run_jobs.ts";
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

export interface RunPlan {
  command: string;
  /** Words for the default folder's name. */
  title: string;
  needs: EngineNeeds;
  /** All else that decides the results. The amount of work stays out, so that a run can be extended. */
  settings: Record<string, unknown>;
  /** The files that the run writes into its folder. */
  outputs: string[];
}

/** What must be the same on every machine that works on a run. */
export const workFingerprint = (rules: RulesName): Record<string, string> => ({
  version: VERSION,
  ...engineFingerprint(rules),
});

const RUNS = "runs";

function defaultFolder({ command, title }: RunPlan, identity: RunIdentity): string {
  if (!statOrNull(RUNS)) writeAtomically(join(RUNS, ".gitignore"), "*\n");
  const words = `${command} ${title}`.normalize("NFC").replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 70).replace(/-$/, "");
  return join(RUNS, `${words}-${runId(identity).slice(0, 8)}`);
}

/** Jobs on a runner, which is opened when the first one has to be done. Declare it with `await using`. */
export class Batch implements AsyncDisposable {
  /** How many results came from the journal, and how many are new. */
  readonly jobs = { reused: 0, fresh: 0 };
  protected journal?: Journal;
  protected queueName: string = crypto.randomUUID();
  #opening?: Promise<Runner>;
  #runner?: Runner;

  constructor(private readonly needs: EngineNeeds, private readonly options: RunOptions) {
    if (!options.queue) checkMemory({ ...needs, threads: options.threads, sharedHash: false });
  }

  get interrupted(): boolean {
    return this.options.signal?.aborted ?? false;
  }

  async #openRunner(): Promise<Runner> {
    const { needs, options: { threads, queue, engines = [] } } = this;
    if (!queue) return await openLocalRunner(needs, threads, engines);
    const { openQueueRunner } = await import("../queue/queue_runner.ts");
    const offered = engines.map(({ name, options }) => ({ name, options }));
    return await openQueueRunner(queue, {
      queue: this.queueName,
      needs,
      fingerprint: workFingerprint(needs.rules),
      engines: offered,
    });
  }

  progress(label: string, total: number, unit: string): Progress {
    return new Progress(label, total, unit, this.options.onProgress);
  }

  /** Results in job order. Call it again, once they are all in, for jobs that depend on them. */
  async *results<J extends Job, Result>(
    jobs: Iterable<J> | AsyncIterable<J>,
  ): AsyncGenerator<Finished<J, Result>, void> {
    const { journal, options } = this;
    const firstNumber = this.jobs.reused + this.jobs.fresh;
    const runner = (): Promise<Runner> => this.#opening ??= this.#openRunner().then((opened) => this.#runner = opened);
    for await (const finished of runJobs<J, Result>(jobs, { journal, firstNumber, runner, signal: options.signal })) {
      this.jobs[finished.fresh ? "fresh" : "reused"]++;
      yield finished;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.journal?.[Symbol.dispose]();
    // A runner that is still building its tablebase is closed when it is ready, and not waited for.
    const closing = this.#opening?.then((opened) => opened[Symbol.asyncDispose]()).catch(() => {});
    if (this.#runner) await closing;
  }
}

/** A batch with a folder, whose journal lets it resume. */
export class Run extends Batch {
  readonly identity: RunIdentity;
  readonly folder: string;
  /** The day on which the run began. */
  readonly date: string;

  constructor(plan: RunPlan, options: RunOptions) {
    const { command, needs, settings, outputs } = plan;
    super(needs, options);
    this.identity = { command, ...settings, ...needs, ...engineFingerprint(needs.rules) };
    this.folder = options.out ?? defaultFolder(plan, this.identity);
    this.journal = new Journal(this.folder, this.identity, outputs);
    this.date = this.journal.date;
    // The same again when the run resumes, so that it finds the results that are waiting for it.
    this.queueName = `${command}-${runId({ ...this.identity, folder: resolve(this.folder) })}`;
  }

  path(name: string): string {
    return join(this.folder, name);
  }
}
