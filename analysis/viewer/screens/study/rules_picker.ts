import { parseRules, RULE_SETS, type RulesName, SWITCHES, switchesOf } from "../../../../engine/rules/rule_sets.ts";
import { checkbox, h, select } from "../../dom.ts";
import { words } from "../../words/words.ts";

const TICKED = ["leave-one", "even-capture", "lone-capture"] as const;

/** A control for each of the rules' switches. */
export function rulesPicker(rules: RulesName, onPick: (rules: RulesName) => void): HTMLElement {
  const say = words();
  const shown = RULE_SETS[rules];
  const changes = new Map(switchesOf(rules).split(",").map((setting) => setting.split("=") as [string, string]));
  function pick(name: string, setting: string): void {
    const settings = [...changes.set(name, setting)].map((pair) => pair.join("="));
    onPick(parseRules(`mangala:${settings}`));
  }
  return h(
    "fieldset",
    {},
    h("legend", {}, say.rules),
    TICKED.map((name) =>
      checkbox(say.switches[name], shown[SWITCHES[name].field], (on) => pick(name, on ? "on" : "off"))
    ),
    select(say.sweep, say.sweeps, shown.sweep, (sweep) => pick("sweep", sweep)),
  );
}
