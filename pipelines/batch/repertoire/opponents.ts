// Whom a repertoire is built against: a player, who can be asked anything, or the games of an archive.
import type { Fork, Outlook } from "../../../analysis/openings/repertoire_tree.ts";
import type { OpeningStatistics } from "../../../analysis/openings/statistics.ts";
import { chancesIn } from "../../../analysis/review/chances.ts";
import { pointsOfMargin } from "../../../engine/notation/results.ts";
import { total } from "../../../engine/numbers.ts";
import { deriveSeed } from "../../../engine/random.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import type { PitValues } from "../../../engine/search/labelling.ts";
import type { Entrant } from "../../players/entrants.ts";
import type { RepertoireQuestion } from "./repertoire_job.ts";

/** Gives an answer for each, in order. */
export type AskAll = (label: string, questions: (RepertoireQuestion & { line: number[] })[]) => Promise<PitValues[]>;

export interface Opponent {
  name: string;
  /** For each fork, how often each pit was sown there. */
  replies(forks: Fork[]): Promise<Map<number, number>[]>;
  /** Of the moves that keep the result, those that may be the best against them. */
  shortlist(fork: Fork, keepers: number[]): number[];
  /** Where the lines end. An opponent whose shortlist is always one move needs none. */
  outlooks?(ends: Fork[]): Promise<Outlook[]>;
}

/** A match's seeds come from another series, so that it is no repeat of what the repertoire was fitted to. */
export const seedsFor = (series: "building" | "match", seed: number, count: number): number[] =>
  Array.from({ length: count }, (_, index) => deriveSeed(seed, Number(series === "match"), index));

interface Sparring {
  side: Side;
  /** Who plays on where the repertoire ends. */
  perfect: Entrant;
  samples: number;
  seed: number;
}

export function playerOpponent(opponent: Entrant, { side, perfect, samples, seed }: Sparring, ask: AskAll): Opponent {
  const seedsAt = (line: number[]): number[] => seedsFor("building", deriveSeed(seed, ...line), samples);
  return {
    name: opponent.name,

    async replies(forks) {
      const asked = await ask(
        "Asking",
        forks.map(({ line }) => ({ ask: "replies", line, opponent, seeds: seedsAt(line) })),
      );
      return asked.map((pits) => new Map([...Map.groupBy(pits, (pit) => pit!)].map(([pit, all]) => [pit, all.length])));
    },

    // With perfect play to follow, every winning move scores the whole point.
    shortlist({ values }, keepers) {
      const best = Math.max(...values!.values());
      return keepers.filter((pit) => values!.get(pit) === best);
    },

    async outlooks(ends) {
      const players: [Entrant, Entrant] = [perfect, opponent];
      const questions = ends.map(({ line, reach }) => (
        { ask: "games" as const, line, side, players, seeds: seedsAt(line), ifWon: Math.ceil(samples * reach) }
      ));
      return (await ask("Playing out", questions) as number[][]).map((margins) => (
        { score: total(margins.map(pointsOfMargin)) / margins.length, margin: total(margins) / margins.length }
      ));
    },
  };
}

/** A move's winning chances count as so many games, so that one lucky game does not decide. */
const PRIOR_GAMES = 2;

export function archiveOpponent(name: string, statistics: OpeningStatistics): Opponent {
  /** Moves that were given tell nothing of a player, but they are better than no lines at all. */
  function repliesIn(state: GameState): Map<number, number> {
    const played = state.legal.map((pit) => [pit, statistics.played(state, pit).games] as const);
    const chosen = played.map(([pit, games]) => [pit, games - statistics.given(state, pit)] as const);
    return new Map((chosen.some(([, games]) => games > 0) ? chosen : played).filter(([, games]) => games > 0));
  }

  function scoreOf({ state, values }: Fork, pit: number): number {
    const next = state.after(pit), { wins, draws, losses } = statistics.reached(next);
    const points = (next.player === state.player ? wins : losses) + draws / 2;
    const chances = chancesIn(next, values!.get(pit)!, state.player);
    return (points + PRIOR_GAMES * chances) / (wins + draws + losses + PRIOR_GAMES);
  }

  return {
    name,
    replies: (forks) => Promise.resolve(forks.map(({ state }) => repliesIn(state))),
    shortlist: (
      fork,
      keepers,
    ) => [keepers.reduce((best, pit) => scoreOf(fork, pit) > scoreOf(fork, best) ? pit : best)],
  };
}
