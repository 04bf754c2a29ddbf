// The files of a match or tournament: its games as MPGN and as a table, its engines' dialogue, and its summary.
import { join } from "node:path";
import { valueText } from "../../../analysis/figures.ts";
import type { Game, Line } from "../../../engine/notation/game.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { opponentOf } from "../../../engine/rules/sowing.ts";
import { type TimeControl, timeControlText } from "../../../engine/search/clock.ts";
import { plainLines } from "../../../engine/text.ts";
import { buildTags } from "../../jobs/builds.ts";
import type { Journal } from "../../jobs/journal.ts";
import { publishedSettings } from "../../jobs/open_run.ts";
import type { Entrant } from "../../players/entrants.ts";
import { forfeitTags } from "../../players/play_game.ts";
import { commitWithBackup } from "../../system/backups.ts";
import { statOrNull } from "../../system/errors.ts";
import { AtomicFile, writeJson } from "../../system/files/atomic.ts";
import { CsvFile } from "../../system/files/csv.ts";
import type { OutputKind } from "../../system/files/output_guard.ts";
import { readOwnOutput } from "../../system/files/stored.ts";
import { VERSION } from "../../system/project.ts";
import { redactPath } from "../../system/redaction.ts";
import type { PlayedGame, Thought } from "./pair_job.ts";

export interface ArenaGame extends PlayedGame, Line {
  /** Both count from 1. */
  number: number;
  pair: number;
  /** For P1 and P2. */
  players: Entrant[];
  clocks: (TimeControl | undefined)[];
}

/** 1, 2, or 0 for a draw. */
export function winningSeat({ score, forfeit }: PlayedGame): number {
  return forfeit ? opponentOf(forfeit.side) : score[0] > score[1] ? 1 : score[0] < score[1] ? 2 : 0;
}

const roundOf = ({ number, pair }: ArenaGame): string => `${pair}.${2 - number % 2}`;

/** As chess tools write it: `+2/14 0.031s`. */
function thoughtText([milliseconds, value, exact, depth]: Thought): string {
  const search = `${value === null ? "" : valueText(value, exact === 1)}${depth === null ? "" : `/${depth}`}`;
  return `${search} ${(milliseconds / 1000).toFixed(3)}s`.trimStart();
}

function clockTags({ clocks }: ArenaGame): Game["tags"] {
  const [first, second] = clocks.map((clock) => clock ? timeControlText(clock) : "-");
  return first !== second ? { TimeControl1: first, TimeControl2: second } : clocks[0] ? { TimeControl: first } : {};
}

export function arenaRecord(game: ArenaGame, event: string, date: string, builds: Map<string, string>): Game {
  const { start, moves, given, thoughts = [], players, score, forfeit } = game;
  const tags = {
    Event: event.slice(0, 200),
    Site: "mangala",
    Date: date,
    Round: roundOf(game),
    Player1: players[0].name,
    Player2: players[1].name,
    Result: score.join("-"),
    GivenMoves: `${given}`,
    ...buildTags(builds, players.map(({ name }) => name)),
    ...clockTags(game),
    ...forfeit && forfeitTags(score, forfeit),
  };
  const comments = Object.fromEntries(thoughts.map((thought, index) => [given + index + 1, thoughtText(thought)]));
  return { tags, start, moves, comments };
}

export const ARENA_FILES = /^(games\.mpgn|games\.csv|summary\.json|dialogue\.log|worst-.*\.jsonl)$/;
export const LOG_NAME = "dialogue.log";
export const DIALOGUE: OutputKind = { name: "a dialogue with engines", start: /^# Round / };

export class GameFiles implements Disposable {
  readonly #mpgn: AtomicFile;
  readonly #csv: CsvFile;

  constructor(folder: string) {
    this.#mpgn = new AtomicFile(join(folder, "games.mpgn"));
    this.#csv = new CsvFile(join(folder, "games.csv"));
  }

  add(game: ArenaGame, record: Game): void {
    const { number, pair, players, start, moves, given, score, nodes, seconds } = game;
    this.#mpgn.write(formatGame(record));
    this.#csv.add({
      game: number,
      pair,
      player1: players[0].name,
      player2: players[1].name,
      score1: score[0],
      score2: score[1],
      winner: winningSeat(game),
      termination: record.tags.Termination,
      plies: moves.length,
      opening: moves.slice(0, given).join(" "),
      moves: moves.join(" "),
      nodes1: nodes[0],
      nodes2: nodes[1],
      seconds1: seconds[0],
      seconds2: seconds[1],
      start: `${start}`,
      rules: start.rules,
      build1: record.tags.Build1,
      build2: record.tags.Build2,
    });
  }

  commit(): void {
    commitWithBackup(this.#mpgn);
    commitWithBackup(this.#csv);
  }

  [Symbol.dispose](): void {
    this.#mpgn[Symbol.dispose]();
    this.#csv[Symbol.dispose]();
  }
}

export class DialogueFile extends AtomicFile {
  #isEmpty = true;

  add(game: ArenaGame): void {
    const { players: [p1, p2], dialogue } = game;
    if (!dialogue) return;
    this.#isEmpty = false;
    this.write(`# Round ${roundOf(game)}: ${p1.name} vs ${p2.name}\n${plainLines(dialogue)}\n`);
  }

  /** Games that were played without a log have no dialogue to put in place of another's. */
  override commit(): void {
    if (!this.#isEmpty || !statOrNull(this.path)) super.commit();
  }
}

interface Results {
  games: number;
  seconds: number | null;
  grades?: { worstFile: string | null }[];
  interrupted: boolean;
  out: string;
}

/** A match's or a tournament's `summary.json`. */
export class SummaryFile {
  readonly #path: string;
  readonly #earlier?: Partial<Results>;

  constructor(private readonly journal: Journal, private readonly pairs: number) {
    this.#path = journal.path("summary.json");
    this.#earlier = readOwnOutput(this.#path, JSON.parse);
  }

  /** How many games the summary told of before this command. */
  get games(): number {
    return this.#earlier?.games ?? 0;
  }

  /** How long all the games took to play, given the `seconds` that this command took. Reading stored games is no play. */
  totalSeconds(games: number, resumedGames: number, seconds: number): number | null {
    const earlier = this.#earlier?.seconds ?? null;
    if (resumedGames === 0) return seconds;
    if (resumedGames === games) return games === this.games ? earlier : null;
    // A command that was killed left games, but no time for them.
    const isTimed = earlier !== null && (resumedGames <= this.games || this.#earlier!.interrupted);
    return isTimed ? earlier + seconds : null;
  }

  /** Grades of the same games stay, even if they were not asked for this time. */
  write(results: Results): void {
    const { journal, pairs } = this;
    const grades = results.grades ?? (results.games === this.games ? this.#earlier?.grades : undefined);
    writeJson(this.#path, {
      format: `mangala-${journal.header.command}`,
      formatVersion: 1,
      version: VERSION,
      settings: { ...publishedSettings(journal), games: pairs < Infinity ? 2 * pairs : null },
      ...results,
      out: redactPath(results.out),
      grades: grades?.map((grade) => ({ ...grade, worstFile: grade.worstFile && redactPath(grade.worstFile) })),
    });
  }
}
