import { rounded } from "../../../engine/numbers.ts";
import type { Value } from "../../../engine/search/value.ts";
import type { Workbench } from "../../jobs/workbench.ts";

/** The positions of one job are siblings, so each proof finds much of its work in the hash. */
export interface BookJob {
  kind: "book";
  positions: string[];
  /** The most that one proof may take, or null for no limit. */
  nodes: number | null;
}

/** Proofs, or where the nodes run out, the estimate of a search with as many nodes again. */
export function valuePositions({ positions, nodes }: BookJob, bench: Workbench): Value[] {
  const [engine] = bench.freshEngines(1, false);
  return positions.map((position) => {
    const { value, exact } = engine.valuePosition(position, { nodes: nodes ?? undefined });
    return { value: rounded(value, 1), exact };
  });
}
