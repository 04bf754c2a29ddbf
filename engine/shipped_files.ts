// Which nets and books ship for which rules. Paths are from the project's root.
import { nearestNamedRules } from "./rules/nearest_rules.ts";
import type { RulesName } from "./rules/rule_sets.ts";

export const shippedNetFile = (rules: RulesName): string => `data/nets/${nearestNamedRules(rules)}.net`;

export const shippedBookFile = (rules: RulesName): string | undefined =>
  rules === "mangala" ? "data/mangala-packed.book" : undefined;

/** The sizes of game, in stones a pit, that have a net for proofs. Each serves these numbers of stones in play. */
const PROOF_NETS = [
  { size: 4, fewest: 0, most: 48, ruleSets: ["mangala", "kalah", "kalah-empty-capture"] },
  { size: 6, fewest: 61, most: 72, ruleSets: ["kalah", "kalah-empty-capture"] },
];

/** The nets for these rules' proofs, besides the usual net. */
export function proofNetFiles(rules: RulesName): { path: string; serves(stones: number): boolean }[] {
  return PROOF_NETS.filter(({ ruleSets }) => ruleSets.includes(rules)).map(({ size, fewest, most }) => (
    { path: `data/nets/${rules}-${size}.net`, serves: (stones) => fewest <= stones && stones <= most }
  ));
}
