import { OpeningStatistics, STATISTICS_FORMAT } from "../../../analysis/openings/statistics.ts";
import { unusualStones } from "../../../engine/notation/game.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { checkStones, readForRules, statisticsPath } from "../../host/shipped.ts";
import { within } from "../../system/files/errors.ts";
import { type OutputKind, storedKind } from "../../system/files/output_guard.ts";

export const STATISTICS_FILE: OutputKind = storedKind(STATISTICS_FORMAT.format, "opening statistics");

/** The user's `own`, which must be for these rules and any `stones`, or else the shipped ones if there are any. */
export function readStatistics(rules: RulesName, stones?: number, own?: string): OpeningStatistics | undefined {
  // The shipped statistics are of the usual start.
  if (own === undefined && unusualStones(stones)) return undefined;
  const statistics = readForRules(rules, { own, shipped: statisticsPath(rules) }, OpeningStatistics.parse);
  if (own !== undefined) within(own, () => checkStones(statistics!.stones, stones));
  return statistics;
}
