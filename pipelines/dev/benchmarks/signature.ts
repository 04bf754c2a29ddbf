// Node counts that change whenever the search or the solver does. A test pins them, so that no change goes unnoticed.
import { openEngine } from "../../host/open_engine.ts";

export const BENCH_POSITIONS = [
  "start",
  "4 11 5",
  "3 4 12 0 12 10 12 9 1 4 2 9",
  "2,2,7,2,1,1/5/1,1,2,1,1,1/21/1",
  "0,1,15,0,3,1/6/2,0,6,1,4,1/8/2",
];

export async function signature(): Promise<Record<"handSearch" | "netSearch" | "solver" | "race", number>> {
  using engine = await openEngine({ table: 14, hash: 8, book: false });
  const nodesOf = (player: string): number =>
    BENCH_POSITIONS.reduce((sum, position) => sum + engine.analyze(position, { player }).nodes, 0);
  const proofNodes = (nodes?: number): number => {
    engine.forget();
    return BENCH_POSITIONS.slice(3).reduce((sum, position) => sum + engine.solve(position, { nodes }).nodes, 0);
  };
  return {
    handSearch: nodesOf("medium:depth=12"),
    netSearch: nodesOf("expert:depth=10"),
    solver: proofNodes(1e9),
    race: proofNodes(),
  };
}
