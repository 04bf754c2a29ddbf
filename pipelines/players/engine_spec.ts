// `--engine name=mine,cmd=./bot,option.Hash=64`: another program that speaks MUI.
import { resolve } from "node:path";
import splitCommand from "string-argv";
import { type Check, listOf, TEXT, wholeNumber } from "../../engine/checks.ts";
import { InputError, quote } from "../../engine/errors.ts";
import { LEVEL_NAMES } from "../../engine/search/players.ts";
import { statOrNull } from "../system/files/errors.ts";
import { readBytes } from "../system/files/stored.ts";
import { sha256, shortHash } from "../system/hashes.ts";

export interface EngineSpec {
  name: string;
  /** The program and its arguments. No shell is involved. */
  command: string[];
  options: Record<string, string>;
  /** Milliseconds to wait for a move that has no time limit of its own. */
  timeout: number;
}

const KEYS = "name, cmd, arg, args, timeout and option.NAME";
const DEFAULT_TIMEOUT = 15_000;
const MOST_HASHED_BYTES = 20e6;
const LONE_QUOTES: Record<string, string> = { "'": `"'"`, '"': `'"'` };

/** Splits at spaces, keeping quoted parts whole. A path that exists is one word, spaces and all. */
export function commandWords(text: string): string[] {
  if (statOrNull(text)?.isFile) return [/[\\/]/.test(text) ? resolve(text) : text];
  // A quote with no partner is a letter, as in Ali'nin, where string-argv would quote all the rest.
  return splitCommand(text.replace(/"[^"]*"|'[^']*'|["']/g, (found) => LONE_QUOTES[found] ?? found));
}

function parseEngineSpec(text: string): EngineSpec {
  const spec: EngineSpec = { name: "", command: [], options: {}, timeout: DEFAULT_TIMEOUT };
  const args: string[] = [];
  if (/\p{Cc}/u.test(text)) throw new InputError("--engine cannot hold line breaks or control characters");
  for (const part of text.split(/,\s*(?=[\w. ]+=)/)) {
    const [key, value = ""] = part.split(/=(.*)/);
    if (key === "name") spec.name = value;
    else if (key === "cmd") spec.command = commandWords(value);
    else if (key === "arg") args.push(value);
    else if (key === "args") args.push(...commandWords(value));
    else if (key === "timeout") spec.timeout = wholeNumber("an engine's timeout", value, 1, 86_400_000);
    else if (/^option\.\w/.test(key)) spec.options[key.slice("option.".length)] = value;
    else throw new InputError(`--engine has no key ${quote(key)}: it takes ${KEYS}`);
  }
  if (!/^[^:\s]+$/.test(spec.name) || spec.command.length === 0) {
    throw new InputError(
      `--engine needs name=NAME,cmd=COMMAND, with no space or colon in the name, not ${quote(text)}`,
    );
  }
  if (LEVEL_NAMES.some((level) => level === spec.name.toLowerCase())) {
    throw new InputError(`${spec.name} is one of our own players`);
  }
  return { ...spec, command: [...spec.command, ...args] };
}

/** Definitions, as `--engine` takes them. */
export const ENGINES: Check<string[], string[]> = listOf(TEXT).or([]);

export function parseEngineSpecs(definitions: string[]): EngineSpec[] {
  const specs = definitions.map(parseEngineSpec);
  const twice = specs.find(({ name }, index) => specs.findIndex((spec) => spec.name === name) < index);
  if (twice) throw new InputError(`two engines are named ${twice.name}`);
  return specs;
}

/** Changes when the command, or a file that it names, does: a rebuilt engine makes a new run. */
export function programFingerprint({ command }: EngineSpec): string {
  return shortHash(JSON.stringify(command.map((word) => {
    const file = statOrNull(word);
    return !file?.isFile ? word : file.size > MOST_HASHED_BYTES ? [file.size, file.mtime] : sha256(readBytes(word));
  })));
}
