import type { Label } from "../../../engine/search/labelling.ts";
import type { JobKind } from "../../jobs/job.ts";
import type { JobContext } from "../../jobs/job_context.ts";

export interface LabelJob {
  positions: string[];
  moves?: boolean;
  /** Milliseconds for each position. */
  time?: number;
  usesBook: boolean;
  /** The path of one to use in place of the shipped one. */
  net?: string;
}

function run({ positions, moves, time, usesBook, net }: LabelJob, context: JobContext): Label[] {
  const [engine] = context.freshEngines(1, usesBook, net);
  return positions.map((position) => engine.label(position, { moves, time }));
}

export const LABEL_JOB: JobKind<LabelJob, Label[]> = { name: "label", module: import.meta.url, run };
