// How values are written, on every surface.
import { NUMBER } from "../engine/checks.ts";
import type { Bounds } from "../engine/search/value.ts";

export function signed(value: number, digits = 0): string {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? "-" : "+"}${size}`;
}

/** A proof is a whole number. An estimate always has a tilde and a decimal. */
export const valueText = (value: number, exact: boolean): string =>
  `${exact ? "" : "~"}${signed(NUMBER.read("a value", value), exact ? 0 : 1)}`;

export const lossText = ({ loss, exact }: { loss: number; exact: boolean }): string =>
  exact ? `${loss}` : `~${loss.toFixed(1)}`;

/** A figure that rests on any estimate has a tilde too. One that does not exist is a dash, and needs none. */
export const marked = (figure: string, exact: boolean): string => exact || !/\d/.test(figure) ? figure : `~${figure}`;

export const rangeText = ({ low, high }: Bounds): string => `from ${signed(low)} to ${signed(high)}`;

let wholeNumbers: Intl.NumberFormat | undefined;

/** A listing calls it for every game. Its format is slow to make, so that is done once, and not at start-up. */
export function count(n: number): string {
  wholeNumbers ??= new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
  return wholeNumbers.format(n);
}

export const plural = (n: number, noun: string): string => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
