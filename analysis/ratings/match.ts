// The statistics of a match that is played in pairs of games.
import { finalState, type Game, playerName } from "../../engine/notation/game.ts";
import { pointsFor, winnerOf } from "../../engine/notation/results.ts";
import { total } from "../../engine/numbers.ts";
import { type EloEstimate, estimateElo, FEWEST_RESULTS, finiteOrNull, t95 } from "./elo.ts";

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
  /** Stones ahead in a game, averaged over both sides of each opening, and half the width of its 95% interval. */
  margin: number | null;
  marginError: number | null;
  /** What whoever played P1 scored, 0 to 1. */
  firstPlayerScore: number | null;
}

/** Running totals, which take the same memory however long the match is. */
export class MatchTally {
  readonly pairs: number[] = [0, 0, 0, 0, 0];
  readonly #results = [0, 0, 0];
  #firstPlayerPoints = 0;
  #pairsPlayedOut = 0;
  #margins = 0;
  #squaredMargins = 0;

  add(first: MatchGame, second: MatchGame): void {
    for (const { points, movedFirst } of [first, second]) {
      this.#results[points * 2]++;
      this.#firstPlayerPoints += movedFirst ? points : 1 - points;
    }
    this.pairs[(first.points + second.points) * 2]++;
    if (first.margin === null || second.margin === null) return;
    this.#pairsPlayedOut++;
    const margin = (first.margin + second.margin) / 2;
    this.#margins += margin;
    this.#squaredMargins += margin ** 2;
  }

  statistics(): MatchStatistics {
    const pairs = total(this.pairs);
    const [losses, draws, wins] = this.#results;
    const n = this.#pairsPlayedOut;
    const margin = this.#margins / n;
    const variance = (this.#squaredMargins - n * margin ** 2) / (n - 1);
    return {
      games: 2 * pairs,
      wins,
      draws,
      losses,
      pairs: [...this.pairs],
      ...estimateElo(this.pairs),
      margin: finiteOrNull(margin),
      marginError: n >= FEWEST_RESULTS && variance > 1e-9 ? t95(n - 1) * Math.sqrt(variance / n) : null,
      firstPlayerScore: finiteOrNull(this.#firstPlayerPoints / (2 * pairs)),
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
  for (let first = 0; first < games.length; first += 2) tally.add(seen[first]!, seen[first + 1]!);
  return { names, ...tally.statistics() };
}
