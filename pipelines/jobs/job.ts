// Every kind of batch work. A job is plain JSON, and its result follows from it alone (clocks aside).
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { type PairJob, playPair } from "../arena/pair_job.ts";
import { Workbench } from "./workbench.ts";

export type Job = PairJob;

/** Returns the function that runs jobs on this thread, whose tablebase is complete. */
export function jobsOn(kernel: Kernel): (job: Job) => unknown {
  const bench = new Workbench(kernel);
  return (job) => {
    switch (job.kind) {
      case "pair":
        return playPair(job, bench);
    }
  };
}
