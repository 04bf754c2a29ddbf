import { finish } from "../../../engine/search/budget.ts";
import type { Player } from "../../../engine/search/players.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import type { Workbench } from "../../jobs/workbench.ts";

export interface AnalysisJob {
  kind: "analysis";
  positions: string[];
  player: Player;
}

export function analyzePositions({ positions, player }: AnalysisJob, bench: Workbench): Analysis[] {
  const [engine] = bench.freshEngines(1, player.book);
  return positions.map((position) => finish(engine.chooseMove(position, player, { seed: 0 })));
}
