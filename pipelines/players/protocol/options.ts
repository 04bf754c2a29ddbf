// MUI's options: those that an engine declares, and `setoption`.
import { InputError } from "../../../engine/errors.ts";
import { oneOf, quote } from "../../../engine/text.ts";

/** What follows each option's name, such as `type spin min 1 max 64`, by the name in lower case. */
export type DeclaredOptions = Map<string, string>;

export function declaredIn(greeting: string[]): DeclaredOptions {
  return new Map(greeting.flatMap((line) => {
    const [, name, declaration = ""] = /^option name (.+?)(?: (type .*))?$/.exec(line.replace(/\s+/g, " ")) ?? [];
    return name === undefined ? [] : [[name.toLowerCase(), declaration]];
  }));
}

/** It is empty unless the option is a check or a combo. */
export function choicesIn(declaration: string): string[] {
  const type = declaration.split(" ")[1];
  return type === "check" ? ["true", "false"] : type === "combo" ? declaration.split(" var ").slice(1) : [];
}

/** What the value would have to be, if it is not that. */
export function unmetBy(value: string, declaration: string): string | undefined {
  if (declaration.split(" ")[1] === "spin") {
    const [least, most] = [/ min (-?\d+)/, / max (-?\d+)/].map((bound) => bound.exec(declaration)?.[1]);
    const number = /^\s*-?\d+\s*$/.test(value) ? Number(value) : NaN;
    if (number >= Number(least ?? -Infinity) && number <= Number(most ?? Infinity)) return;
    return ["a whole number", least && `from ${least}`, most && `to ${most}`].filter(Boolean).join(" ");
  }
  const choices = choicesIn(declaration);
  if (choices.length > 0 && !choices.some((one) => one.toLowerCase() === value.trim().toLowerCase())) {
    return oneOf(choices);
  }
}

export function comboLine(name: string, chosen: string, choices: readonly string[]): string {
  return `option name ${name} type combo default ${chosen} ${choices.map((one) => `var ${one}`).join(" ")}`;
}

/** Reads the words after `setoption`. */
export function parseSetOption(words: string[]): { name: string; value: string } {
  const text = words.join(" ");
  const [, name, value] = /^name (.+?) value (.+)$/i.exec(text) ?? [];
  if (name === undefined) throw new InputError(`expected "setoption name NAME value VALUE", not ${quote(text)}`);
  return { name, value };
}
