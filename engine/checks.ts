// What callers pass is checked once, on its way in. Notebooks and plain JavaScript have no compiler to do it.
import { InputError } from "./errors.ts";
import { fault } from "./messages/faults.ts";
import { unsignedZero } from "./numbers.ts";
import { oneOf, quote } from "./text.ts";

/** A value as a message shows it. */
export function shown(given: unknown): string {
  if (given === undefined || given === null) return "nothing";
  if (typeof given === "function") return "a function";
  if (typeof given !== "object") return quote(String(given));
  return Array.isArray(given) ? "a list" : given instanceof Promise ? "a promise: await it first" : "an object";
}

export function refuse(name: string, expected: string, given: unknown): never {
  throw new InputError(fault("invalid", name, expected, shown(given)));
}

/** What one argument, option or flag may be. `read` returns the value or throws, and accepts its own results. */
export class Check<T, Fallback = undefined> {
  constructor(
    readonly read: (name: string, given: unknown) => T,
    readonly choices?: readonly string[],
    readonly fallback?: Fallback,
  ) {}

  /** The same, with a default. */
  or(fallback: T): Check<T, T> {
    return new Check(this.read, this.choices, fallback);
  }

  /** The same, or one of these, as a flag gives that has no value or begins with `--no-`. */
  orSwitch<Switch extends boolean>(...switches: Switch[]): Check<T | Switch> {
    return new Check((name, given) => switches.includes(given as Switch) ? given as Switch : this.read(name, given));
  }
}

export function checkThat<T>(expected: string, holds: (given: T) => unknown): Check<T> {
  return new Check((name, given) => holds(given as T) ? given as T : refuse(name, expected, given));
}

/** Text that spells a number counts as that number. */
const asNumber = (given: unknown, spelling: RegExp): unknown =>
  typeof given === "string" && spelling.test(given.trim()) ? Number(given) : given;

export function wholeNumber(name: string, given: unknown, least: number, most: number): number {
  const value = asNumber(given, /^-?\d+$/) as number;
  if (Number.isInteger(value) && value >= least && value <= most) return unsignedZero(value);
  return refuse(name, `a whole number from ${least} to ${most}`, given);
}

export const whole = (least: number, most: number): Check<number> =>
  new Check((name, given) => wholeNumber(name, given, least, most));

export const NUMBER: Check<number> = new Check((name, given) => {
  const value = asNumber(given, /^-?\d*\.?\d+$/);
  return typeof value === "number" ? value : refuse(name, "a number", given);
});
export const SHARE: Check<number> = new Check((name, given) => {
  const share = NUMBER.read(name, given);
  return share >= 0 && share <= 1 ? share : refuse(name, "from 0 to 1", given);
});
export const TEXT: Check<string> = checkThat("text", (given) => typeof given === "string");
export const SWITCH: Check<boolean> = checkThat("true or false", (given) => typeof given === "boolean");

export const callback = <Callback>(): Check<Callback> =>
  checkThat("a function", (given) => typeof given === "function");

export function choice<Name extends string>(names: readonly Name[]): Check<Name> {
  return new Check(checkThat<Name>(oneOf(names), (given) => names.includes(given)).read, names);
}

/** Anything that `for … of` goes through. One item by itself counts as a list. */
export function listOf<T>(item: Check<T>): Check<T[]> {
  return new Check((name, given) => {
    const items = typeof given === "object" && given && Symbol.iterator in given ? [...given as unknown[]] : [given];
    return items.map((one) => item.read(`each of ${name}`, one));
  });
}

export type Checks = Record<string, Check<unknown, unknown>>;

/** What a caller may pass. */
export type OptionsFor<C extends Checks> = { [Key in keyof C]?: ReturnType<C[Key]["read"]> };

/** The same, checked and with its defaults. */
export type Checked<C extends Checks> = {
  [Key in keyof C]: C[Key] extends Check<infer T, infer Fallback> ? T | Fallback : never;
};

const REPEAT_MILLISECONDS = 1000;
const warnedAt = new Map<string, number>();

/** A call in a loop must not fill the screen. */
export function warnSparingly(message: string): void {
  if (performance.now() - (warnedAt.get(message) ?? -Infinity) < REPEAT_MILLISECONDS) return;
  warnedAt.set(message, performance.now());
  console.warn(`warning: ${message}`);
}

/** An unknown key is only a warning, since a program may share one object among calls. Null counts as not given. */
export function checkOptions<C extends Checks>(owner: string, checks: C, given: unknown): Checked<C> {
  const options = (given ?? {}) as Record<string, unknown>;
  if (typeof options !== "object" || Array.isArray(options)) refuse(`the options of ${owner}`, "an object", given);
  for (const key of Object.keys(options).filter((key) => !Object.hasOwn(checks, key))) {
    warnSparingly(`${owner} has no option ${quote(key)}: it takes ${oneOf(Object.keys(checks))}`);
  }
  return Object.fromEntries(
    Object.entries(checks).map(([key, { read, fallback }]) => {
      const value = options[key];
      return [key, value === undefined || value === null ? fallback : read(key, value)];
    }),
  ) as Checked<C>;
}
