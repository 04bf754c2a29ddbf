// A rule set is a choice of four switches. Four of the 24 have names, and the others are named by how they differ.
import { Check, shown, TEXT } from "../checks.ts";
import { InputError } from "../errors.ts";
import { fault } from "../messages/faults.ts";

type NamedRules = "mangala" | "mangala-last-mover" | "kalah" | "kalah-empty-capture";

/** A name, and any switches after it: `kalah`, or `mangala:even-capture=off,sweep=owner`. */
export type RulesName = NamedRules | `${NamedRules}:${string}`;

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

const NAMED: Readonly<Record<NamedRules, RuleSet>> = {
  "mangala": { leavesOne: true, capturesEven: true, capturesAlone: false, sweep: "empty-row" },
  "mangala-last-mover": { leavesOne: true, capturesEven: true, capturesAlone: false, sweep: "last-mover" },
  "kalah": { leavesOne: false, capturesEven: false, capturesAlone: false, sweep: "owner" },
  "kalah-empty-capture": { leavesOne: false, capturesEven: false, capturesAlone: true, sweep: "owner" },
};

/** The four rule sets that have names of their own. */
export const RULES_NAMES: readonly RulesName[] = Object.freeze(Object.keys(NAMED) as RulesName[]);

const ON_OFF = { on: true, off: false };

/** Each switch's field of a rule set, and what each of its settings puts there. */
export const SWITCHES = {
  "leave-one": { field: "leavesOne", settings: ON_OFF },
  "even-capture": { field: "capturesEven", settings: ON_OFF },
  "lone-capture": { field: "capturesAlone", settings: { off: false, on: true } },
  "sweep": { field: "sweep", settings: { "empty-row": "empty-row", "last-mover": "last-mover", "owner": "owner" } },
} as const;

/** Such as `leave-one=on`, for each switch in order. */
function settingsOf(rules: RuleSet): string[] {
  return Object.entries(SWITCHES).map(([name, { field, settings }]) => {
    const [setting] = Object.entries(settings).find(([, value]) => value === rules[field])!;
    return `${name}=${setting}`;
  });
}

/** Its own name, or else how it differs from `kalah` if it sows and sweeps as Kalah does, or else from `mangala`. */
export function nameOfRules(rules: RuleSet): RulesName {
  const settings = settingsOf(rules);
  function differencesFrom(base: RulesName): string[] {
    const usual = settingsOf(NAMED[base as NamedRules]);
    return settings.filter((setting) => !usual.includes(setting));
  }
  const base = !rules.leavesOne && rules.sweep === "owner" ? "kalah" : "mangala";
  return RULES_NAMES.find((name) => differencesFrom(name).length === 0) ?? `${base}:${differencesFrom(base)}`;
}

function everyCombination(): RuleSet[] {
  let all = [NAMED.mangala];
  for (const { field, settings } of Object.values(SWITCHES)) {
    all = all.flatMap((rules) => Object.values(settings).map((value) => ({ ...rules, [field]: value })));
  }
  return all;
}

/** By canonical name, which is the only kind that gets past `parseRules`. */
export const RULE_SETS: Readonly<Record<RulesName, RuleSet>> = {
  ...NAMED,
  ...Object.fromEntries(everyCombination().map((rules) => [nameOfRules(rules), rules])),
};

/** The canonical names of all 24 combinations of the switches, the named ones first. */
export const ALL_RULES: readonly RulesName[] = Object.freeze(Object.keys(RULE_SETS) as RulesName[]);

function readSwitches(text: string): Partial<RuleSet> {
  const changes: Record<string, unknown> = {};
  for (const part of text.split(",")) {
    const [name, setting] = part.split(/=(.*)/s).map((word) => word.trim());
    if (!Object.hasOwn(SWITCHES, name)) {
      throw new InputError(fault("unknownSwitch", name, Object.keys(SWITCHES)));
    }
    const { field, settings } = SWITCHES[name as keyof typeof SWITCHES];
    if (!Object.hasOwn(settings, setting)) {
      throw new InputError(fault("badSwitch", name, Object.keys(settings), shown(setting)));
    }
    if (field in changes) throw new InputError(fault("switchTwice", name));
    changes[field] = settings[setting as keyof typeof settings];
  }
  return changes;
}

/** The canonical name, however the rules were spelled. */
export function parseRules(given: unknown): RulesName {
  const text = TEXT.read("rules", given);
  if (Object.hasOwn(RULE_SETS, text)) return text as RulesName;
  const [base, switches] = text.toLowerCase().split(/:(.*)/s).map((part) => part.trim());
  if (!Object.hasOwn(NAMED, base)) throw new InputError(fault("unknownRules", text, RULES_NAMES));
  return nameOfRules({ ...NAMED[base as NamedRules], ...switches !== undefined && readSwitches(switches) });
}

/** Whether the text begins with the name of a rule set. */
export const isRules = (text: string): boolean => Object.hasOwn(NAMED, text.split(":")[0].trim().toLowerCase());

export const RULES: Check<RulesName> = new Check((_name, given) => parseRules(given));

/** What a name stands for. Stored proofs know their rules by name, so a test pins the meaning of each. */
export const switchesOf = (rules: RulesName): string => settingsOf(RULE_SETS[rules]).join();

/** The name as it goes into a file's. Windows forbids a colon there, and a comma would end a player's `net=FILE`. */
export const fileStemOf = (rules: RulesName): string => rules.replace(/[:,]/g, "_").replaceAll("=", "-");

export function checkRules<T extends { rules: string }>(contents: T, rules: RulesName): T {
  if (contents.rules === rules) return contents;
  throw new InputError(`it has rules ${contents.rules}, not ${rules}`);
}
