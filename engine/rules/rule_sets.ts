import { Check, TEXT } from "../checks.ts";
import { InputError, oneOf, quote } from "../errors.ts";

export type RulesName = "mangala" | "mangala-last-mover" | "kalah" | "kalah-empty-capture";

export interface RuleSet {
  /** One stone stays behind when a pit with several is sown. */
  leavesOne: boolean;
  /** A last stone that makes an opposing pit even captures it. */
  capturesEven: boolean;
  /** A last stone in an own empty pit is banked even when the facing pit is empty. */
  capturesAlone: boolean;
  /** Who takes the stones that are left when a row empties. */
  sweep: "empty-row" | "last-mover" | "owner";
}

export const RULE_SETS: Readonly<Record<RulesName, RuleSet>> = {
  "mangala": { leavesOne: true, capturesEven: true, capturesAlone: false, sweep: "empty-row" },
  "mangala-last-mover": { leavesOne: true, capturesEven: true, capturesAlone: false, sweep: "last-mover" },
  "kalah": { leavesOne: false, capturesEven: false, capturesAlone: false, sweep: "owner" },
  "kalah-empty-capture": { leavesOne: false, capturesEven: false, capturesAlone: true, sweep: "owner" },
};

export const RULES_NAMES: readonly RulesName[] = Object.freeze(Object.keys(RULE_SETS) as RulesName[]);

export function parseRules(given: unknown): RulesName {
  const name = TEXT.read("rules", given);
  const rules = RULES_NAMES.find((known) => known === name.trim().toLowerCase());
  if (!rules) throw new InputError(`unknown rules ${quote(name)}: choose ${oneOf(RULES_NAMES)}`);
  return rules;
}

export const RULES: Check<RulesName> = new Check((_name, given) => parseRules(given));

/** What a name stands for. Whatever stores a proof stores this too, since a name could come to mean other rules. */
export function switchesOf(rules: RulesName): string {
  const { leavesOne, capturesEven, capturesAlone, sweep } = RULE_SETS[rules];
  const [leave, even, lone] = [leavesOne, capturesEven, capturesAlone].map((on) => on ? "on" : "off");
  return `leave-one=${leave},even-capture=${even},lone-capture=${lone},sweep=${sweep}`;
}

/** What the names stand for in `data/`, and in files of version 1, which hold only the name. */
export const RELEASED_SWITCHES: Readonly<Record<string, string>> = {
  "mangala": "leave-one=on,even-capture=on,lone-capture=off,sweep=empty-row",
  "mangala-last-mover": "leave-one=on,even-capture=on,lone-capture=off,sweep=last-mover",
  "kalah": "leave-one=off,even-capture=off,lone-capture=off,sweep=owner",
  "kalah-empty-capture": "leave-one=off,even-capture=off,lone-capture=on,sweep=owner",
};
