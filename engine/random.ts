// Seeded randomness. Work that may run in any order draws from its own seed, derived from the run's.
import { type Check, whole } from "./checks.ts";

export const DEFAULT_SEED = 1;
export const SEED: Check<number, number> = whole(0, Number.MAX_SAFE_INTEGER).or(DEFAULT_SEED);

function scramble(x: number): number {
  x = Math.imul(x ^ x >>> 16, 0x7feb352d);
  x = Math.imul(x ^ x >>> 15, 0x846ca68b);
  return (x ^ x >>> 16) >>> 0;
}

/** A 32-bit seed that depends on every part, each a whole number below 2^53. */
export function deriveSeed(...parts: number[]): number {
  return parts.reduce((seed, part) => scramble(scramble(seed + 0x9e3779b9 ^ part) ^ part / 2 ** 32), 0);
}

export class Random {
  #state: number;

  constructor(...seedParts: number[]) {
    this.#state = deriveSeed(...seedParts);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    this.#state = this.#state + 0x9e3779b9 | 0;
    return scramble(this.#state) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }
}
