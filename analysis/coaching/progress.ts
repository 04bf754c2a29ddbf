// A player's accuracy and rating over time. Each figure has an interval, so that luck is not taken for progress.
import { clamp, total } from "../../engine/numbers.ts";
import { scoreOfElo } from "../ratings/elo.ts";
import { type Interval, meanInterval, riseInterval, shareInterval } from "../ratings/intervals.ts";

/** A game as one player had it. */
export interface Outing {
  /** YYYY-MM-DD. */
  date?: string;
  accuracy: number | null;
  /** For a rated game: their points, and the opponent's rating with the first move's worth counted in. */
  rated?: { points: number; against: number };
}

export interface Period {
  /** Its first and last days, or else games, from 1. */
  first: string | number;
  last: string | number;
  games: number;
  accuracy?: Interval;
  /** After all wins or all losses, the estimate and one end are infinite. */
  rating?: Interval;
}

export interface Course {
  periods: Period[];
  /** Games that are left out because the others have dates. */
  undated: number;
  /** From the earlier half of the games to the later. The score is what was scored above expectation, 0 to 1. */
  accuracyRise?: Interval;
  scoreRise?: Interval;
}

const PERIOD_GAMES = 8, MOST_PERIODS = 8;
const FEWEST_RATED = 3;

const accuraciesIn = (outings: Outing[]): number[] => outings.flatMap(({ accuracy }) => accuracy ?? []);
const ratedIn = (outings: Outing[]): NonNullable<Outing["rated"]>[] => outings.flatMap(({ rated }) => rated ?? []);

/** The rating that would be expected to make this score against these opponents. */
function ratingFor(score: number, opponents: number[]): number {
  if (score < 1e-9 || score > 1 - 1e-9) return score > 0.5 ? Infinity : -Infinity;
  let [low, high] = [-1e4, 1e4];
  while (high - low > 0.01) {
    const middle = (low + high) / 2;
    if (total(opponents.map((other) => scoreOfElo(middle - other))) < score * opponents.length) low = middle;
    else high = middle;
  }
  return low;
}

function performanceIn(outings: Outing[]): Interval | undefined {
  const rated = ratedIn(outings), opponents = rated.map(({ against }) => against);
  if (rated.length < FEWEST_RATED) return undefined;
  const score = shareInterval(total(rated.map(({ points }) => points)) / rated.length, rated.length);
  const [estimate, low, high] = [score.estimate, score.low, score.high].map((share) => ratingFor(share, opponents));
  return { estimate, low, high };
}

/** Runs of nearly equal length. With `byDay`, no day is split. */
function split(outings: Outing[], byDay: boolean): Outing[][] {
  const count = clamp(Math.floor(outings.length / PERIOD_GAMES), 1, MOST_PERIODS);
  const runs: Outing[][] = [[]];
  outings.forEach((outing, index) => {
    const isDue = index >= runs.length * outings.length / count && runs.at(-1)!.length >= PERIOD_GAMES;
    const mayBegin = outings.length - index >= PERIOD_GAMES && !(byDay && outing.date === outings[index - 1]?.date);
    if (isDue && mayBegin) runs.push([]);
    runs.at(-1)!.push(outing);
  });
  return runs;
}

/** In order of date if most games have one, and are not all of one day. Otherwise in the order given. */
export function courseOf(all: Outing[]): Course {
  const dated = all.filter(({ date }) => date).sort((a, b) => a.date!.localeCompare(b.date!));
  const byDay = dated.length > all.length / 2 && dated[0].date !== dated.at(-1)!.date;
  const outings = byDay ? dated : all;
  let games = 0;
  const periods = split(outings, byDay).map((run): Period => {
    const [first, last] = byDay ? [run[0].date!, run.at(-1)!.date!] : [games + 1, games + run.length];
    games += run.length;
    const mean = meanInterval(accuraciesIn(run));
    const accuracy = mean && { ...mean, low: Math.max(mean.low, 0), high: Math.min(mean.high, 100) };
    return { first, last, games: run.length, accuracy, rating: performanceIn(run) };
  });

  const half = Math.floor(outings.length / 2), [earlier, later] = [outings.slice(0, half), outings.slice(half)];
  const rating = performanceIn(outings)?.estimate ?? 0;
  const surplusIn = (some: Outing[]): number[] =>
    ratedIn(some).map(({ points, against }) => points - scoreOfElo(rating - against));
  return {
    periods,
    undated: all.length - outings.length,
    accuracyRise: riseInterval(accuraciesIn(earlier), accuraciesIn(later)),
    scoreRise: riseInterval(surplusIn(earlier), surplusIn(later)),
  };
}
