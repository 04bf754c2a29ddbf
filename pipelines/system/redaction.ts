// Journals, manifests, cards and reports are passed on to other people, so they hold no secret and no full path.
// A hash stands in for each, which still tells one run from another. Redacting twice changes nothing more.
import { scryptSync } from "node:crypto";
import { basename, dirname, isAbsolute } from "node:path";
import { ALL_RULES } from "../../engine/rules/rule_sets.ts";
import { LEVEL_NAMES } from "../../engine/search/players.ts";

export const REDACTED = /redacted-[0-9a-f]{8}/;

const SECRET_NAME = /key|token|secret|pass|pin|auth|credential/i;
const SHORT_NUMBER = /^[-+]?(\d{1,10}|\d{0,10}\.\d+)(e[-+]?\d{1,3})?$/i;
const KNOWN_WORDS: string[] = ["", "true", "false", "on", "off", ...LEVEL_NAMES, ...ALL_RULES];

const hashes = new Map<string, string>();

/** The hash is a slow one, so that a password cannot be found from it by trying a dictionary at speed. */
function redacted(text: string): string {
  return hashes.getOrInsertComputed(text, () => `redacted-${scryptSync(text, "mangala", 4).toString("hex")}`);
}

/** An absolute path keeps only its file's name. */
export function redactPath(path: string): string {
  return isAbsolute(path) ? `${redacted(dirname(path))}/${basename(path)}` : path;
}

/** The same for each path in a player's name, such as `expert:net=FILE`. */
export function redactPlayer(name: string): string {
  return name.replace(/(?<==\s*)\S.*?(?=,\s*\w+\s*=|$)/g, redactPath);
}

/** The value of an option or argument of a user's engine. A number or one of our own words stays, unless `name` suggests a secret. */
export function redactValue(name: string, value: string): string {
  const isHarmless = SHORT_NUMBER.test(value) || KNOWN_WORDS.includes(value.toLowerCase());
  const isRedacted = REDACTED.exec(value)?.[0] === value;
  return isRedacted || (isHarmless && !SECRET_NAME.test(name)) ? value : redacted(value);
}

export const redactOptions = (options: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(options).map(([name, value]) => [name, redactValue(name, value)]));

function redactSetting(name: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => redactSetting(name, item));
  if (typeof value === "string") return redactPlayer(redactPath(value));
  if (name !== "engines" || value === undefined) return value;
  const engine = value as { options: Record<string, string> };
  return { ...engine, options: redactOptions(engine.options) };
}

/** A run's settings, with no secret or full path in them. */
export function redactSettings<Settings extends object>(settings: Settings): Settings {
  const entries = Object.entries(settings).map(([name, value]) => [name, redactSetting(name, value)]);
  return Object.fromEntries(entries);
}

/** The folders of an absolute path in running text, as in a stack trace. */
const FOLDERS = /(?<![\w.:/\\~-])(file:\/\/\/?)?([a-z]:)?([/\\][^\s/\\:"'][^/\\:"']*)+[/\\]/gi;

/** Gives a function that redacts what an engine was told or has said, given the names and values that it was started with. */
export function textRedactor(given: [name: string, value: string][]): (text: string) => string {
  // An engine may quote a value as JSON, or only one of its words.
  const spellings = given.flatMap(([name, value]) =>
    [...new Set([value, JSON.stringify(value).slice(1, -1), ...value.split(/\s+/)])].map((text) => [name, text])
  );
  // A plain word, such as "fast", would be found in too much other text.
  const secrets = spellings.filter(([name, value]) =>
    value !== "" && redactValue(name, value) !== value && (SECRET_NAME.test(name) || !/^[a-z]{1,11}$/i.test(value))
  );
  const patterns = secrets.map(([, value]): [RegExp, string] => {
    // A long secret may have been cut short with the line that quotes it.
    const cutShort = value.length > 24 ? `|${RegExp.escape(value.slice(0, 12))}\\S*` : "";
    const whole = value.length < 6 ? `(?<!\\w)${RegExp.escape(value)}(?!\\w)` : RegExp.escape(value);
    return [new RegExp(whole + cutShort, "g"), redacted(value)];
  });
  return (text) => {
    const [, command, name, value] = /^(setoption name (.*?) value )(.*)$/s.exec(text) ?? [];
    if (given.some((pair) => pair[0] === name)) return command + redactValue(name, value);
    return patterns.reduce((sofar, [pattern, hash]) => sofar.replace(pattern, hash), text).replace(FOLDERS, "…/");
  };
}
