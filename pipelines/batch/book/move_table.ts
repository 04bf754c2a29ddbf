// Opening moves as CSV.
import { type OpeningView, withoutUncounted } from "../../../analysis/openings/explorer.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { commitWithBackup } from "../../system/backups.ts";
import { CsvFile } from "../../system/files/csv.ts";
import type { OutputKind } from "../../system/files/output_guard.ts";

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
