// What matches and tournaments share: a run in which every pairing plays the same openings.
import type { MatchGame } from "../../../analysis/ratings/match.ts";
import { openingKey } from "../../../analysis/ratings/openings.ts";
import { warnSparingly } from "../../../engine/checks.ts";
import { isUsualStart, replay } from "../../../engine/notation/game.ts";
import { stateOf } from "../../../engine/notation/position.ts";
import { deriveSeed } from "../../../engine/random.ts";
import { plain } from "../../../engine/text.ts";
import { USUAL_LENGTH } from "../../archives/own_openings.ts";
import { Run } from "../../jobs/run.ts";
import { type Entrant, isGuest, ownClockOf } from "../../players/entrants.ts";
import { type Forfeits, forfeitText, Misconduct, type Overruns } from "../../players/misconduct.ts";
import { commitWithBackup } from "../../system/backups.ts";
import { count } from "../../system/terminal/format.ts";
import { note } from "../../system/terminal/output.ts";
import { type ArenaGame, arenaRecord, winningSeat } from "./arena_game.ts";
import type { ArenaSettings } from "./arena_options.ts";
import { type Lineup, openArenaRun, OPENINGS_TRAIT } from "./arena_run.ts";
import { DialogueFile, GameFiles, LOG_NAME } from "./game_files.ts";
import { Grader, type PlayerGrade, writeWorst } from "./grader.ts";
import { distinctOpenings, repeatingOpenings } from "./openings.ts";
import type { PairJob, PlayedGame, PlayedPair } from "./pair_job.ts";
import { SummaryFile } from "./summary_file.ts";

export interface ArenaResult {
  distinctGames: number;
  forfeits: Forfeits[];
  overruns: Overruns[];
  /** With `grade`, for each player in the order that they were entered. */
  grades?: PlayerGrade[];
  /** Spent on playing, by earlier commands too, and not on grading. Null if no time is recorded for these games. */
  seconds: number | null;
  /** Games that an earlier command had already played. */
  resumedGames: number;
  interrupted: boolean;
  /** It is empty if there is no folder. */
  out: string;
}

export interface Contest<Summary> extends Lineup {
  /** Whether it ends when each opening has been played once. */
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
    if (++round >= pairs) return;
  }
}

function gamesOf(job: PairJob, played: PlayedPair, pair: number, { rules }: ArenaSettings): ArenaGame[] {
  const start = stateOf(job.start ?? "start", rules);
  // The opening may not be the job's own, since a stored pair is shown whatever has become of the openings.
  const isJobs = job.opening.every((pit, ply) => played[0].moves[ply] === pit);
  const given = played[0].given ?? (isJobs ? job.opening.length : USUAL_LENGTH);
  return played.map((game, index) => {
    const players = index === 0 ? job.players : job.players.toReversed();
    const clocks = players.map((player) => ownClockOf(player) ?? job.clock);
    return { ...game, number: 2 * pair - 1 + index, pair, start, given, players, clocks };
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

/** 53 bits, which is enough to count distinct games without keeping them. */
function gameHash({ start, moves }: ArenaGame): number {
  const parts = [...start.pits, start.player, ...moves];
  return deriveSeed(1, ...parts) * 2 ** 21 + (deriveSeed(2, ...parts) >>> 11);
}

export async function playContest<Summary extends { games: number }>(
  contest: Contest<Summary>,
  settings: ArenaSettings,
): Promise<Summary & ArenaResult> {
  const { title, pairings } = contest;
  const { pairs, log, onGame } = settings;
  const began = performance.now();
  await using dispatcher = await openArenaRun(contest, settings);
  const run = dispatcher instanceof Run ? dispatcher : undefined;
  const date = run?.date ?? Temporal.Now.plainDateISO().toString();
  using files = run && new GameFiles(run.folder);
  using dialogue = log ? new DialogueFile(log === true ? run!.path(LOG_NAME) : log) : undefined;
  using progress = dispatcher.progress("Playing", 2 * pairs * pairings.length, "games");
  const grader = settings.grade ? new Grader(settings) : undefined;
  const distinct = new Set<number>();
  const misconduct = new Misconduct();
  let pair = 0;

  for await (const { job, result, fresh } of dispatcher.results(pairJobs(contest, settings))) {
    const games = gamesOf(job, result, ++pair, settings);
    if (`${games[0].moves.slice(0, games[0].given)}` !== `${job.opening}`) run?.noteChange(OPENINGS_TRAIT);
    for (const game of games) {
      distinct.add(gameHash(game));
      noteConduct(game, misconduct);
      dialogue?.add(game);
      if (!files && !onGame) continue;
      const record = arenaRecord(game, `Engine games: ${title}`, date);
      files?.add(game, record);
      onGame?.(record);
    }
    grader?.add(pairings[(pair - 1) % pairings.length], games);
    const { detail, enough } = contest.add(job.players, result, openingKey(games[0], games[0].given)) ?? {};
    progress.advance(2, fresh, detail);
    if (enough) break;
  }

  const summary = run && new SummaryFile(run, pairs);
  const statistics = contest.summary(), seconds = (performance.now() - began) / 1000;
  const result: Summary & ArenaResult = {
    ...statistics,
    distinctGames: distinct.size,
    forfeits: misconduct.forfeits,
    overruns: misconduct.overruns,
    seconds: summary ? summary.totalSeconds(statistics.games, seconds) : seconds,
    resumedGames: 2 * dispatcher.jobs.reused,
    interrupted: dispatcher.interrupted,
    out: run?.folder ?? "",
  };
  // A function that throws would otherwise pass for a weak one.
  for (const kind of result.forfeits) {
    if (settings.supplies.bots.has(kind.player)) warnSparingly(plain(forfeitText(kind)));
  }
  const wouldShrink = summary !== undefined && result.games < summary.games;
  if (wouldShrink) note(`The files in ${result.out} keep all their ${count(summary.games)} games.`);
  else {
    files?.commit();
    if (dialogue) commitWithBackup(dialogue);
    summary?.write(result);
  }
  await dispatcher.closeRunner();
  if (!grader || result.interrupted) return result;

  const grades = await grader.grade(run?.folder);
  if (!grades) return { ...result, interrupted: true };
  const graded = { ...result, grades: writeWorst(grades, settings.rules, wouldShrink ? undefined : run?.folder) };
  if (!wouldShrink) summary?.write(graded);
  return graded;
}
