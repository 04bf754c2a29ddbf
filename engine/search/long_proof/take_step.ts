// A worker's part in a long proof: one limited search, which brings back all that is worth keeping.
import { NO_PIT, UNKNOWN } from "../../kernel/exports.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { COUNT_DIGITS, positionOfKey } from "../../notation/position.ts";
import { rounded } from "../../numbers.ts";
import { Budget, finish } from "../budget.ts";
import { Search } from "../search.ts";
import { NODES_PER_MILLISECOND } from "../thinking.ts";
import { type Findings, type Proven, type Step, stonesIn, type TargetQuestion } from "./findings.ts";
import { pitOrNull, Recorder, ROOT_BYTES } from "./recorder.ts";

/** A guess searches no deeper than a sowing for so many stones above the tablebase, so that an easy proof stays quick. */
const STONES_PER_DEPTH = 2;

function learn(kernel: Kernel, [key, low, high, pit, nodes]: Proven): void {
  ROOT_BYTES.forEach((byte, i) => kernel.root[byte] = COUNT_DIGITS.indexOf(key[i]));
  kernel.exports.learn(low, high, pit ?? NO_PIT, nodes);
}

function search(kernel: Kernel, { key, target }: TargetQuestion, budget: Budget): Pick<Findings, "proven" | "splits"> {
  const { exports } = kernel;
  using recorder = new Recorder(kernel, Math.min(budget.nodesLeft, budget.millisecondsLeft * NODES_PER_MILLISECOND));
  exports.allowNodes(budget.nodesLeft);
  kernel.mustStop = () => budget.isSpent;
  kernel.setRoot(positionOfKey(key, kernel.shared.plan.rules));
  const bound = exports.reaches(target, true);

  const { proven, splits } = recorder.findings;
  const stones = stonesIn(key);
  if (bound < target) proven.push([key, -stones, bound, null, budget.nodes]);
  else if (bound !== UNKNOWN) proven.push([key, bound, stones, pitOrNull(exports.provingPit.value), budget.nodes]);
  return { proven, splits };
}

function guess(kernel: Kernel, key: string, budget: Budget): Pick<Findings, "guess"> {
  const state = positionOfKey(key, kernel.shared.plan.rules);
  const search = new Search(kernel, state);
  finish(search.deepen(budget, Math.ceil((state.stonesInPlay - kernel.tableStones) / STONES_PER_DEPTH)));
  return { guess: { key, gain: kernel.tableValue(state) ?? search.result.value } };
}

/** The hash is kept from step to step, and may be shared with other threads, since all that it holds is proven. */
export function takeStep(kernel: Kernel, step: Step, stop?: () => boolean): Findings {
  const { key, target, nodes, time, known = [] } = step;
  // A guess is brief, and one that was cut short would misdirect the whole proof.
  const budget = new Budget(kernel, { nodes, time: target === undefined ? undefined : time, stop });
  kernel.exports.shareProofs(kernel.shared.plan.threads > 1);
  for (const bounds of known) learn(kernel, bounds);
  const found = target === undefined ? guess(kernel, key, budget) : search(kernel, { key, target }, budget);
  return { proven: [], splits: [], ...found, nodes: budget.nodes, seconds: rounded(budget.seconds, 3) };
}
