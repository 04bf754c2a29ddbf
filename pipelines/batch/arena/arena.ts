// What matches and tournaments share: a run in which every pairing plays the same openings.
import { basename, join } from "node:path";
import type { MatchGame } from "../../../analysis/ratings/match.ts";
import { openingKey } from "../../../analysis/ratings/openings.ts";
import { JOURNAL_NAME } from "../../../analysis/records/run_files.ts";
import { warnSparingly } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { today } from "../../../engine/notation/dates.ts";
import { finalState, isUsualStart, replay } from "../../../engine/notation/game.ts";
import { stateOf } from "../../../engine/notation/position.ts";
import { deriveSeed } from "../../../engine/random.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { plain } from "../../../engine/text.ts";
import { startSettings } from "../../archives/own_openings.ts";
import { buildsOfRun } from "../../jobs/builds.ts";
import { identityOf, openRun, type RunPlan } from "../../jobs/open_run.ts";
import { runJobs } from "../../jobs/run_jobs.ts";
import { type Entrant, isGuest, ownClockOf } from "../../players/entrants.ts";
import { type Forfeits, forfeitText, Misconduct, type Overruns } from "../../players/misconduct.ts";
import { commitWithBackup } from "../../system/backups.ts";
import { guardOutput, isSameFile } from "../../system/files/output_guard.ts";
import { count } from "../../system/terminal/format.ts";
import { note } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import {
  ARENA_FILES,
  type ArenaGame,
  arenaRecord,
  DIALOGUE,
  DialogueFile,
  GameFiles,
  LOG_NAME,
  SummaryFile,
  winningSeat,
} from "./arena_files.ts";
import type { ArenaSettings } from "./arena_options.ts";
import { Grader, type PlayerGrade, writeWorst } from "./grader.ts";
import { beginsWithWalks, distinctOpenings, repeatingOpenings } from "./openings.ts";
import { PAIR_JOB, type PairJob, type PlayedGame, type PlayedPair } from "./pair_job.ts";

export interface ArenaResult {
  distinctGames: number;
  /** Pairs of games that gave each of their players one point. */
  tiedPairs: number;
  forfeits: Forfeits[];
  overruns: Overruns[];
  /** With `grade`, for each player in the order that they were entered. */
  grades?: PlayerGrade[];
  /** The time spent on playing, by earlier commands too, and not on grading. Null if none is recorded for these games. */
  seconds: number | null;
  /** Games that an earlier command had already played. */
  resumedGames: number;
  interrupted: boolean;
  /** The run's folder, or an empty string if there is none. */
  out: string;
}

