// Lists the runs under a folder, of every kind and release.
import { basename, dirname, join } from "node:path";
import { JOURNAL_NAME } from "../../../analysis/records/run_files.ts";
import { InputError } from "../../../engine/errors.ts";
import { filesUnder } from "../../archives/archive_files.ts";
import { buildsOfRun, playersOfRun } from "../../jobs/builds.ts";
import { headerOfRun } from "../../jobs/journal.ts";
import type { JournalHeader } from "../../jobs/journal_lines.ts";
import { RUNS } from "../../jobs/open_run.ts";
import { recordOfRun, updateRecord } from "../../jobs/run_record.ts";
import { attempt, PATH, statOrNull } from "../../system/errors.ts";
import { warn } from "../../system/terminal/output.ts";
import { resultOfRun } from "./run_results.ts";

export interface RunRow {
  folder: string;
  /** The day on which it began, and the instant in UTC. Earlier releases kept only the day. */
  date: string;
  started: string | null;
  /** `selfplay`, `tournament`, `corpus`, `review`, `puzzles`, `book`, `solve`, or `proof` for a plain `solve`. */
  kind: string;
  /** With no secret or full path. Earlier releases kept only its name. */
  command: string;
  note: string | null;
  players: string[];
  /** By name, for those players that have one. */
  builds: Record<string, string>;
  /** The headline in words. It is null until the run has written its files. */
  result: string | null;
  /** Null for a review, puzzles or a book of an earlier release, whose files do not tell. */
  finished: boolean | null;
  games: number | null;
  /** For a match's first player, with its 95% interval. */
  elo: number | null;
  eloLow: number | null;
  eloHigh: number | null;
}

const COMMAND_NAMES: Record<string, string> = { book: "book solve", proof: "solve" };

function rowOf(folder: string, header: JournalHeader): RunRow {
  const { date, command: kind } = header;
  const record = recordOfRun(folder);
  const found = resultOfRun(folder, header);
  const { result = null, games = null, elo = null, eloLow = null, eloHigh = null } = found ?? {};
  return {
    folder,
    date,
    started: record.started ?? null,
    kind,
    command: record.command ?? `mangala ${COMMAND_NAMES[kind] ?? kind}`,
    note: record.notes.at(-1) || null,
    players: found?.players ?? playersOfRun(header),
    builds: Object.fromEntries(buildsOfRun(header)),
    result,
    finished: record.finished ?? (found ? found.finished ?? null : false),
    games,
    elo,
    eloLow,
    eloHigh,
  };
}

/** Where no instant was kept, the journal's last change orders the runs of one day. */
const timeOf = ({ folder, started }: RunRow): number =>
  started ? Date.parse(started) : Number(statOrNull(join(folder, JOURNAL_NAME))?.mtime);

/** The rows that `runs` prints, the newest first. The default folder is `runs/`. */
export function loadRuns(folder?: string): RunRow[] {
  if (folder === undefined && !statOrNull(RUNS)) return [];
  const root = PATH.read("the folder", folder ?? RUNS);
  if (!attempt("read", root, () => Deno.statSync(root)).isDirectory) throw new InputError(`${root} is not a folder`);
  const rows: RunRow[] = [];
  for (const { path } of filesUnder(root).filter(({ path }) => basename(path) === JOURNAL_NAME)) {
    const header = headerOfRun(dirname(path));
    if (!header) warn(`${path} is not a journal that this version can read`);
    // A match's grades are a part of that match.
    else if (header.command !== "grades") rows.push(rowOf(dirname(path), header));
  }
  return rows.sort((a, b) => b.date.localeCompare(a.date) || timeOf(b) - timeOf(a));
}

/** Gives a note to the run in a folder, whatever release or build made it. */
export function noteRun(folder: string | undefined, note: string): void {
  if (folder === undefined || !headerOfRun(folder)) throw new InputError("--note needs the folder of one run");
  updateRecord(folder, {}, note);
}
