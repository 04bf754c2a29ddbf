import type { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { boardText } from "../../system/terminal/format.ts";
import { endWithReader, print, printJson } from "../../system/terminal/output.ts";

/** A line of JSON about a position names any rules but the default, so that `--file` reads it back under them. */
export const withRules = (rules: RulesName, line: object): object => rules === "mangala" ? line : { ...line, rules };

/** Prints each position as text and as a board, with its `report` under it. */
export function answerPrinter<Answer extends object>(
  json: boolean | undefined,
  report: (state: GameState, answer: Answer) => string,
): (state: GameState, answer: Answer) => void {
  let gap = "";
  endWithReader();
  return (state, answer) => {
    const title = state.rules === "mangala" ? `${state}` : `${state} (${state.rules})`;
    if (json) printJson(withRules(state.rules, answer));
    else print(`${gap}${title}\n\n${boardText(state)}\n\n${report(state, answer)}`);
    gap = "\n";
  };
}
