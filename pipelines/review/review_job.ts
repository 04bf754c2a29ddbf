import { type Effort, type Judgement, judgeMoves } from "../../analysis/review/judge.ts";
import { parsePosition } from "../../engine/notation/position.ts";
import { finish } from "../../engine/search/budget.ts";
import type { Workbench } from "../jobs/workbench.ts";

export interface ReviewJob {
  kind: "review";
  start: string;
  moves: number[];
  effort: Effort;
}

export function reviewGame({ start, moves, effort }: ReviewJob, bench: Workbench): Judgement[] {
  return finish(judgeMoves(bench.minds(1)[0], { start: parsePosition(start, bench.rules), moves }, { effort }));
}
