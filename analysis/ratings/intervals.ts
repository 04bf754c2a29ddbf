// 95% intervals for shares, means and differences.
import { mean, sampleVariance } from "simple-statistics";
import { listOf, NUMBER } from "../../engine/checks.ts";
import { total } from "../../engine/numbers.ts";
import { FEWEST_RESULTS, finiteOrNull, t95, Z_95 } from "./elo.ts";

export interface Interval {
  estimate: number;
  low: number;
  high: number;
}

/** Wilson's interval, which stays sensible with few trials. For a score it takes draws for coin tosses, and so errs wide. */
export function shareInterval(share: number, trials: number): Interval {
  const pull = Z_95 ** 2 / trials;
  const spread = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4);
  const [low, high] = [-spread, spread].map((offset) => (share + pull / 2 + offset) / (1 + pull));
  return { estimate: share, low, high };
}

/** Student's interval, on the smallest sample's degrees of freedom, which errs wide too. */
function studentInterval(estimate: number, ...samples: number[][]): Interval {
  const degrees = Math.min(...samples.map(({ length }) => length)) - 1;
  const error = Math.hypot(...samples.map((sample) => Math.sqrt(sampleVariance(sample) / sample.length)));
  return { estimate, low: estimate - t95(degrees) * error, high: estimate + t95(degrees) * error };
}

export function meanInterval(sample: number[]): Interval | undefined {
  if (sample.length >= FEWEST_RESULTS) return studentInterval(mean(sample), sample);
}

export function riseInterval(before: number[], after: number[]): Interval | undefined {
  if (Math.min(before.length, after.length) < FEWEST_RESULTS) return undefined;
  return studentInterval(mean(after) - mean(before), before, after);
}

/** Some numbers that go together, as the moves of a game do. */
export interface Sample {
  count: number;
  sum: number;
}

/** `error` is half the width of the 95% interval, or NaN where the samples are too few or all alike. */
export function pooledMean(samples: Sample[]): { mean: number; error: number } {
  const count = total(samples.map((sample) => sample.count));
  const mean = total(samples.map((sample) => sample.sum)) / count;
  // The standard error of a ratio, by how far each sample lies from what its count would sum to.
  const gaps = samples.map((sample) => sample.sum - mean * sample.count);
  const hasInterval = samples.length >= FEWEST_RESULTS && gaps.some((gap) => Math.abs(gap) > 1e-9);
  const standardError = Math.sqrt(total(gaps.map((gap) => gap ** 2)) * samples.length / (samples.length - 1)) / count;
  return { mean, error: hasInterval ? t95(samples.length - 1) * standardError : NaN };
}

/**
 * The mean of all the numbers, with a 95% interval that takes only the samples to be independent: games, say, and not
 * their moves. There are no bounds with fewer than five samples, or if all have the same mean.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * const { mean, low, high } = estimateMean([[0, 2, 0], [4], [0, 0], [2, 2], [0, 0]]);
 * assert(mean === 1 && low < 1 && high > 1);
 * ```
 */
export function estimateMean(samples: number[][]): { mean: number; low: number | null; high: number | null } {
  const checked = listOf(listOf(NUMBER)).read("the samples", samples);
  const { mean, error } = pooledMean(checked.map((sample) => ({ count: sample.length, sum: total(sample) })));
  return { mean, low: finiteOrNull(mean - error), high: finiteOrNull(mean + error) };
}
