import { rounded } from "../../../engine/numbers.ts";
import type { Value } from "../../../engine/search/value.ts";
import type { JobKind } from "../../jobs/job.ts";
import type { JobContext } from "../../jobs/job_context.ts";

/** The positions of one job are siblings, so each proof finds much of its work in the hash. */
export interface BookJob {
  positions: string[];
  /** The most that one proof may take, or null for no limit. */
  nodes: number | null;
  /** The path of one to use in place of the shipped one. */
  net?: string;
}

/** Proofs, or where the nodes run out, the estimate of a search with as many nodes again. */
function run({ positions, nodes, net }: BookJob, context: JobContext): Value[] {
  const [engine] = context.freshEngines(1, false, net);
  return positions.map((position) => {
    const { value, exact } = engine.valuePosition(position, { nodes: nodes ?? undefined });
    return { value: rounded(value, 1), exact };
  });
}

export const BOOK_JOB: JobKind<BookJob, Value[]> = { name: "book", module: import.meta.url, run };
