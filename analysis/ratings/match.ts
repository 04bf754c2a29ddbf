// The statistics of a match that is played in pairs of games. Each distinct opening is one sample, however often it
// was played, since most players answer the same position in the same way.
import { finalState, type Game, playerName } from "../../engine/notation/game.ts";
import { pointsFor, winnerOf } from "../../engine/notation/results.ts";
import { total } from "../../engine/numbers.ts";
import { type EloEstimate, estimateFromScores, finiteOrNull, normalisedScale } from "./elo.ts";
import { pooledMean } from "./intervals.ts";
import { givenOpeningOf } from "./openings.ts";

/** One game, from the side of the player who is being rated. */
export interface MatchGame {
  /** 1, 0.5 or 0. */
  points: number;
  /** Their treasury less the opponent's, or null if the game was not played out. */
  margin: number | null;
  movedFirst: boolean;
}

export interface MatchStatistics extends EloEstimate {
  games: number;
  wins: number;
  draws: number;
  losses: number;
  /** How many pairs gave 0, ½, 1, 1½ and 2 points. */
  pairs: number[];
  /** How many distinct openings were played. Each has the same weight in the score, the Elo and the margin. */
  openings: number;
  /** Stones ahead in a game, averaged over both sides of each opening, and half the width of its 95% interval. */
  margin: number | null;
  marginError: number | null;
  /** What whoever played P1 scored, 0 to 1. */
  firstPlayerScore: number | null;
}

/** The pairs that were played from one opening. `scores` and `margins` are sums of each pair's mean. */
interface OpeningTally {
  pairs: number;
  scores: number;
  pairsPlayedOut: number;
  margins: number;
}

export class MatchTally {
  readonly pairs: number[] = [0, 0, 0, 0, 0];
  /** As `pairs`, for only the first pair of each opening. An SPRT needs independent results, and takes these. */
  readonly firstPairs: number[] = [0, 0, 0, 0, 0];
  readonly #openings = new Map<string, OpeningTally>();
  readonly #results = [0, 0, 0];
  #firstPlayerPoints = 0;

  /** `opening` is from `openingKey`. */
  add(opening: string, first: MatchGame, second: MatchGame): void {
    for (const { points, movedFirst } of [first, second]) {
      this.#results[points * 2]++;
      this.#firstPlayerPoints += movedFirst ? points : 1 - points;
    }
    const points = first.points + second.points;
    const tally = this.#openings.get(opening) ?? { pairs: 0, scores: 0, pairsPlayedOut: 0, margins: 0 };
    this.#openings.set(opening, tally);
    this.pairs[points * 2]++;
    if (tally.pairs === 0) this.firstPairs[points * 2]++;
    tally.pairs++;
    tally.scores += points / 2;
    if (first.margin === null || second.margin === null) return;
    tally.pairsPlayedOut++;
    tally.margins += (first.margin + second.margin) / 2;
  }

  statistics(): MatchStatistics {
    const games = 2 * total(this.pairs);
    const [losses, draws, wins] = this.#results;
    const openings = [...this.#openings.values()];
    const byScore = Map.groupBy(openings, ({ scores, pairs }) => scores / pairs);
    const scores = [...byScore.keys()].sort((a, b) => a - b);
    const counts = scores.map((score) => byScore.get(score)!.length);
    const playedOut = openings.filter(({ pairsPlayedOut }) => pairsPlayedOut > 0);
    const margin = pooledMean(playedOut.map((tally) => ({ count: 1, sum: tally.margins / tally.pairsPlayedOut })));
    return {
      games,
      wins,
      draws,
      losses,
      pairs: [...this.pairs],
      openings: openings.length,
      ...estimateFromScores(counts, scores, normalisedScale(this.pairs)),
      margin: finiteOrNull(margin.mean),
      marginError: finiteOrNull(margin.error),
      firstPlayerScore: finiteOrNull(this.#firstPlayerPoints / games),
    };
  }
}

/** The statistics of games that `selfplay` wrote, for the first game's P1. Null unless they are all pairs between two players. */
export function pairedMatch(games: Game[]): (MatchStatistics & { names: string[] }) | null {
  if (games.length === 0 || games.length % 2 === 1) return null;
  const tally = new MatchTally();
  const names = [playerName(games[0], 1), playerName(games[0], 2)];
  const seen = games.map((game, index): MatchGame | null => {
    const side = index % 2 === 0 ? 1 : 2;
    const last = finalState(game);
    const winner = winnerOf(game, last);
    const inPlace = game.tags.Round === `${Math.floor(index / 2) + 1}.${side}` &&
      names.every((name, i) => name === game.tags[`Player${i === 0 ? side : 3 - side}`]);
    if (!inPlace || winner === null) return null;
    const margin = last.gameOver ? last.score[side - 1] - last.score[2 - side] : null;
    return { points: pointsFor(side, winner), margin, movedFirst: side === 1 };
  });
  if (seen.includes(null)) return null;
  for (let first = 0; first < games.length; first += 2) {
    tally.add(givenOpeningOf(games[first]) ?? `pair ${first}`, seen[first]!, seen[first + 1]!);
  }
  return { names, ...tally.statistics() };
}
