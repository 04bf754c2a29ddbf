import { statesOf } from "../../../engine/notation/game.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { marginFor } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { finish } from "../../../engine/search/budget.ts";
import type { Allowance, Effort, Judgement } from "../../../engine/search/judging.ts";
import { moveValue } from "../../../engine/search/value.ts";
import type { JobKind } from "../../jobs/job.ts";
import type { JobContext } from "../../jobs/job_context.ts";

export interface ReviewJob {
  start: string;
  moves: number[];
  effort: Allowance;
  /** The path of one to use in place of the shipped one. */
  net?: string;
}

export const HASH_MEGABYTES: Record<Effort, number> = { quick: 2, default: 8, exact: 32 };

function run({ start, moves, effort, net }: ReviewJob, context: JobContext): Judgement[] {
  return finish(context.freshEngines(1, true, net)[0].judgeMoves({ start, moves }, { effort }));
}

/**
 * Whether what is called proven can be. A true value has the parity of the stones, and less its move's loss it is the
 * next position's value, so one changed figure breaks the chain.
 */
export function addsUp({ start, moves }: ReviewJob, judgements: Judgement[], rules: RulesName): boolean {
  const states = statesOf({ start: parsePosition(start, rules), moves });
  return judgements.length === moves.length && judgements.every(({ value, loss, exact }, ply) => {
    if (!exact) return true;
    const state = states[ply], next = states[ply + 1];
    const hasParity = (value + state.lead + state.stonesInPlay) % 2 === 0 && loss % 2 === 0;
    const after = judgements[ply + 1];
    if (next.gameOver) return hasParity && value - loss === marginFor(state, next, next.lead);
    return hasParity && (!after?.exact || value - loss === moveValue(state, next, after).value);
  });
}

export const REVIEW_JOB: JobKind<ReviewJob, Judgement[]> = { name: "review", module: import.meta.url, run };
