import { checkOptions, listOf, type OptionsFor } from "../../engine/checks.ts";
import { THREADS } from "../host/open_engine.ts";
import { QUEUE } from "../jobs/queue/address.ts";
import { SIGNAL } from "../jobs/run_options.ts";
import { ENGINES, parseEngineSpecs } from "../players/engine_spec.ts";
import { tryEngine } from "../players/try_engine.ts";
import { attempt, PATH } from "../system/files/errors.ts";
import { PAIR_JOB } from "./arena/pair_job.ts";
import { BOOK_JOB } from "./book/book_job.ts";
import { CORPUS_JOB } from "./corpus/corpus_job.ts";
import { LABEL_JOB } from "./labels/label_job.ts";
import { PUZZLE_JOB } from "./puzzles/puzzle_job.ts";
import { REVIEW_JOB } from "./review/review_job.ts";

/** The kinds of job that a run may send through a queue. */
export const QUEUED_KINDS = [PAIR_JOB, REVIEW_JOB, CORPUS_JOB, BOOK_JOB, PUZZLE_JOB, LABEL_JOB];

export const WORKER_OPTIONS = {
  threads: THREADS,
  engine: ENGINES,
  /** The only nets, books and repertoires that it will read for a run. */
  allowFile: listOf(PATH).or([]),
  signal: SIGNAL.or(new AbortController().signal),
};

/** Does the jobs of the runs on a queue, until it is stopped. */
export async function workFor(url: string, options: OptionsFor<typeof WORKER_OPTIONS>): Promise<void> {
  const queue = QUEUE.read("--queue", url);
  const { threads, engine, allowFile: files, signal } = checkOptions("workFor", WORKER_OPTIONS, options);
  const engines = parseEngineSpecs(engine);
  for (const path of files) attempt("read", path, () => Deno.statSync(path));
  for (const spec of engines) await tryEngine(spec, "mangala");
  const { serveQueue } = await import("../jobs/queue/queue_worker.ts");
  await serveQueue(queue, { threads, kinds: QUEUED_KINDS, engines, files }, signal);
}
