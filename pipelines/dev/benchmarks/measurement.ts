import { Failure } from "../../system/failure.ts";
import type { Programs, Timed } from "./programs.ts";

export interface Measurement {
  /** What was done, and what came of it. */
  text: string;
  seconds?: number;
  baselineSeconds?: number;
}

export type Benchmarks = Record<string, (programs: Programs) => Promise<Measurement>>;

export const sumOf = ({ lines }: Timed, field: string): number => lines.reduce((sum, line) => sum + line[field], 0);

export function expectSame(what: string, found: unknown, expected: unknown): void {
  const [a, b] = [found, expected].map((value) => JSON.stringify(value));
  if (a !== b) throw new Failure(`wrong answer for ${what}: ${a}, not ${b}`);
}
