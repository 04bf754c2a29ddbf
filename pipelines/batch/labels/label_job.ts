import type { Label } from "../../../engine/search/labelling.ts";
import type { JobKind } from "../../jobs/job.ts";
import type { JobContext } from "../../jobs/job_context.ts";

export interface LabelJob {
  positions: string[];
  moves?: boolean;
  /** Milliseconds for each position. */
  time?: number;
  /** Paths of those to use in place of the shipped ones, or false for no book. */
  book?: string | false;
  net?: string;
}

function run({ positions, moves, time, book, net }: LabelJob, context: JobContext): Label[] {
  const [engine] = context.freshEngines(1, book ?? true, net);
  return positions.map((position) => engine.label(position, { moves, time }));
}

export const LABEL_JOB: JobKind<LabelJob, Label[]> = { name: "label", module: import.meta.url, run };
