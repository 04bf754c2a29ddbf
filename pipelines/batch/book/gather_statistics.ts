import { OpeningStatistics } from "../../../analysis/openings/statistics.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Archive } from "../../archives/archive.ts";
import { readForRules, statisticsPath } from "../../host/shipped.ts";
import { Progress } from "../../system/terminal/progress.ts";

export const DEFAULT_DEPTH = 10;

/** Games that begin anywhere but the start have no opening, and are left out. */
export async function gatherStatistics(archive: Archive, rules: RulesName, depth: number): Promise<OpeningStatistics> {
  const statistics = new OpeningStatistics(rules, depth);
  const start = `${GameState.start(rules)}`;
  using progress = new Progress("Reading", Infinity, "games");
  for await (const { game, last } of archive) {
    if (`${game.start}` === start) statistics.add(game, last);
    progress.advance(1);
  }
  return statistics;
}

/** The statistics at a path, or else the shipped ones, where the rule set has them. */
export function readStatistics(rules: RulesName, own?: string): OpeningStatistics | undefined {
  return readForRules(rules, { own, shipped: statisticsPath(rules) }, OpeningStatistics.parse);
}
