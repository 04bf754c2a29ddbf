import { nameOfRules, RULE_SETS, type RuleSet, type RulesName, SWITCHES } from "../../../../engine/rules/rule_sets.ts";
import { checkbox, h, select } from "../../dom.ts";
import { words } from "../../words/words.ts";

const TICKED = ["leave-one", "even-capture", "lone-capture"] as const;

/** A control for each of the rules' switches. */
export function rulesPicker(rules: RulesName, onPick: (rules: RulesName) => void): HTMLElement {
  const say = words();
  const picked = { ...RULE_SETS[rules] };
  const pick = (change: Partial<RuleSet>): void => onPick(nameOfRules(Object.assign(picked, change)));
  const ticks = TICKED.map((name) => {
    const { field } = SWITCHES[name];
    return checkbox(say.switches[name], picked[field], (on) => pick({ [field]: on }));
  });
  const sweep = select(say.sweep, say.sweeps, picked.sweep, (sweep) => pick({ sweep }));
  return h("fieldset", {}, h("legend", {}, say.rules), ticks, sweep);
}
