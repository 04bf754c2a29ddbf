import { unsignedZero } from "./numbers.ts";

/** A mistake in what the caller gave us, as opposed to a bug. Its message is one line that names the cause. */
export class InputError extends Error {
  override name = "InputError";
}

/** Someone's text as it appears in a message: quoted, on one line, and cut short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/** Joins choices for a message: "a, b or c". */
export function oneOf(choices: readonly (string | number)[]): string {
  return choices.length < 2 ? choices.join("") : `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
}

/** Returns a number, or text in digits, as a whole number within a range. */
export function wholeNumber(what: string, given: number | string, least: number, most: number): number {
  const value = typeof given === "string" && /^-?\d+$/.test(given.trim()) ? Number(given) : given;
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) {
    return unsignedZero(value);
  }
  throw new InputError(`${what} must be a whole number from ${least} to ${most}, not ${quote(String(given))}`);
}
