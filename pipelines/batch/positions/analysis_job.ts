import { parsePosition } from "../../../engine/notation/position.ts";
import { finish } from "../../../engine/search/budget.ts";
import type { Player } from "../../../engine/search/players.ts";
import { type Choice, think } from "../../../engine/search/thinking.ts";
import type { Workbench } from "../../jobs/workbench.ts";

export interface AnalysisJob {
  kind: "analysis";
  positions: string[];
  player: Player;
}

export function analyzePositions({ positions, player }: AnalysisJob, bench: Workbench): Choice[] {
  const [mind] = bench.minds(1, player.book);
  return positions.map((position) =>
    finish(think(mind, parsePosition(position, bench.rules), player, { seed: 0 }, false))
  );
}
