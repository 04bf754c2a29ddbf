import type { BookValue } from "../../../engine/book.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { Budget, finish } from "../../../engine/search/budget.ts";
import { Search } from "../../../engine/search/search.ts";
import { proveValue } from "../../../engine/search/solving.ts";
import type { Workbench } from "../../jobs/workbench.ts";

/** The positions of one job are siblings, so each proof finds much of its work in the hash. */
export interface BookJob {
  kind: "book";
  positions: string[];
  /** The most that one proof may take, or null for no limit. */
  nodes: number | null;
}

/** Proofs, or where the nodes run out, the estimate of a search with as many nodes again. */
export function valuePositions({ positions, nodes }: BookJob, bench: Workbench): BookValue[] {
  const [mind] = bench.minds(1, false);
  const limits = { nodes: nodes ?? undefined };
  return positions.map((position) => {
    const state = parsePosition(position, bench.rules);
    const { low, high } = finish(proveValue(mind, state, new Budget(mind.kernel, limits)));
    if (low === high) return { value: low, exact: true };
    const search = new Search(mind.kernel, state, { net: true, quiescence: false, seed: 0 });
    finish(search.deepen(new Budget(mind.kernel, limits)));
    return { value: Math.min(Math.max(Math.round(10 * search.value) / 10, low), high), exact: false };
  });
}
