import { checkOptions, listOf, type OptionsFor } from "../../engine/checks.ts";
import { THREADS } from "../host/open_engine.ts";
import { QUEUE } from "../jobs/queue/address.ts";
import { SIGNAL } from "../jobs/run_jobs.ts";
import { ENGINES, parseEngineSpecs } from "../players/engine_spec.ts";
import { tryEngine } from "../players/external_player.ts";
import { attempt, PATH } from "../system/errors.ts";
import { PAIR_JOB } from "./arena/pair_job.ts";
import { CORPUS_JOB } from "./corpus/corpus_job.ts";
import { ANSWER_JOB, PUZZLE_JOB, REVIEW_JOB, STEP_JOB, VALUE_JOB } from "./engine_jobs.ts";

/** The kinds of job that a run may send through a queue. */
export const QUEUED_KINDS = [PAIR_JOB, CORPUS_JOB, VALUE_JOB, STEP_JOB, REVIEW_JOB, PUZZLE_JOB, ANSWER_JOB];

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
