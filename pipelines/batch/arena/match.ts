// A match between two players.
import { type MatchStatistics, MatchTally } from "../../../analysis/ratings/match.ts";
import { sprt, type SprtBounds, type SprtState } from "../../../analysis/ratings/sprt.ts";
import { total } from "../../../engine/numbers.ts";
import type { RunSettings } from "../../jobs/dispatcher.ts";
import type { Entrant } from "../../players/entrants.ts";
import { type ArenaResult, playContest, seenFrom } from "./arena.ts";
import type { ArenaSettings } from "./arena_run.ts";
import type { PlayedPair } from "./pair_job.ts";

export interface MatchSettings extends ArenaSettings {
  players: [Entrant, Entrant];
  sprt?: SprtBounds;
  onPair?: (soFar: { games: number; llr: number | null }) => void;
}

/** Wins, Elo and margins are for `p1`. */
export interface MatchResult extends MatchStatistics, ArenaResult {
  p1: string;
  p2: string;
  sprt: SprtState | null;
  /** For `p1` and then `p2`, while thinking. */
  nodesPerSecond: (number | null)[];
}

export async function playMatch(settings: MatchSettings, options: RunSettings): Promise<MatchResult> {
  const { players } = settings;
  const [p1, p2] = players.map(({ name }) => name);
  const tally = new MatchTally();
  const work = players.map(() => ({ nodes: 0, seconds: 0 }));
  let test = settings.sprt ? sprt(tally.pairs, settings.sprt) : null;

  function add(_players: unknown, [first, second]: PlayedPair): { detail?: string; enough: boolean } {
    tally.add(seenFrom(1, first), seenFrom(2, second));
    work.forEach((spent, player) => {
      spent.nodes += first.nodes[player] + second.nodes[1 - player];
      spent.seconds += first.seconds[player] + second.seconds[1 - player];
    });
    test &&= sprt(tally.pairs, test);
    settings.onPair?.({ games: 2 * total(tally.pairs), llr: test?.llr ?? null });
    return { detail: test ? `LLR ${test.llr.toFixed(2)}` : "", enough: Boolean(test?.decision) };
  }

  function summary(): Omit<MatchResult, keyof ArenaResult> {
    const nodesPerSecond = work.map(({ nodes, seconds }) =>
      nodes > 0 && seconds > 0 ? Math.round(nodes / seconds) : null
    );
    return { p1, p2, ...tally.statistics(), sprt: test, nodesPerSecond };
  }

  const contest = {
    command: "selfplay" as const,
    title: `${p1} vs ${p2}`,
    pairings: [players],
    identity: { p1, p2 },
    add,
    summary,
  };
  return await playContest(contest, settings, options);
}
