// What a pipeline uses to get its jobs done.
import { noteBorrowedNet } from "../host/shipped.ts";
import { Progress } from "../system/terminal/progress.ts";
import type { EngineNeeds, JobKind, Runner } from "./job.ts";
import { openLocalRunner } from "./local_runner.ts";
import { type Finished, type ResultStore, runJobs } from "./run_jobs.ts";
import type { RunSettings } from "./run_options.ts";

/** Jobs on a runner, which is opened when the first one has to be done. Declare it with `await using`. */
export class Dispatcher<Job, Result> implements AsyncDisposable {
  /** How many results came from the journal, and how many are new. */
  readonly jobs = { reused: 0, fresh: 0 };
  protected store?: ResultStore<Job, Result>;
  protected queueName: string = crypto.randomUUID();
  #opening?: Promise<Runner<Job, Result>>;
  #runner?: Runner<Job, Result>;

  constructor(
    private readonly kind: JobKind<Job, Result>,
    readonly needs: EngineNeeds,
    private readonly options: RunSettings,
  ) {}

  get interrupted(): boolean {
    return this.options.signal?.aborted ?? false;
  }

  protected async openRunner(): Promise<Runner<Job, Result>> {
    const { kind, needs, options } = this;
    if (needs.table > 0 && !options.supplies?.hasOwnNet) noteBorrowedNet(needs.rules);
    if (!options.queue) return await openLocalRunner(kind, needs, options);
    const { openQueueRunner } = await import("./queue/queue_runner.ts");
    return await openQueueRunner(options.queue, { queue: this.queueName, kind: kind.name, needs }, options.supplies);
  }

  progress(label: string, total: number, unit: string): Progress {
    return new Progress(label, total, unit, this.options.onProgress);
  }

  /** Results in job order. Call it again, once they are all in, for jobs that depend on them. */
  async *results(jobs: Iterable<Job> | AsyncIterable<Job>): AsyncGenerator<Finished<Job, Result>, void> {
    const { store, options } = this;
    const firstNumber = this.jobs.reused + this.jobs.fresh;
    const runner = (): Promise<Runner<Job, Result>> =>
      this.#opening ??= this.openRunner().then((opened) => this.#runner = opened);
    for await (const finished of runJobs(jobs, { store, firstNumber, runner, signal: options.signal })) {
      this.jobs[finished.fresh ? "fresh" : "reused"]++;
      yield finished;
    }
  }

  /** The same with a job for each item, which comes back beside its result. */
  async *resultsFor<Item>(
    items: Iterable<Item>,
    jobFor: (item: Item) => Job,
  ): AsyncGenerator<Finished<Job, Result> & { item: Item }, void> {
    const waiting: Item[] = [];
    const jobs = Iterator.from(items).map((item) => (waiting.push(item), jobFor(item)));
    for await (const finished of this.results(jobs)) yield { ...finished, item: waiting.shift()! };
  }

  /** Gives up the threads and the guests, once all the results are in. */
  async closeRunner(): Promise<void> {
    const [opening, isOpen] = [this.#opening, this.#runner !== undefined];
    this.#opening = this.#runner = undefined;
    // A runner that is still building its tablebase is closed when it is ready, and not waited for.
    const closing = opening?.then((opened) => opened[Symbol.asyncDispose]()).catch(() => {});
    if (isOpen) await closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.closeRunner();
  }
}