export interface Contest<Summary> {
  command: "selfplay" | "tournament";
  commandLine: string;
  title: string;
  pairings: [Entrant, Entrant][];
  /** The settings that say who plays whom. */
  lineup: Record<string, unknown>;
  /** Whether the contest stops once every opening has been played, instead of repeating them. */
  endsWithOpenings?: boolean;
  /** Takes a pairing's two games, with their opening's key. It may return words for the progress bar, and whether to stop. */
  add(players: [Entrant, Entrant], games: PlayedPair, opening: string): { detail?: string; enough?: boolean } | void;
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

async function* pairJobs(
  { pairings, endsWithOpenings }: Contest<unknown>,
  settings: ArenaSettings,
): AsyncGenerator<PairJob> {
  const { pairs, seed, clock, movetime, log } = settings;
  const takesTime = (entrant: Entrant): boolean => isGuest(entrant) ? !entrant.clock : entrant.level !== "perfect";
  const timed = (entrant: Entrant): Entrant =>
    movetime && takesTime(entrant) ? { ...entrant, time: movetime } : entrant;
  const openings = endsWithOpenings ? distinctOpenings : repeatingOpenings;
  let round = 0;
  for await (const { start: state, moves: opening } of openings(settings)) {
    const start = isUsualStart(state) ? undefined : `${state}`;
    for (const [first, second] of pairings) {
      const players: PairJob["players"] = [timed(first), timed(second)];
      yield { start, opening, players, seed: deriveSeed(seed, round), clock, log: Boolean(log) };
    }
    round++;
    if (round >= pairs) return;
  }
}

function gamesOf(job: PairJob, played: PlayedPair, pair: number, { rules }: ArenaSettings): ArenaGame[] {
  const start = stateOf(job.start ?? "start", rules);
  return played.map((game, index) => {
    const players = index === 0 ? job.players : job.players.toReversed();
    const clocks = players.map((player) => ownClockOf(player) ?? job.clock);
    return { ...game, number: 2 * pair - 1 + index, pair, start, players, clocks };
  });
}

function noteConduct(game: ArenaGame, misconduct: Misconduct): void {
  const { players, clocks, given, thoughts = [], forfeit } = game;
  if (forfeit) misconduct.noteForfeit(players[forfeit.side - 1], forfeit.cause);
  if (!players.some(({ time }) => time)) return;
  const movers = replay(game).slice(given).map(({ player }) => player - 1);
  thoughts.forEach(([milliseconds], index) => {
    if (!clocks[movers[index]]) misconduct.noteTime(players[movers[index]], milliseconds);
  });
}

/** The hash has 53 bits, which is enough to count distinct games without keeping them. */
function gameHash({ start, moves }: ArenaGame): number {
  const parts = [...start.pits, start.player, ...moves];
  return deriveSeed(1, ...parts) * 2 ** 21 + (deriveSeed(2, ...parts) >>> 11);
}

function guardLog(log: string, out?: string): void {
  const name = basename(log);
  const isTaken = name === JOURNAL_NAME || (ARENA_FILES.test(name) && name !== LOG_NAME);
  if (out && isTaken && isSameFile(log, join(out, name))) {
    throw new InputError(`--log ${log} is one of the run's own files`);
  }
  guardOutput(log, DIALOGUE);
}

const MOST_STARTS_CHECKED = 10_000;

/** Refuses, before any game, players who could not play as they were entered. */
async function checkPlayers(settings: ArenaSettings): Promise<void> {
  const { resources: playerList, lines, pairs } = settings;
  if (playerList.own.some(({ repertoireFile }) => repertoireFile)) {
    const starts: GameState[] = [];
    // The usual openings begin past nearly all of any repertoire, so only the user's own count.
    for await (const line of lines ? distinctOpenings(settings) : []) {
      starts.push(finalState(line));
      if (starts.length === Math.min(pairs, MOST_STARTS_CHECKED)) break;
    }
    playerList.checkRepertoires(
      starts,
      "the openings begin outside it: use --position start, or openings that are in it",
    );
  }
  await playerList.check(settings);
}

function planOf({ command, commandLine, title, lineup }: Contest<unknown>, settings: ArenaSettings): RunPlan {
  const { resources: playerList, lines, stones, seed, clock, movetime, openings } = settings;
  const starts = { ...startSettings(lines, stones), opening: settings.opening || undefined };
  return {
    command,
    commandLine,
    title,
    settings: { ...lineup, seed, clock, movetime, ...playerList.settings, ...starts },
    usesShippedNet: beginsWithWalks(settings),
    outputs: ARENA_FILES,
    inputs: typeof openings === "string" ? [openings] : [],
    check: () => checkPlayers(settings),
  };
}

export async function playContest<Summary extends { games: number }>(
  contest: Contest<Summary>,
  settings: ArenaSettings,
): Promise<Summary & ArenaResult> {
  const { title, pairings } = contest;
  const { pairs, log, onGame, signal } = settings;
  const began = performance.now();
  if (typeof log === "string") guardLog(log, settings.out);
  const plan = planOf(contest, settings);
  using journal = settings.hasFolder ? await openRun(plan, settings) : undefined;
  if (!journal) await checkPlayers(settings);
  const builds = journal || onGame ? buildsOfRun(journal?.header ?? identityOf(plan, settings)) : undefined;
  const date = journal?.header.date ?? today();
  using files = journal && new GameFiles(journal.folder);
  using dialogue = log ? new DialogueFile(log === true ? journal!.path(LOG_NAME) : log) : undefined;
  using progress = new Progress("Playing", 2 * pairs * pairings.length, "games", settings.onProgress);
  const grader = settings.grade ? new Grader(settings) : undefined;
  const distinct = new Set<number>();
  const misconduct = new Misconduct();
  const gamesIn = (jobs: number): number => 2 * Math.floor(jobs / pairings.length);
  const jobOptions = { ...settings, journal, gamesIn };
  let pair = 0;
  let tiedPairs = 0;
  let resumedGames = 0;

  for await (const { job, result, fresh } of runJobs(PAIR_JOB, pairJobs(contest, settings), jobOptions)) {
    pair++;
    if (!fresh) resumedGames += 2;
    if (winningSeat(result[0]) === winningSeat(result[1])) tiedPairs++;
    const games = gamesOf(job, result, pair, settings);
    for (const game of games) {
      distinct.add(gameHash(game));
      noteConduct(game, misconduct);
      dialogue?.add(game);
      if (!builds) continue;
      const record = arenaRecord(game, `Engine games: ${title}`, date, builds);
      files?.add(game, record);
      onGame?.(record);
    }
    grader?.add(pairings[(pair - 1) % pairings.length], games);
    const { detail, enough } = contest.add(job.players, result, openingKey(games[0], games[0].given)) ?? {};
    progress.advance(2, fresh, detail);
    if (enough) break;
  }

  const summary = journal && new SummaryFile(journal, pairs);
  const statistics = contest.summary();
  const seconds = (performance.now() - began) / 1000;
  const result: Summary & ArenaResult = {
    ...statistics,
    distinctGames: distinct.size,
    tiedPairs,
    forfeits: misconduct.forfeits,
    overruns: misconduct.overruns,
    seconds: summary ? summary.totalSeconds(statistics.games, resumedGames, seconds) : seconds,
    resumedGames,
    interrupted: signal?.aborted ?? false,
    out: journal?.folder ?? "",
  };
  // A function that throws would otherwise pass for a weak one.
  for (const kind of result.forfeits) {
    if (settings.resources.bots.has(kind.player)) warnSparingly(plain(forfeitText(kind)));
  }
  const wouldShrink = summary !== undefined && result.games < summary.games;
  if (wouldShrink) note(`The files in ${result.out} keep all their ${count(summary.games)} games.`);
  else {
    files?.commit();
    if (dialogue) commitWithBackup(dialogue);
    summary?.write(result);
  }
  if (result.interrupted) return result;

  if (grader) {
    const grades = await grader.grade(journal?.folder);
    if (!grades) return { ...result, interrupted: true };
    result.grades = writeWorst(grades, settings.rules, wouldShrink ? undefined : journal?.folder);
    if (!wouldShrink) summary?.write(result);
  }
  journal?.finish();
  return result;
}
