// `--engine name=mine,cmd=./bot,option.Hash=64`: a program that speaks MUI, or with `module=`, a module.
import { isAbsolute, resolve } from "node:path";
import splitCommand from "string-argv";
import { type Check, listOf, TEXT, wholeNumber } from "../../engine/checks.ts";
import { InputError } from "../../engine/errors.ts";
import { DAY_MILLISECONDS, parseTimeControl, type TimeControl } from "../../engine/search/clock.ts";
import { LEVEL_NAMES } from "../../engine/search/players.ts";
import { quote } from "../../engine/text.ts";
import { statOrNull } from "../system/errors.ts";
import { REDACTED, redactPath, redactValue } from "../system/redaction.ts";
import { DEFAULT_TIMEOUT } from "./entrants.ts";

export interface EngineSpec {
  name: string;
  /** The program and its arguments, unless it is a module. No shell is involved. */
  command: string[];
  /** The folder that the program runs in. */
  dir?: string;
  module?: string;
  options: Record<string, string>;
  /** Its own, in place of the match's. */
  clock?: TimeControl;
  /** Milliseconds to wait for a move that has no time limit of its own. */
  timeout: number;
}

const KEYS = "name, cmd, module, arg, args, dir, tc, timeout and option.NAME";
const LONE_QUOTES: Record<string, string> = { "'": `"'"`, '"': `'"'` };

function splitWords(text: string): string[] {
  // A quote with no partner is a letter, as in Ali'nin, where string-argv would quote all the rest.
  return splitCommand(text.replace(/"[^"]*"|'[^']*'|["']/g, (found) => LONE_QUOTES[found] ?? found));
}

/** Splits at spaces, keeping quoted parts whole. A path that exists is one word, spaces and all. */
export function commandWords(text: string, dir = "."): string[] {
  if (statOrNull(resolve(dir, text))?.isFile) return [/[\\/]/.test(text) ? resolve(dir, text) : text];
  return splitWords(text);
}

/** With `dir=`, the program is looked for there, and then where the user stands. */
function commandIn(dir: string, text: string): string[] {
  const [program, ...args] = commandWords(text, dir);
  const places = /[\\/]/.test(program) ? [dir, "."] : [dir];
  return [places.map((place) => resolve(place, program)).find((path) => statOrNull(path)?.isFile) ?? program, ...args];
}

function keysAndValues(definition: string): [string, string][] {
  return definition.split(/,\s*(?=[\w. ]+=|option\.[^,=]+=)/).map((part) => {
    const [key, value = ""] = part.split(/=(.*)/);
    return [key, value];
  });
}

function parseEngineSpec(text: string): EngineSpec {
  const spec: EngineSpec = { name: "", command: [], options: {}, timeout: DEFAULT_TIMEOUT };
  const args: string[] = [];
  const keys = new Set<string>();
  let cmd = "";
  if (/\p{Cc}/u.test(text)) throw new InputError("--engine cannot hold line breaks or control characters");
  if (REDACTED.test(text)) throw new InputError(`--engine needs the real value in place of ${REDACTED.exec(text)}`);
  for (const [key, value] of keysAndValues(text)) {
    if (keys.has(key)) throw new InputError(`--engine has ${quote(key)} set twice`);
    if (key !== "arg" && key !== "args") keys.add(key);
    if (key === "name" || key === "module" || key === "dir") spec[key] = value;
    else if (key === "cmd") cmd = value.trim();
    else if (key === "arg") args.push(value);
    else if (key === "args") args.push(...commandWords(value));
    else if (key === "tc") spec.clock = parseTimeControl("an engine's tc", value);
    else if (key === "timeout") spec.timeout = wholeNumber("an engine's timeout", value, 1, DAY_MILLISECONDS);
    else if (/^option\.[\p{L}\w]/u.test(key)) spec.options[key.slice("option.".length)] = value;
    else throw new InputError(`--engine has no key ${quote(key)}: it takes ${KEYS}`);
  }
  const { name, module, dir } = spec;
  if (!/^[^:\s]+$/.test(name) || Boolean(cmd) === Boolean(module)) {
    throw new InputError(
      "--engine needs name=NAME,cmd=COMMAND or name=NAME,module=FILE, with no space or colon in the name, " +
        `not ${quote(text)}`,
    );
  }
  if (LEVEL_NAMES.some((level) => level === name.toLowerCase())) {
    throw new InputError(`${name} is one of our own players`);
  }
  if (module && args.length > 0) throw new InputError(`the module ${name} takes option.NAME, and no arg or args`);
  if (module) return { ...spec, module: resolve(dir ?? ".", module) };
  return { ...spec, command: [...dir ? commandIn(dir, cmd) : commandWords(cmd), ...args] };
}

const FLAG = /^(--[a-z][a-z-]*|-[a-z])(?:=(.*))?$/i;

/** Those of a program's arguments that are neither flags nor files, each with the flag that it follows. */
export function argumentValues({ command: [, ...args], dir = "." }: EngineSpec): [flag: string, value: string][] {
  return args.flatMap((word, at): [string, string][] => {
    const match = FLAG.exec(word);
    const [flag, value = ""] = match ? match.slice(1) : [args[at - 1] ?? "", word];
    return value === "" || statOrNull(resolve(dir, value)) ? [] : [[flag, value]];
  });
}

/** A definition that may be shown to other people. */
export function redactDefinition(definition: string): string {
  const spec = parseEngineSpec(definition);
  const flagsByValue = new Map(argumentValues(spec).map(([flag, value]) => [value, flag]));
  function redactWord(word: string): string {
    const [, flag, value] = FLAG.exec(word) ?? [];
    if (value !== undefined) return `${flag}=${redactWord(value)}`;
    return flagsByValue.has(word) ? redactValue(flagsByValue.get(word)!, word) : redactPath(word);
  }
  function redactPart(key: string, value: string): string {
    if (key.startsWith("option.")) return redactValue(key, value);
    // A folder's own name may be the user's.
    if (key === "dir") return isAbsolute(value) ? redactValue(key, value) : value;
    if (key === "arg") return redactWord(value);
    if ((key !== "cmd" && key !== "args") || statOrNull(resolve(spec.dir ?? ".", value))) return redactPath(value);
    return splitWords(value).map(redactWord).map((word) => /\s/.test(word) ? `"${word}"` : word).join(" ");
  }
  return keysAndValues(definition).map(([key, value]) => `${key}=${redactPart(key, value)}`).join(",");
}

/** Definitions, as `--engine` takes them. */
export const ENGINES: Check<string[], string[]> = listOf(TEXT).or([]);

export function parseEngineSpecs(definitions: string[]): EngineSpec[] {
  const specs = definitions.map(parseEngineSpec);
  const twice = specs.find(({ name }, index) => specs.findIndex((spec) => spec.name === name) < index);
  if (twice) throw new InputError(`two engines are named ${twice.name}`);
  return specs;
}
