// Every kind of batch work. A job is plain JSON, and its result follows from it alone (clocks aside).
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { type PairJob, playPair } from "../batch/arena/pair_job.ts";
import { type BookJob, valuePositions } from "../batch/book/book_job.ts";
import { type CorpusJob, playCorpusGames } from "../batch/corpus/corpus_job.ts";
import { type AnalysisJob, analyzePositions } from "../batch/positions/analysis_job.ts";
import { minePuzzleJob, type PuzzleJob } from "../batch/puzzles/puzzle_job.ts";
import { reviewGame, type ReviewJob } from "../batch/review/review_job.ts";
import type { EngineSpec } from "../players/engine_spec.ts";
import { Workbench } from "./workbench.ts";

export type Job = PairJob | ReviewJob | CorpusJob | BookJob | AnalysisJob | PuzzleJob;

/** Returns the function that runs jobs on this thread, whose tablebase is complete. */
export function jobsOn(kernel: Kernel, engines: EngineSpec[]): (job: Job) => unknown {
  const bench = new Workbench(kernel, engines);
  return (job) => {
    switch (job.kind) {
      case "pair":
        return playPair(job, bench);
      case "review":
        return reviewGame(job, bench);
      case "corpus":
        return playCorpusGames(job, bench);
      case "book":
        return valuePositions(job, bench);
      case "puzzles":
        return minePuzzleJob(job, bench);
      case "analysis":
        return analyzePositions(job, bench);
      default:
        throw new Error("unknown kind of job");
    }
  };
}
