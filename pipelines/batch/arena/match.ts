// A match between two players.
import { type MatchStatistics, MatchTally } from "../../../analysis/ratings/match.ts";
import { sprt, SPRT_BOUNDS, type SprtState } from "../../../analysis/ratings/sprt.ts";
import { callback, checkOptions, type OptionsFor } from "../../../engine/checks.ts";
import { total } from "../../../engine/numbers.ts";
import { commandOfCall } from "../../jobs/run_command.ts";
import type { Entrant, PlayerSource } from "../../players/entrants.ts";
import { PlayerList } from "../../players/player_list.ts";
import { type ArenaResult, playContest, seenFrom } from "./arena.ts";
import { ARENA_OPTIONS, arenaSettings } from "./arena_options.ts";
import type { PlayedPair } from "./pair_job.ts";

const MATCH_OPTIONS = {
  ...ARENA_OPTIONS,
  sprt: SPRT_BOUNDS,
  /** Called after each pair of games. */
  onPair: callback<(soFar: { games: number; llr: number | null }) => void>(),
};

export type MatchOptions = OptionsFor<typeof MATCH_OPTIONS>;

/** Wins, Elo and margins are for `p1`. */
export interface MatchResult extends MatchStatistics, ArenaResult {
  p1: string;
  p2: string;
  sprt: SprtState | null;
  /** For `p1` and then `p2`, while thinking. */
  nodesPerSecond: (number | null)[];
}

/**
 * Plays a match as `selfplay` does, and rates the first player.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * const { wins, losses } = await runMatch((state) => state.legal[0], "easy");
 * assert(wins < losses);
 * ```
 */
export async function runMatch(
  first: PlayerSource,
  second: PlayerSource,
  options: MatchOptions = {},
): Promise<MatchResult> {
  const { sprt: bounds, onPair, ...shared } = checkOptions("runMatch", MATCH_OPTIONS, options);
  const playerList = new PlayerList(shared);
  const players: [Entrant, Entrant] = [playerList.enter(first), playerList.enter(second)];
  const settings = await arenaSettings(shared, playerList, bounds && Infinity);
  const [p1, p2] = players.map(({ name }) => name);
  const tally = new MatchTally();
  const work = players.map(() => ({ nodes: 0, seconds: 0 }));
  let test = bounds ? sprt(tally.firstPairs, bounds) : null;

  function add(_players: unknown, [first, second]: PlayedPair, opening: string): { detail?: string; enough: boolean } {
    tally.add(opening, seenFrom(1, first), seenFrom(2, second));
    work.forEach((spent, player) => {
      spent.nodes += first.nodes[player] + second.nodes[1 - player];
      spent.seconds += first.seconds[player] + second.seconds[1 - player];
    });
    test &&= sprt(tally.firstPairs, test);
    onPair?.({ games: 2 * total(tally.pairs), llr: test?.llr ?? null });
    return { detail: test ? `LLR ${test.llr.toFixed(2)}` : "", enough: Boolean(test?.decision) };
  }

  function summary(): Omit<MatchResult, keyof ArenaResult> {
    const nodesPerSecond = work.map(({ nodes, seconds }) =>
      nodes > 0 && seconds > 0 ? Math.round(nodes / seconds) : null
    );
    return { p1, p2, ...tally.statistics(), sprt: test, nodesPerSecond };
  }

  const sprtWords = bounds ? [`--sprt=${bounds.elo0},${bounds.elo1}`] : [];
  if (bounds?.model === "logistic") sprtWords.push("--model=logistic");
  return await playContest({
    command: "selfplay",
    commandLine: commandOfCall("selfplay", ["--p1", p1, "--p2", p2, ...sprtWords], ARENA_OPTIONS, shared),
    title: `${p1} vs ${p2}`,
    pairings: [players],
    lineup: { p1, p2 },
    endsWithOpenings: bounds !== undefined,
    add,
    summary,
  }, settings);
}
