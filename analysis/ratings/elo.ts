// Elo from match results, as fastchess computes it: a normal interval on the mean score of games, or of pairs.
import { errorFunction } from "simple-statistics";
import { type Check, checkThat } from "../../engine/checks.ts";
import { clamp, total, unsignedZero } from "../../engine/numbers.ts";

/**
 * How often each result came, worst first: three counts for single games (losses, draws, wins), or five for
 * pairs of games, which share an opening and so are not independent.
 */
export type ResultCounts = readonly number[];

export const COUNTS: Check<ResultCounts> = checkThat(
  "a list of three or five numbers from 0 up",
  (counts) => counts?.length > 1 && counts.every?.((count) => typeof count === "number" && count >= 0),
);

/** Figures that the results cannot give are null. */
export interface EloEstimate {
  /** The mean score of a game, 0 to 1. */
  score: number | null;
  elo: number | null;
  /** Half the width of the 95% interval. */
  eloError: number | null;
  /** The interval's ends. One of them may exist where `eloError` does not, as at a perfect score. */
  eloLow: number | null;
  eloHigh: number | null;
  /** Normalised Elo: the advantage in standard deviations, which does not depend on the draw rate. */
  nElo: number | null;
  nEloError: number | null;
  /** Likelihood of superiority, 0 to 1. */
  los: number | null;
}

export const Z_95 = 1.959963984540054;
/** With fewer independent results there is no interval, likelihood or verdict. */
export const FEWEST_RESULTS = 5;

export const finiteOrNull = (x: number): number | null => Number.isFinite(x) ? unsignedZero(x) : null;
const eloOfScore = (score: number): number => 400 * Math.log10(score / (1 - score));
export const scoreOfElo = (elo: number): number => 1 / (1 + 10 ** (-elo / 400));

/** The score of each result. */
export const scoresOf = (counts: ResultCounts): number[] => counts.map((_, i) => i / (counts.length - 1));

/** Normalised Elo for each standard deviation of one result. */
export const normalisedScale = (counts: ResultCounts): number => 800 / Math.LN10 / Math.sqrt((counts.length - 1) / 2);

export function meanAndDeviation(
  weights: ResultCounts,
  scores = scoresOf(weights),
): { mean: number; deviation: number } {
  const sum = total(weights);
  const mean = total(weights.map((weight, i) => weight * scores[i])) / sum;
  return { mean, deviation: Math.sqrt(total(weights.map((weight, i) => weight * (scores[i] - mean) ** 2)) / sum) };
}

/**
 * Where all results were the same, there is no spread to go by. But with 95% confidence any other result has a
 * chance below 1 - 0.05^(1/n), and the interval allows that chance to the best or worst one.
 */
function scoreInterval(results: number, mean: number, standardError: number): [number, number] {
  if (results < FEWEST_RESULTS) return [NaN, NaN];
  if (standardError > 0) return [mean - Z_95 * standardError, mean + Z_95 * standardError];
  const unseen = 1 - 0.05 ** (1 / results);
  return [mean * (1 - unseen), mean + (1 - mean) * unseen];
}

/**
 * ```ts
 * import assert from "node:assert/strict";
 * assert.equal(estimateElo([34, 54, 63, 64, 75]).elo?.toFixed(1), "55.6");
 * assert.equal(estimateElo([0, 0, 0, 0, 50]).elo, null);
 * ```
 */
export function estimateElo(counts: ResultCounts): EloEstimate {
  counts = COUNTS.read("the counts of results", counts);
  return estimateFromScores(counts, scoresOf(counts), normalisedScale(counts));
}

/** From independent samples, of which `counts[i]` had the score `scores[i]`. `scale` is their `normalisedScale`. */
export function estimateFromScores(counts: ResultCounts, scores: number[], scale: number): EloEstimate {
  const results = total(counts);
  const { mean, deviation } = meanAndDeviation(counts, scores);
  // Rounding can leave a trace of spread where every score is the same.
  const standardError = deviation > 1e-9 ? deviation / Math.sqrt(results) : 0;
  const [low, high] = scoreInterval(results, mean, standardError).map(eloOfScore);
  const ifMeasured = (x: number): number | null =>
    standardError > 0 && results >= FEWEST_RESULTS ? finiteOrNull(x) : null;
  return {
    score: finiteOrNull(mean),
    elo: finiteOrNull(eloOfScore(mean)),
    eloError: ifMeasured((high - low) / 2),
    eloLow: finiteOrNull(low),
    eloHigh: finiteOrNull(high),
    nElo: ifMeasured((mean - 0.5) / deviation * scale),
    nEloError: ifMeasured(Z_95 / Math.sqrt(results) * scale),
    los: ifMeasured(clamp((1 + errorFunction((mean - 0.5) / standardError / Math.SQRT2)) / 2, 0, 1)),
  };
}

/** Student's t for a 95% interval, by the Cornish-Fisher series, which is within 0.01 from four degrees up. */
export function t95(degrees: number): number {
  const z = Z_95;
  return z + (z ** 3 + z) / (4 * degrees) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * degrees ** 2) +
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / (384 * degrees ** 3);
}
