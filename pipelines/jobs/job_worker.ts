// One thread's side of a run: it does each job with the thread's engine and guests.
import { Engine } from "../../engine/engine.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import type { Book } from "../../engine/search/book.ts";
import type { TimeControl } from "../../engine/search/clock.ts";
import type { Findings, Step } from "../../engine/search/long_proof/findings.ts";
import { takeStep } from "../../engine/search/long_proof/take_step.ts";
import type { ProofNets } from "../../engine/search/prover.ts";
import { OwnFiles, readBook, shippedProofNets } from "../host/engine_files.ts";
import { type Entrant, isGuest } from "../players/entrants.ts";
import { Guests } from "../players/guests.ts";
import type { Resources } from "../players/resources.ts";
import { Seat } from "../players/seat.ts";

/**
 * A kind of batch work. A job is plain JSON, and its result follows from it alone (clocks aside).
 * Export the kind from its `module`, where other threads find it by its name.
 */
export interface JobKind<Job, Result> {
  name: string;
  module: string;
  /** What a job asks, beyond its run's settings. Journals store its hash, so it must stay the same in every release. */
  question?(job: Job): unknown;
  run(job: Job, worker: JobWorker): Result | Promise<Result>;
}

/** What all the jobs of one run share. */
export interface WorkerSession {
  kind: { name: string; module: string };
  resources: Resources;
  /** This flag turns 1 when the run ends. All threads share it, so they see that even in the middle of a search. */
  ended: Int32Array<SharedArrayBuffer>;
}

/** A thread's first job brings the session with it. "end" waits until the thread's guests have gone. */
export type JobRequest = { job: unknown; session?: WorkerSession } | "end";

/** A thread may serve one run after another, so it reads each shipped book once. */
const shippedBooks = new Map<RulesName, Book | undefined>();

/**
 * Every engine and seat that a job takes starts with an empty hash, so no result depends on an earlier job. Only where
 * no result can depend on the hash do threads share one, which is then kept from job to job.
 */
export class JobWorker {
  readonly rules: RulesName;
  /** Settles when the run has ended and the guests have gone. */
  readonly dismissed: Promise<void>;
  readonly #guests: Guests;
  readonly #files: OwnFiles;
  readonly #proofNets?: ProofNets;
  #kind?: JobKind<unknown, unknown>;
  #engines: Engine[] = [];
  #mergedBook?: Book;
  readonly #hasEnded = (): boolean => Atomics.load(this.session.ended, 0) === 1;

  constructor(private readonly kernel: Kernel, private readonly session: WorkerSession) {
    const { resources, ended } = session;
    const { rules, table } = kernel.shared.plan;
    kernel.tableStones = table;
    this.rules = rules;
    this.#guests = new Guests(rules, resources);
    this.#files = OwnFiles.holding(resources.files);
    if (resources.net === undefined) this.#proofNets = shippedProofNets(kernel);
    // A job may be waiting for a guest that hangs, so the guests are dismissed without waiting for the job.
    const whenEnded = Promise.resolve(Atomics.waitAsync(ended, 0, 0).value);
    this.dismissed = whenEnded.then(() => this.#guests[Symbol.asyncDispose]());
  }

  async run(job: unknown): Promise<unknown> {
    const { name, module } = this.session.kind;
    this.#kind ??= Object.values<JobKind<unknown, unknown>>(await import(module)).find((kind) => kind.name === name)!;
    return await this.#kind.run(job, this);
  }

  /** The shipped book, with the run's own added. */
  get #book(): Book | undefined {
    const { book, usesShipped } = this.session.resources;
    if (!usesShipped.book) return undefined;
    if (book === undefined) return shippedBooks.getOrInsertComputed(this.rules, (rules) => readBook(rules));
    this.#mergedBook ??= this.#files.withShippedBook(book, this.rules);
    return this.#mergedBook;
  }

  /** Uses the run's own net, or else the usual one. */
  #useNet(): void {
    const { kernel, session: { resources: { net } } } = this;
    kernel.useNet(net === undefined ? undefined : this.#files.weights(net, kernel));
  }

  /** Splits the thread's hash among `count` engines, so that neither side of a game learns from the other's proofs. */
  #freshEngines(count: number): Engine[] {
    const { kernel } = this;
    this.#useNet();
    if (this.#engines.length !== count) {
      const sharesHash = kernel.shared.plan.sharedHash;
      const { address, bytes: allBytes } = kernel.regions.proofHash;
      const bytes = Math.floor(allBytes / count / 64) * 64;
      const parts = { kernel, book: this.#book, files: this.#files, keepsProofs: true, sharesHash };
      const hashes = Array.from({ length: count }, (_, i) => ({ address: address + i * bytes, bytes }));
      this.#engines = hashes.map((hash) => new Engine({ ...parts, hash, proofNets: this.#proofNets }));
    }
    for (const engine of this.#engines) engine.forget();
    return this.#engines;
  }

  freshEngine(): Engine {
    return this.#freshEngines(1)[0];
  }

  /** A step of a long proof whose position has so many stones in play. */
  takeStep(step: Step, stones: number): Findings {
    this.#useNet();
    return this.kernel.withNet(this.#proofNets?.(stones), () => takeStep(this.kernel, step, this.#hasEnded));
  }

  /** Seats for a new game. A guest keeps its process from game to game, and has one for each of its `copies`. */
  freshSeats(entrants: Entrant[], { clock, copies }: { clock?: TimeControl; copies?: number[] } = {}): Seat[] {
    const engines = this.#freshEngines(entrants.length);
    return entrants.map((entrant, index) => {
      // Reading a player's files must not come out of a move's time.
      if (!isGuest(entrant)) this.#files.readFor(entrant, this.rules);
      const guest = this.#guests.playing(entrant, copies?.[index] ?? index);
      return new Seat(entrant, { engine: engines[index], guest, clock, stop: this.#hasEnded });
    });
  }
}

const workers = new WeakMap<Kernel, JobWorker>();

/** A pool calls this on the thread that `kernel` belongs to, one request at a time. */
export default function answerRequest(kernel: Kernel, request: JobRequest): Promise<unknown> {
  if (request === "end") return workers.get(kernel)!.dismissed;
  if (request.session) workers.set(kernel, new JobWorker(kernel, request.session));
  return workers.get(kernel)!.run(request.job);
}
