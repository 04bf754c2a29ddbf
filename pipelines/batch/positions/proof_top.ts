// A `.proof` file holds the top of a long proof. Checking it confirms that the value follows from its leaves, and
// proves a sample of the leaves again.
import * as v from "valibot";
import { listFormat } from "../../../analysis/stored_json.ts";
import { checkOptions, type OptionsFor, whole } from "../../../engine/checks.ts";
import { COUNT_DIGITS, parsePosition, positionKey } from "../../../engine/notation/position.ts";
import { clamp, rounded } from "../../../engine/numbers.ts";
import { Random, SEED } from "../../../engine/random.ts";
import { parseRules, type RulesName } from "../../../engine/rules/rule_sets.ts";
import { firstPitOf, MAX_STONES } from "../../../engine/rules/sowing.ts";
import { stonesIn } from "../../../engine/search/long_proof/findings.ts";
import type { LongProof } from "../../../engine/search/long_proof/long_proof.ts";
import { answerIn, checkTop, type TopClaim, topOf } from "../../../engine/search/long_proof/top.ts";
import { ProofTree } from "../../../engine/search/long_proof/tree.ts";
import { THREADS } from "../../host/open_engine.ts";
import { HASH, sizeForSteps, TABLE } from "../../host/sizes.ts";
import { runJobsFor } from "../../jobs/run_jobs.ts";
import { loadResources } from "../../players/resources.ts";
import { Failure, PATH, within } from "../../system/errors.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { readStored } from "../../system/files/stored.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { STEP_JOB, type StepJob } from "../engine_jobs.ts";

const isKey = (key: string): boolean =>
  key.length === 12 && [...key].every((digit) => COUNT_DIGITS.includes(digit)) && stonesIn(key) <= MAX_STONES;

const CLAIM = v.pipe(
  v.strictTuple([
    v.pipe(v.string(), v.check(isKey, "it is no position")),
    v.picklist([">=", "<="]),
    v.number(),
    v.boolean(),
  ]),
  v.check(
    ([key, , gain]) => Math.abs(gain) <= stonesIn(key) && (stonesIn(key) - gain) % 2 === 0,
    "it is no possible gain",
  ),
);

const FORMAT = listFormat("mangala-proof", {
  position: v.string(),
  rules: v.string(),
  value: v.number(),
  nodes: v.number(),
  seconds: v.number(),
  claims: v.array(CLAIM),
});

/** A top has a claim for so many nodes of its proof. The most claims make a file of about 1 MB. */
const CLAIMS = { nodesEach: 50_000, fewest: 500, most: 30_000 };

/** A proof that is unfinished, or that no step had to split, has no top to write. */
export function writeProofTop({ state, tree, key, solution }: LongProof, path: string): void {
  const { position, value, exact, nodes, seconds } = solution;
  if (!exact || !tree.hasSplits) return;
  const claims = topOf(tree, key, clamp(nodes / CLAIMS.nodesEach, CLAIMS.fewest, CLAIMS.most));
  const contents = { position, rules: state.rules, value, nodes, seconds: rounded(seconds, 1), claims };
  writeAtomically(path, FORMAT.write(contents));
}

export const SAMPLE_OPTIONS = {
  leaves: whole(0, 1e9).or(100),
  seed: SEED,
  net: PATH,
  table: TABLE,
  hash: HASH,
  threads: THREADS,
};

export interface SampledProof {
  position: string;
  rules: RulesName;
  value: number;
  /** The moves that the claims show to hold the value. Others may too. */
  best: number[];
  claims: number;
  leaves: number;
  /** How many leaves were proven again, and in how many nodes. */
  sampled: number;
  nodes: number;
}

/** Checks a `.proof` file, as `certificate sample` does, and throws at the first fault. */
export async function sampleProof(
  path: string,
  options: OptionsFor<typeof SAMPLE_OPTIONS> = {},
): Promise<SampledProof> {
  const settings = checkOptions("sampleProof", SAMPLE_OPTIONS, options);
  const { position, value, claims, ...stored } = readStored(path, FORMAT.parse);
  const state = within(path, () => parsePosition(position, parseRules(stored.rules)));
  const { rules } = state;
  const best = within(path, () => checkTop(state, value, claims)).map((pit) => firstPitOf(state.player) + pit);

  const leaves = claims.filter(([, , , isLeaf]) => isLeaf);
  const sample = new Random(settings.seed).shuffled(leaves).slice(0, settings.leaves);
  const size = sizeForSteps(state, { ...settings, rules }, false);
  const resources = await loadResources(rules, { net: settings.net, book: false });
  const jobFor = (claim: TopClaim): StepJob => ({
    ...answerIn(claim),
    root: positionKey(state),
    nodes: Number.MAX_SAFE_INTEGER,
  });
  using progress = new Progress("Proving leaves again", sample.length, "leaves");
  let nodes = 0;
  for await (const { item, result } of runJobsFor(STEP_JOB, sample, jobFor, { ...settings, size, resources })) {
    const { key, target, reaches } = answerIn(item);
    const tree = new ProofTree(rules);
    tree.add(result);
    const { low, high } = tree.entryOf(key);
    if (reaches ? low < target : high >= target) {
      throw new Failure(`${path}: the claim ${item.slice(0, 3).join(" ")} is false`);
    }
    nodes += result.nodes;
    progress.advance(1);
  }
  return { position, rules, value, best, claims: claims.length, leaves: leaves.length, sampled: sample.length, nodes };
}
