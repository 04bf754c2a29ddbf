import { finish } from "../../../engine/search/budget.ts";
import type { Player } from "../../../engine/search/players.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import type { JobKind } from "../../jobs/job.ts";
import type { JobContext } from "../../jobs/job_context.ts";

export interface AnalysisJob {
  positions: string[];
  player: Player;
  /** Shared with whoever asked, who sets it to 1 on leaving. A job that has it cannot go through a queue. */
  abandoned?: Int32Array;
}

function run({ positions, player, abandoned }: AnalysisJob, context: JobContext): Analysis[] {
  const [engine] = context.freshEngines(1, player.book);
  const stop = abandoned && (() => Atomics.load(abandoned, 0) === 1);
  return positions.map((position) => finish(engine.chooseMove(position, player, { seed: 0, stop })));
}

export const ANALYSIS_JOB: JobKind<AnalysisJob, Analysis[]> = { name: "analysis", module: import.meta.url, run };
