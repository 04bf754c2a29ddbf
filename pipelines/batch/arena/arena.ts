// What matches and tournaments share: a run in which every pairing plays the same openings.
import type { MatchGame } from "../../../analysis/ratings/match.ts";
import { deriveSeed } from "../../../engine/random.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import { type Entrant, isExternal } from "../../players/entrants.ts";
import { writeJson } from "../../system/files/atomic.ts";
import { readOwnOutput } from "../../system/files/stored.ts";
import { VERSION } from "../../system/project.ts";
import { count } from "../../system/terminal/format.ts";
import { note } from "../../system/terminal/output.ts";
import type { ArenaSettings } from "./arena_options.ts";
import { arenaRecord, type Lineup, openArenaRun, OPENINGS_TRAIT } from "./arena_run.ts";
import { type Forfeits, GameFiles, winningSeat } from "./game_files.ts";
import { FIRST_LENGTH, openings } from "./openings.ts";
import type { PairJob, PlayedGame, PlayedPair } from "./pair_job.ts";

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

export interface Contest<Summary> extends Lineup {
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
      const players: PairJob["players"] = [timed(first), timed(second)];
      yield { opening, players, seed: deriveSeed(seed, round), clock, log: Boolean(log) };
    }
    if (++round >= pairs) return;
  }
}

/** It may not be the job's own, since a stored pair is shown whatever has become of the openings. */
function openingPlayed(job: PairJob, [{ moves, given }]: PlayedPair): number[] {
  const isJobs = job.opening.every((pit, ply) => moves[ply] === pit);
  return moves.slice(0, given ?? (isJobs ? job.opening.length : FIRST_LENGTH));
}

export async function playContest<Summary extends { games: number }>(
  contest: Contest<Summary>,
  settings: ArenaSettings,
): Promise<Summary & ArenaResult> {
  const { command, title, pairings } = contest;
  const { rules, pairs } = settings;
  const began = performance.now();
  await using run = await openArenaRun(contest, settings);
  using files = new GameFiles(run, `Engine games: ${title}`, GameState.start(rules), settings);
  using progress = run.progress("Playing", 2 * pairs * pairings.length, "games");
  for await (const { job, result, fresh } of run.results(pairJobs(pairings, settings))) {
    const opening = openingPlayed(job, result);
    if (`${opening}` !== `${job.opening}`) run.noteChange(OPENINGS_TRAIT);
    files.add(job.players, opening, result);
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
  const summaryPath = run.path("summary.json");
  const written: number = readOwnOutput(summaryPath, JSON.parse)?.games ?? 0;
  if (result.games < written) {
    note(`The files in ${run.folder} keep all their ${count(written)} games.`);
    return result;
  }
  files.commit();
  writeJson(summaryPath, {
    format: `mangala-${command}`,
    formatVersion: 1,
    version: VERSION,
    settings: { ...arenaRecord(run), games: pairs < Infinity ? 2 * pairs : null },
    ...result,
  });
  return result;
}
