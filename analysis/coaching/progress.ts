// A player's accuracy and rating over time. Each figure has an interval, so that luck is not taken for progress.
import { clamp, total } from "../../engine/numbers.ts";
import { scoreOfElo } from "../ratings/elo.ts";
import { type Interval, meanInterval, riseInterval, shareInterval } from "../ratings/intervals.ts";

/** A game as one player had it. */
export interface GamePerformance {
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

const accuraciesIn = (played: GamePerformance[]): number[] => played.flatMap(({ accuracy }) => accuracy ?? []);
const ratedIn = (played: GamePerformance[]): NonNullable<GamePerformance["rated"]>[] =>
  played.flatMap(({ rated }) => rated ?? []);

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

function performanceIn(played: GamePerformance[]): Interval | undefined {
  const rated = ratedIn(played), opponents = rated.map(({ against }) => against);
  if (rated.length < FEWEST_RATED) return undefined;
  const score = shareInterval(total(rated.map(({ points }) => points)) / rated.length, rated.length);
  const [estimate, low, high] = [score.estimate, score.low, score.high].map((share) => ratingFor(share, opponents));
  return { estimate, low, high };
}

/** Runs of nearly equal length. With `byDay`, no day is split. */
function split(played: GamePerformance[], byDay: boolean): GamePerformance[][] {
  const count = clamp(Math.floor(played.length / PERIOD_GAMES), 1, MOST_PERIODS);
  const runs: GamePerformance[][] = [[]];
  played.forEach((game, index) => {
    const isDue = index >= runs.length * played.length / count && runs.at(-1)!.length >= PERIOD_GAMES;
    const mayBegin = played.length - index >= PERIOD_GAMES && !(byDay && game.date === played[index - 1]?.date);
    if (isDue && mayBegin) runs.push([]);
    runs.at(-1)!.push(game);
  });
  return runs;
}

/** In order of date if most games have one, and are not all of one day. Otherwise in the order given. */
export function courseOf(all: GamePerformance[]): Course {
  const dated = all.filter(({ date }) => date).sort((a, b) => a.date!.localeCompare(b.date!));
  const byDay = dated.length > all.length / 2 && dated[0].date !== dated.at(-1)!.date;
  const played = byDay ? dated : all;
  let games = 0;
  const periods = split(played, byDay).map((run): Period => {
    const [first, last] = byDay ? [run[0].date!, run.at(-1)!.date!] : [games + 1, games + run.length];
    games += run.length;
    const mean = meanInterval(accuraciesIn(run));
    const accuracy = mean && { ...mean, low: Math.max(mean.low, 0), high: Math.min(mean.high, 100) };
    return { first, last, games: run.length, accuracy, rating: performanceIn(run) };
  });

  const half = Math.floor(played.length / 2), [earlier, later] = [played.slice(0, half), played.slice(half)];
  const rating = performanceIn(played)?.estimate ?? 0;
  const surplusIn = (some: GamePerformance[]): number[] =>
    ratedIn(some).map(({ points, against }) => points - scoreOfElo(rating - against));
  return {
    periods,
    undated: all.length - played.length,
    accuracyRise: riseInterval(accuraciesIn(earlier), accuraciesIn(later)),
    scoreRise: riseInterval(surplusIn(earlier), surplusIn(later)),
  };
}
