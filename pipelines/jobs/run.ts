// Jobs with a folder, whose journal lets them resume.
//
// Stored results can always be shown again. New ones join them only if the run's traits are as they were, or if all
// that is stored is proven.
import { join, resolve } from "node:path";
import { InputError } from "../../engine/errors.ts";
import { shortHash } from "../system/hashes.ts";
import { warn } from "../system/terminal/output.ts";
import { Dispatcher } from "./dispatcher.ts";
import type { JobKind, Runner } from "./job.ts";
import type { RunIdentity, WantedRun } from "./journal/identity.ts";
import type { Entry, Journal } from "./journal/journal.ts";
import { changesIn, engineTrait, type Traits } from "./journal/traits.ts";
import type { RunSettings } from "./run_options.ts";

/** Jobs that come and go from one call to the next, as an archive's games do. Their results are found by question. */
export interface Roll<Job> {
  jobs(): Iterable<Job>;
  /** How many of the first jobs are all that the stored run began with, or else 0. Version 1 knew jobs only by number. */
  begunWith(stored: RunIdentity): number;
}

export interface RunPlan<Job, Result> extends WantedRun {
  kind: JobKind<Job, Result>;
  /** Words for the default folder's name. */
  title: string;
  /** A run that makes nothing but proofs has none. */
  traits?: Traits;
  /** Values that traits once had, and that the jobs can still be done with. A run that began with one keeps it. */
  formerTraits?: Traits;
  /** Matches the names of the files that the run writes into its folder. */
  outputs: RegExp;
  /** The paths that it reads. */
  inputs?: string[];
  roll?: Roll<Job>;
  /** What a job asks, in terms that no release changes. A stored result answers only the same question. */
  question(job: Job): unknown;
  /** Whether a result is all proof, which no change to the engine can make stale. */
  isProven?(result: Result): boolean;
  /** The `--games` that so many jobs make, for a run that has that flag. */
  gamesIn?(jobs: number, first: Result): number;
  /** Whether a default folder with the same settings will do. */
  fitsIn?(folder: string, stored: RunIdentity): boolean;
  /** Checks that the work can be done: before a new folder is made, or else before the first job that is not stored. */
  beforeWork?(): Promise<void>;
}

export class Run<Job, Result> extends Dispatcher<Job, Result> {
  /** Lines of version 1 have no checksum. One is used only if this bears it out. */
  vouchFor: (job: Job, result: Result) => boolean = () => true;
  readonly #changes: Set<string>;
  readonly #loaded: boolean;
  readonly #begunWith: number;
  #refused = false;
  #warned = false;

