import { valueText } from "../../../analysis/figures.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import { ANALYSIS_OPTIONS, analyzePositions } from "../../batch/positions/answer_positions.ts";
import { count, duration, table } from "../../system/terminal/format.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { PLAYERS_HELP, POSITION_RULES, POSITIONS_HELP } from "../shared_flags.ts";
import { printAnswers } from "../text/positions.ts";

function report(state: GameState, { best, value, exact, pv, depth, nodes, seconds }: Analysis): string {
  const searched = `${count(nodes)} nodes in ${duration(seconds)}`;
  return table([
    ["Best move", best === null ? "none: the game is over" : `pit ${best}`],
    ["Value", `${valueText(value, exact)} stones for P${state.player} (${exact ? "proven" : "an estimate"})`],
    ...best === null ? [] : [["Line", pv.join(" ")], ["Search", exact ? searched : `depth ${depth}, ${searched}`]],
  ], "ll");
}

function run(texts: string[], { json, ...options }: Flags<typeof ANALYSIS_OPTIONS>): Promise<void> {
  return printAnswers(analyzePositions(texts, options), json, report);
}

export const analyzeCommand = defineCommand("analyze", {
  summary: "Show a position with a player's best move, value and line",
  examples: [`"4 11 5"`, "start --player medium:depth=9"],
  notes: `${POSITIONS_HELP}\n\n${PLAYERS_HELP}`,
  checks: ANALYSIS_OPTIONS,
  flags: { ...POSITION_RULES, "--player <player>": "who analyses" },
}).argument("[position...]").action(run);
