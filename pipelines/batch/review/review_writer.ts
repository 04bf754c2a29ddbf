// What turns a review's results into files: a report with its tables, or a season's site.
import type { PlayerSummary } from "../../../analysis/review/players.ts";
import type { Review } from "../../../analysis/review/review.ts";
import type { Language } from "../../../analysis/review/words.ts";
import type { Effort } from "../../../engine/search/judging.ts";
import type { Journal } from "../../jobs/journal.ts";
import type { BatchOptions, JobOptions } from "../../jobs/run_jobs.ts";
import type { CsvDialect } from "../../system/files/csv.ts";

export type ReviewJobOptions = JobOptions & Pick<BatchOptions, "onProgress"> & { effort: Effort; journal: Journal };

export interface WriterSettings {
  jobs: ReviewJobOptions;
  /** How many games will come, and each of them as JSON, for an `OutputRecord`. */
  games: number;
  items: Iterable<unknown>;
  language: Language;
  csv: CsvDialect;
  /** The address of a published viewer. By default, links lead to a copy in the folder. */
  viewer?: string;
}

/** Declare it with `using`. */
export interface ReviewWriter extends Disposable {
  add(review: Review, number: number, source: string): void;
  /** Does the jobs that the files need besides the reviews. */
  runOwnJobs(): Promise<void>;
  /** Writes the files. It is called for a stopped run too, if that has got as far as any before it. */
  finish(players: PlayerSummary[]): Promise<void>;
}