  /** Not for direct use: call `openRun`. */
  constructor(
    readonly folder: string,
    private readonly journal: Journal,
    private readonly plan: RunPlan<Job, Result>,
    private readonly today: RunIdentity,
    options: RunSettings,
  ) {
    const { id, identity } = journal.header;
    super(plan.kind, { ...plan.sizes ? identity.needs : plan.needs, firstNet: today.needs.firstNet }, options);
    this.#loaded = !options.signal?.aborted;
    this.#changes = new Set(changesIn(identity.traits, today.traits));
    // The same again when the run resumes, so that it finds the results that are waiting for it.
    this.queueName = `${plan.command}-${shortHash(JSON.stringify([id, today.traits, resolve(folder)]))}`;
    this.#begunWith = plan.roll?.begunWith(identity) ?? 0;
    let unused = journal.firstUnused;
    this.store = {
      take: (number, job) => this.#storedResult(number, job),
      record: (number, job, result) =>
        journal.record({ job: plan.roll ? unused++ : number, key: this.#keyOf(job), result }),
    };
  }

  /** What the stored results were made with. */
  get identity(): RunIdentity {
    return this.journal.header.identity;
  }

  /** What new results must be made with. */
  get traits(): Traits {
    return this.today.traits;
  }

  /** The identity as summaries and manifests give it. Each external engine has the hash of the program that played. */
  get record(): Record<string, unknown> {
    const { command, settings, needs, files, traits } = this.identity;
    const offered = settings.engines as { name: string }[] | undefined;
    const engines = offered?.map((engine) => ({ ...engine, program: traits[engineTrait(engine.name)] }));
    return { command, ...settings, engines, ...needs, ...files };
  }

  /** The day on which the run began. */
  get date(): string {
    return this.journal.header.date;
  }

  /** False if it was stopped before it had given as many results as were stored. Its files would then shrink. */
  get caughtUp(): boolean {
    const { reused, fresh } = this.jobs;
    // In a roll, new jobs may come before the stored ones.
    const given = this.plan.roll ? reused : reused + fresh;
    return !this.interrupted || (this.#loaded && given >= this.journal.size);
  }

  /** How many results the folder held, when it was opened, that a roll's jobs could find. */
  get stored(): number {
    return Math.min(this.journal.keys + this.#begunWith, this.journal.size);
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  storedResults(): Generator<Result, void> {
    return this.journal.results() as Generator<Result, void>;
  }

  /** For a change that shows only in the stored results themselves. */
  noteChange(trait: string): void {
    this.#changes.add(trait);
  }

  /** Refuses now, before anything is written, what would be refused at the first job that is not stored. */
  expectJobs(jobs: number | Iterable<Job>): void {
    if (!this.canGive(jobs)) throw this.#refusal();
  }

  #keyOf(job: Job): string {
    return shortHash(JSON.stringify(this.plan.question(job)));
  }

  #entryFor(number: number, job: Job): Entry | undefined {
    if (!this.plan.roll) return this.journal.read(number);
    const keyed = this.journal.find(this.#keyOf(job));
    const numbered = !keyed && number < this.#begunWith ? this.journal.read(number) : undefined;
    return numbered && numbered.key === undefined ? numbered : keyed;
  }

  #storedResult(number: number, job: Job): Result | undefined {
    const entry = this.#entryFor(number, job);
    if (!entry) {
      const isOrphan = this.plan.roll && this.journal.size > 0 && this.stored === 0;
      if (isOrphan) {
        this.#warnOfRedoing(
          number,
          "know their games only by place, and these are not the same games in the same order",
        );
      }
      return undefined;
    }
    const answers = entry.key === undefined
      ? this.vouchFor(job, entry.result as Result)
      : entry.key === this.#keyOf(job);
    if (answers) return entry.result as Result;
    const why = entry.key === undefined
      ? "have no checksum, and the run's other files do not bear them out"
      : "are another job's";
    this.#warnOfRedoing(number, why);
  }

  #warnOfRedoing(number: number, why: string): void {
    if (!this.#warned) {
      warn(`some results in ${this.journal.path}, from job ${number + 1}, ${why}, so they are worked out again`);
    }
    this.#warned = true;
  }

  /** Whether today's results would be another experiment than the stored ones. */
  #isStale(): boolean {
    return this.#changes.size > 0 && this.storedResults().some((result) => !this.plan.isProven?.(result));
  }

  /** Whether the first so many jobs, or these if they come next, are stored, or else may be done now. */
  canGive(jobs: number | Iterable<Job>): boolean {
    if (this.interrupted || !this.#isStale()) return true;
    if (typeof jobs === "number") return this.journal.firstMissing >= jobs;
    const next = this.jobs.reused + this.jobs.fresh;
    return Iterator.from(jobs).every((job, index) => this.#entryFor(next + index, job));
  }

  #refusal(): InputError {
    this.#refused = true;
    const { firstMissing } = this.journal;
    const games = firstMissing > 0 && this.plan.gamesIn?.(firstMissing, this.storedResults().next().value!);
    return new InputError(
      `${this.folder} cannot go on, since this has changed: ${[...this.#changes].join("; ")}. ` +
        `It is left as it is${games ? `, and --games ${games} shows it` : ""}. For new results, choose another --out`,
    );
  }

  protected override async openRunner(): Promise<Runner<Job, Result>> {
    if (this.#isStale()) throw this.#refusal();
    await this.plan.beforeWork?.();
    // The settings stay, since they name the games that the numbered results belong to.
    if (this.#changes.size > 0) {
      this.journal.adopt({ ...this.today, settings: this.identity.settings, needs: this.needs });
    }
    this.#changes.clear();
    return await super.openRunner();
  }

  override async [Symbol.asyncDispose](): Promise<void> {
    if (this.jobs.reused > 0 && !this.#refused && this.#isStale()) {
      warn(`these are the stored results, and this has changed since: ${[...this.#changes].join("; ")}`);
    }
    this.journal[Symbol.dispose]();
    await super[Symbol.asyncDispose]();
  }
}
