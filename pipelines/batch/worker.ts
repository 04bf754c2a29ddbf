import { PAIR_JOB } from "./arena/pair_job.ts";
import { BOOK_JOB } from "./book/book_job.ts";
import { CORPUS_JOB } from "./corpus/corpus_job.ts";
import { PUZZLE_JOB } from "./puzzles/puzzle_job.ts";
import { REVIEW_JOB } from "./review/review_job.ts";

/** The kinds of job that a run may send through a queue. */
export const QUEUED_KINDS = [PAIR_JOB, REVIEW_JOB, CORPUS_JOB, BOOK_JOB, PUZZLE_JOB];
