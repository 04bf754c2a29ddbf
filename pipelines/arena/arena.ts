// What matches and tournaments share: a run in which every pairing plays the same openings.
import type { MatchGame } from "../../analysis/ratings/match.ts";
import { deriveSeed } from "../../engine/random.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import type { TimeControl } from "../../engine/search/clock.ts";
import { writeJson } from "../files/atomic.ts";
import { Run, type RunOptions } from "../jobs/run.ts";
import { programFingerprint } from "../mui/engine_spec.ts";
import { tryEngine } from "../mui/external_player.ts";
import { VERSION } from "../version.ts";
import { engineNeeds, type Entrant, isExternal } from "./entrants.ts";
import { ARENA_FILES, type Forfeits, GameFiles, winningSeat } from "./game_files.ts";
import { openings } from "./openings.ts";
import type { PairJob, PlayedGame, PlayedPair } from "./pair_job.ts";

export interface ArenaSettings {
  /** For each pairing. Infinity leaves the end to the caller. */
  pairs: number;
  rules: RulesName;
  seed: number;
  table?: number;
  clock?: TimeControl;
  /** Milliseconds a move, for every player. */
  movetime?: number;
  /** Keep the dialogue with other engines: in this file, or with true in the run's folder. */
  log?: string | boolean;
}

export interface ArenaResult {
  distinctGames: number;
  forfeits: Forfeits[];
  /** Of this command alone, so without the time of games that were resumed. */
  seconds: number;
  /** Games that an earlier command had already played. */
  resumedGames: number;
  interrupted: boolean;
  out: string;
}

export interface Contest<Summary> {
  command: "selfplay" | "tournament";
  title: string;
  pairings: [Entrant, Entrant][];
  /** What tells this contest from another with the same settings. */
  identity: Record<string, unknown>;
  /** Takes a pairing's two games. It may return words for the progress bar, and whether to stop. */
  add(players: [Entrant, Entrant], games: PlayedPair): { detail?: string; enough?: boolean } | void;
  summary(): Summary;
}

/** A game as the player in this seat, 1 or 2, sees it. */
export function seenFrom(seat: number, game: PlayedGame): MatchGame {
  const winner = winningSeat(game);
  return {
    points: winner === 0 ? 0.5 : winner === seat ? 1 : 0,
    margin: game.forfeit ? null : game.score[seat - 1] - game.score[2 - seat],
    movedFirst: seat === 1,
  };
}

async function* pairJobs(pairings: [Entrant, Entrant][], settings: ArenaSettings): AsyncGenerator<PairJob> {
  const { pairs, rules, seed, clock, movetime, log } = settings;
  const timed = (entrant: Entrant): Entrant =>
    movetime && (isExternal(entrant) || entrant.level !== "perfect") ? { ...entrant, time: movetime } : entrant;
  let round = 0;
  for await (const opening of openings(rules, seed)) {
    for (const [first, second] of pairings) {
      yield {
        kind: "pair",
        opening,
        players: [timed(first), timed(second)],
        seed: deriveSeed(seed, round),
        clock,
        log: Boolean(log),
      };
    }
    if (++round >= pairs) return;
  }
}

export async function playContest<Summary extends object>(
  contest: Contest<Summary>,
  settings: ArenaSettings,
  options: RunOptions,
): Promise<Summary & ArenaResult> {
  const { command, title, pairings } = contest;
  const { rules, seed, pairs, clock, movetime } = settings;
  const began = performance.now();
  const externals = pairings.flat().filter(isExternal);
  const engines = options.engines?.filter(({ name }) => externals.some(({ engine }) => engine === name)) ?? [];
  for (const spec of options.queue ? [] : engines) {
    await tryEngine(
      spec,
      rules,
      externals.some(({ engine, nodes }) => engine === spec.name && nodes),
    );
  }
  const programs = engines.map((spec) => ({
    name: spec.name,
    options: spec.options,
    program: programFingerprint(spec),
  }));
  const identity = { ...contest.identity, seed, clock, movetime, engines: programs.length > 0 ? programs : undefined };
  const needs = engineNeeds(pairings.flat(), rules, settings.table);

  await using run = new Run({ command, title, needs, settings: identity, outputs: ARENA_FILES }, {
    ...options,
    engines,
  });
  using files = new GameFiles(run, `Engine games: ${title}`, GameState.start(rules), settings);
  using progress = run.progress("Playing", 2 * pairs * pairings.length, "games");
  for await (const { job, result, fresh } of run.results<PairJob, PlayedPair>(pairJobs(pairings, settings))) {
    files.add(job, result);
    const { detail, enough } = contest.add(job.players, result) ?? {};
    progress.advance(2, fresh, detail);
    if (enough) break;
  }

  const result = {
    ...contest.summary(),
    distinctGames: files.distinctGames,
    forfeits: files.forfeits,
    seconds: (performance.now() - began) / 1000,
    resumedGames: 2 * run.jobs.reused,
    interrupted: run.interrupted,
    out: run.folder,
  };
  files.commit();
  const asked = { ...run.identity, games: pairs < Infinity ? 2 * pairs : null };
  writeJson(run.path("summary.json"), {
    format: `mangala-${command}`,
    formatVersion: 1,
    version: VERSION,
    settings: asked,
    ...result,
  });
  return result;
}
