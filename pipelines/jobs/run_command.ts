// A pipeline's call as the command that does the same, with no secret or full path in it.
import type { Checks } from "../../engine/checks.ts";
import { redactDefinition } from "../players/engine_spec.ts";
import { redactPath, redactPlayer } from "../system/redaction.ts";
import { commandText } from "../system/terminal/format.ts";

/** These change no result. The address of a queue or a viewer may also hold a password. */
const LEFT_OUT = ["note", "queue", "viewer", "threads", "signal", "onProgress", "onGame", "onPair"];

/** Stands for games, positions or openings that a script gave in place of a file. */
export const IN_MEMORY = "(in memory)";

/** A function that plays is known by its name. */
function wordFor(value: unknown): string {
  const { name = value } = typeof value === "string" ? {} : value as { name?: string };
  return redactPlayer(redactPath(`${name}`));
}

function wordsFor(option: string, value: unknown): string[] {
  const name = option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  const flag = `--${name}`;
  if (typeof value === "boolean") return [value ? flag : `--no-${name}`];
  if (!Array.isArray(value)) return [flag, wordFor(value)];
  if (option === "engine") return value.flatMap((definition) => [flag, redactDefinition(definition)]);
  if (option === "column") return value.flatMap((choice) => [flag, choice]);
  return [flag, ...option === "openings" ? [IN_MEMORY] : value.map(wordFor)];
}

/** `words` follow the command's name. Then comes a flag for each of the `checks` whose option is not its default. */
export function commandOfCall(command: string, words: string[], checks: Checks, options: object): string {
  const given = Object.entries(options).filter(([option, value]) => {
    if (!(option in checks) || LEFT_OUT.includes(option) || value === undefined) return false;
    const isOff = value === false && option !== "book";
    return !isOff && JSON.stringify(value) !== JSON.stringify(checks[option].fallback);
  });
  return commandText(command, {}, [
    ...words.map(wordFor),
    ...given.flatMap(([option, value]) => wordsFor(option, value)),
  ]);
}
