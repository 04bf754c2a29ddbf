import { Failure } from "../../system/failure.ts";
import type { Programs, Timed } from "./programs.ts";

export interface Measurement {
  /** What was done, and what came of it. */
  text: string;
  seconds?: number;
  baselineSeconds?: number;
  releaseSeconds?: number;
}

export type Benchmarks = Record<string, (programs: Programs) => Promise<Measurement>>;

export const sumOf = ({ lines }: Timed, field: string): number => lines.reduce((sum, line) => sum + line[field], 0);

export function expectSame(what: string, found: unknown, expected: unknown): void {
  const [a, b] = [found, expected].map((value) => JSON.stringify(value));
  if (a !== b) throw new Failure(`wrong answer for ${what}: ${a}, not ${b}`);
}

/** Fails unless each position's proven bounds overlap the release's, and so unless exact values are equal. */
export function expectAgreement(ours: Timed, release: Timed | undefined): void {
  if (!release) return;
  expectSame("the number of positions, beside the release's", ours.lines.length, release.lines.length);
  ours.lines.forEach(({ position, low, high }, i) => {
    const theirs = release.lines[i];
    if (low <= theirs.high && theirs.low <= high) return;
    const [now, before] = [{ low, high }, theirs].map(({ low, high }) => low === high ? low : `${low} to ${high}`);
    throw new Failure(`the value of ${position} differs: ${now}, but the release proves ${before}`);
  });
}
