// A run: a folder, its journal, and the place where its jobs are done.
import { join } from "node:path";
import { engineFingerprint } from "../files/data.ts";
import { writeAtomically } from "../files/atomic.ts";
import { statOrNull } from "../files/errors.ts";
import type { Job } from "./job.ts";
import { Journal, runId, type RunIdentity } from "./journal.ts";
import { openLocalRunner } from "./local_runner.ts";
import { type Finished, runJobs } from "./run_jobs.ts";
import type { EngineNeeds } from "./runner.ts";

/** Where and how a run is done. None of it changes the results. */
export interface RunOptions {
  /** The default is a folder under `runs/` that is named after the settings. */
  out?: string;
  threads: number;
  /** Stops the run, keeping what has finished. */
  signal?: AbortSignal;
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

const RUNS = "runs";

function defaultFolder({ command, title }: RunPlan, identity: RunIdentity): string {
  if (!statOrNull(RUNS)) writeAtomically(join(RUNS, ".gitignore"), "*\n");
  const words = `${command} ${title}`.normalize("NFC").replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 70).replace(/-$/, "");
  return join(RUNS, `${words}-${runId(identity).slice(0, 8)}`);
}

export class Run implements Disposable {
  readonly identity: RunIdentity;
  readonly journal: Journal;
  /** How many results came from the journal, and how many are new. */
  readonly jobs = { reused: 0, fresh: 0 };

  constructor(private readonly plan: RunPlan, private readonly options: RunOptions) {
    const { command, needs, settings, outputs } = plan;
    this.identity = { command, ...settings, ...needs, ...engineFingerprint(needs.rules) };
    this.journal = new Journal(options.out ?? defaultFolder(plan, this.identity), this.identity, outputs);
  }

  get folder(): string {
    return this.journal.folder;
  }

  get interrupted(): boolean {
    return this.options.signal?.aborted ?? false;
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  async *results<J extends Job, Result>(
    jobs: Iterable<J> | AsyncIterable<J>,
  ): AsyncGenerator<Finished<J, Result>, void> {
    const { threads, signal } = this.options, openRunner = () => openLocalRunner(this.plan.needs, threads);
    for await (const finished of runJobs<J, Result>(jobs, { journal: this.journal, openRunner, signal })) {
      this.jobs[finished.fresh ? "fresh" : "reused"]++;
      yield finished;
    }
  }

  [Symbol.dispose](): void {
    this.journal[Symbol.dispose]();
  }
}
