// Opening statistics on disk: our own file, and a CSV table of moves.
import { type OpeningView, withoutUncounted } from "../../../analysis/openings/explorer.ts";
import { OpeningStatistics, STATISTICS_FORMAT } from "../../../analysis/openings/statistics.ts";
import { unusualStones } from "../../../engine/notation/game.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { checkStones, readForRules, statisticsPath } from "../../host/engine_files.ts";
import { commitWithBackup } from "../../system/backups.ts";
import { within } from "../../system/errors.ts";
import { CsvFile } from "../../system/files/csv.ts";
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

export const MOVE_TABLE: OutputKind = { name: "a table of opening moves", start: /^"?position"?[,;]"?pit"?[,;]/ };

export function writeMoveTable(path: string, rules: RulesName, views: Iterable<OpeningView>): void {
  using file = new CsvFile(path);
  for (const { position, counted, moves } of Iterator.from(views).map(withoutUncounted)) {
    for (const move of moves) {
      const { pit, value, exact, games, wins, draws, losses, score, scoreLow, scoreHigh, margin, reached } = move;
      const results = { games, wins, draws, losses, score, score_low: scoreLow, score_high: scoreHigh, margin };
      const { given, expected, excess, excessLow, excessHigh, mostlyBy } = move;
      const context = { given, expected, excess, excess_low: excessLow, excess_high: excessHigh };
      const supplier = { mostly_by: mostlyBy?.player, mostly_by_games: mostlyBy?.games };
      file.add({ position, pit, value, exact, ...results, reached, counted, ...context, ...supplier, rules });
    }
  }
  commitWithBackup(file);
}
