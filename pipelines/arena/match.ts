// A match between two players, in pairs of games.
import { type MatchGame, type MatchStatistics, MatchTally } from "../../analysis/ratings/match.ts";
import { checkSprtBounds, sprt, type SprtBounds, type SprtState } from "../../analysis/ratings/sprt.ts";
import { deriveSeed } from "../../engine/random.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { type Player, usesNet } from "../../engine/search/players.ts";
import { DEFAULT_TABLE } from "../engine/tablebase.ts";
import { writeJson } from "../files/atomic.ts";
import { Run, type RunOptions } from "../jobs/run.ts";
import type { EngineNeeds } from "../jobs/runner.ts";
import { VERSION } from "../version.ts";
import { ARENA_FILES, GameFiles, winningSeat } from "./game_files.ts";
import { openings } from "./openings.ts";
import type { PairJob, PlayedGame, PlayedPair } from "./pair_job.ts";

export interface MatchSettings {
  players: [Player, Player];
  /** Infinity leaves the end to the SPRT. */
  pairs: number;
  sprt?: SprtBounds;
  rules: RulesName;
  seed: number;
  table?: number;
  onPair?: (soFar: { games: number; llr: number | null }) => void;
}

/** Wins, Elo and margins are for `p1`. */
export interface MatchResult extends MatchStatistics {
  p1: string;
  p2: string;
  distinctGames: number;
  sprt: SprtState | null;
  /** For `p1` and then `p2`, while thinking. */
  nodesPerSecond: (number | null)[];
  /** Of this command alone, so without the time of games that were resumed. */
  seconds: number;
  /** Games that an earlier command had already played. */
  resumedGames: number;
  interrupted: boolean;
  out: string;
}

export function engineNeeds(players: Player[], rules: RulesName, table = DEFAULT_TABLE): EngineNeeds {
  return players.some(usesNet) ? { rules, table, hash: 16 } : { rules, table: 0, hash: 1 };
}

async function* pairJobs({ players, pairs, rules, seed }: MatchSettings): AsyncGenerator<PairJob> {
  let index = 0;
  for await (const opening of openings(rules, seed)) {
    yield { kind: "pair", opening, players, seed: deriveSeed(seed, index) };
    if (++index >= pairs) return;
  }
}

/** A game as the player in this seat, 1 or 2, sees it. */
export function seenFrom(seat: number, game: PlayedGame): MatchGame {
  const winner = winningSeat(game);
  return {
    points: winner === 0 ? 0.5 : winner === seat ? 1 : 0,
    margin: game.score[seat - 1] - game.score[2 - seat],
    movedFirst: seat === 1,
  };
}

export async function playMatch(settings: MatchSettings, options: RunOptions): Promise<MatchResult> {
  const { players, pairs, rules, seed } = settings, [p1, p2] = players.map(({ name }) => name);
  if (settings.sprt) checkSprtBounds(settings.sprt);
  const began = performance.now(), title = `${p1} vs ${p2}`, needs = engineNeeds(players, rules, settings.table);
  await using run = new Run(
    { command: "selfplay", title, needs, settings: { p1, p2, seed }, outputs: ARENA_FILES },
    options,
  );
  using files = new GameFiles(run, `Engine match: ${title}`, GameState.start(rules));
  using progress = run.progress("Playing", 2 * pairs, "games");

  const tally = new MatchTally(), work = players.map(() => ({ nodes: 0, seconds: 0 }));
  let test = settings.sprt && sprt(tally.pairs, settings.sprt);
  for await (const { job, result, fresh } of run.results<PairJob, PlayedPair>(pairJobs(settings))) {
    files.add(job, result);
    tally.add(seenFrom(1, result[0]), seenFrom(2, result[1]));
    work.forEach((spent, player) => {
      spent.nodes += result[0].nodes[player] + result[1].nodes[1 - player];
      spent.seconds += result[0].seconds[player] + result[1].seconds[1 - player];
    });
    test &&= sprt(tally.pairs, test);
    progress.advance(2, fresh, test ? `LLR ${test.llr.toFixed(2)}` : "");
    settings.onPair?.({ games: 2 * (run.jobs.fresh + run.jobs.reused), llr: test?.llr ?? null });
    if (test?.decision) break;
  }

  const result: MatchResult = {
    p1,
    p2,
    ...tally.statistics(),
    distinctGames: files.distinctGames,
    sprt: test ?? null,
    nodesPerSecond: work.map(({ nodes, seconds }) => nodes > 0 && seconds > 0 ? Math.round(nodes / seconds) : null),
    seconds: (performance.now() - began) / 1000,
    resumedGames: 2 * run.jobs.reused,
    interrupted: run.interrupted,
    out: run.folder,
  };
  files.commit();
  const asked = { ...run.identity, games: pairs < Infinity ? 2 * pairs : null, sprt: settings.sprt ?? null };
  writeJson(run.path("summary.json"), {
    format: "mangala-match",
    formatVersion: 1,
    version: VERSION,
    settings: asked,
    ...result,
  });
  return result;
}
