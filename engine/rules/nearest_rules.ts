import { RULE_SETS, RULES_NAMES, type RuleSet, type RulesName } from "./rule_sets.ts";

/** A net that sows the wrong way makes proofs several times larger. The other differences mislead it far less. */
function distance(a: RuleSet, b: RuleSet): number {
  const differs = (field: keyof RuleSet): number => Number(a[field] !== b[field]);
  return 8 * differs("leavesOne") + 2 * differs("capturesEven") + differs("capturesAlone") + differs("sweep");
}

/** The named rule set, and so the shipped net, that is most like these rules. */
export function nearestNamedRules(rules: RulesName): RulesName {
  const distanceTo = (named: RulesName): number => distance(RULE_SETS[rules], RULE_SETS[named]);
  return RULES_NAMES.reduce((nearest, named) => distanceTo(named) < distanceTo(nearest) ? named : nearest);
}
