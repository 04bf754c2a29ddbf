// The generalised sequential probability ratio test that fastchess and fishtest use (Michel Van den Bergh).
// Each hypothesis is represented by the distribution that is likeliest, given the results, among those that fit it.
import { Check, checkThat, choice, NUMBER } from "../../engine/checks.ts";
import { InputError } from "../../engine/errors.ts";
import { total } from "../../engine/numbers.ts";
import {
  COUNTS,
  FEWEST_RESULTS,
  meanAndDeviation,
  normalisedScale,
  type ResultCounts,
  scoreOfElo,
  scoresOf,
} from "./elo.ts";

export type SprtModel = "normalized" | "logistic";

export interface SprtBounds {
  elo0: number;
  elo1: number;
  model: SprtModel;
}

export interface SprtState extends SprtBounds {
  /** The log-likelihood ratio. The test ends when it leaves ±`llrBound`. */
  llr: number;
  llrBound: number;
  /** "H1" accepts `elo1`, "H0" accepts `elo0`, and null means that more games are needed. */
  decision: "H0" | "H1" | null;
}

const ERROR_RATE = 0.05;
const LLR_BOUND = Math.log((1 - ERROR_RATE) / ERROR_RATE);
/** Stands in for a count of zero, so that every result stays possible. */
const NEARLY_NONE = 1e-3;
/** Beyond this, the fit under a normalised hypothesis need not converge. */
const MOST_ELO = 200;

/** The likeliest distribution, given the observed one, under which `constraint` has a mean of zero. */
function likeliest(observed: number[], constraint: number[]): number[] {
  const tilted = (tilt: number): number[] => observed.map((share, i) => share / (1 + tilt * constraint[i]));
  let low = -1 / Math.max(...constraint);
  let high = -1 / Math.min(...constraint);
  for (let step = 0; step < 50; step++) {
    const middle = (low + high) / 2;
    if (total(tilted(middle).map((share, i) => share * constraint[i])) > 0) low = middle;
    else high = middle;
  }
  return tilted((low + high) / 2);
}

function fit(observed: number[], elo: number, model: SprtModel): number[] {
  const scores = scoresOf(observed);
  if (model === "logistic") return likeliest(observed, scores.map((score) => score - scoreOfElo(elo)));
  // The constraint holds the distribution's own mean and deviation, so it is solved by iteration.
  const deviations = elo / normalisedScale(observed);
  let fitted = observed.map(() => 1 / observed.length);
  for (let step = 0; step < 10; step++) {
    const { mean, deviation } = meanAndDeviation(fitted);
    const lead = (score: number): number => deviations * deviation * (1 + ((score - mean) / deviation) ** 2) / 2;
    fitted = likeliest(observed, scores.map((score) => score - 0.5 - lead(score)));
  }
  return fitted;
}

export const SPRT_MODEL: Check<SprtModel, SprtModel> = choice<SprtModel>(["normalized", "logistic"]).or("normalized");

export const SPRT_BOUNDS: Check<Omit<SprtBounds, "model"> & Partial<SprtBounds>> = new Check((name, given) => {
  const bounds = checkThat<SprtBounds>("an object with elo0 and elo1", (bounds) => bounds?.elo0 !== undefined);
  const { elo0, elo1, model = SPRT_MODEL.fallback } = bounds.read(name, given);
  const [low, high] = [NUMBER.read("elo0", elo0), NUMBER.read("elo1", elo1)];
  if (!(-MOST_ELO <= low && low < high && high <= MOST_ELO)) {
    throw new InputError(`an SPRT needs ELO0 below ELO1, both within ±${MOST_ELO}, not ${low},${high}`);
  }
  return { elo0: low, elo1: high, model: SPRT_MODEL.read("model", model) };
});

/** Tests `elo1` against `elo0`, with a 5% chance of each kind of error. */
export function sprt(counts: ResultCounts, given: Omit<SprtBounds, "model"> & Partial<SprtBounds>): SprtState {
  const bounds = SPRT_BOUNDS.read("the bounds", given) as SprtBounds;
  const weights = COUNTS.read("the counts of results", counts).map((count) => count || NEARLY_NONE);
  const observed = weights.map((x) => x / total(weights));
  const [under0, under1] = [bounds.elo0, bounds.elo1].map((elo) => fit(observed, elo, bounds.model));
  const llr = total(counts) === 0 ? 0 : total(weights.map((weight, i) => weight * Math.log(under1[i] / under0[i])));
  const isDecided = Math.abs(llr) >= LLR_BOUND && total(counts) >= FEWEST_RESULTS;
  return { ...bounds, llr, llrBound: LLR_BOUND, decision: isDecided ? (llr > 0 ? "H1" : "H0") : null };
}
