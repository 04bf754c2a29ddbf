// A run with a job for each game of an archive. The archive may grow and change, and only new games are then done.
import { resolve } from "node:path";
import type { Game } from "../../engine/notation/game.ts";
import type { Archive } from "../archives/archive.ts";
import { SELECTION_OPTIONS } from "../archives/selection.ts";
import type { SourcedGame, Spool } from "../archives/spool.ts";
import type { Journal } from "../jobs/journal.ts";
import type { Settings } from "../jobs/journal_lines.ts";
import { openRun, type RunPlan } from "../jobs/open_run.ts";
import { IN_MEMORY } from "../jobs/run_command.ts";
import type { JobOptions } from "../jobs/run_jobs.ts";
import type { Run } from "../jobs/run_record.ts";
import { shortHash } from "../system/hashes.ts";
import { gameQuestion, jobLineOf } from "./engine_jobs.ts";

/** An archive's games with their places, each as `prepare` makes it. */
export async function* sourcedGames(archive: Archive, prepare = (game: Game) => game): AsyncGenerator<SourcedGame> {
  for await (const { game, file, line } of archive) yield { game: prepare(game), source: file && `${file}:${line}` };
}

/** The archive as a command's arguments. */
export const archiveWords = ({ paths }: Archive): string[] => paths.length > 0 ? paths : [IN_MEMORY];

/** A hash for each path, with the filters. Stdin and games in memory have none. */
function sourcesOf({ paths, options }: Archive): string[] {
  const filters = Object.entries(options).filter(([name]) => name in SELECTION_OPTIONS || name === "skip");
  return paths.includes("-") ? [] : paths.map((path) => shortHash(JSON.stringify([resolve(path), filters])));
}

const questionsIn = (spool: Spool): IteratorObject<unknown> =>
  Iterator.from(spool).map(({ game }) => gameQuestion(jobLineOf(game)));

/** Opens the run of the archive's games, which are in `spool`. */
export async function openArchiveRun(
  archive: Archive,
  spool: Spool,
  plan: RunPlan,
  options: JobOptions & { out?: string; note?: string },
): Promise<Run> {
  const sources = sourcesOf(archive);

  /** A default folder is used again if it had the same games, some of these paths, or with no paths the first of these games. */
  function fitsIn(_folder: string, stored: Settings): boolean {
    const earlier = new Set(stored.sources as string[] | undefined);
    if (earlier.size === 0) return spool.beginsWith(stored.inputs);
    return stored.inputs === spool.digest() || earlier.isSubsetOf(new Set(sources));
  }

  const settings = { ...plan.settings, inputs: spool.digest(), sources };
  const journal = await openRun({ ...plan, settings, inputs: archive.paths, fitsIn }, options);
  if (journal.header.version === 1 && spool.beginsWith(journal.header.settings.inputs)) {
    journal.nameOldLines(questionsIn(spool));
  }
  return journal;
}

/**
 * How many of the first games a read-only journal can show. That is all of them, unless the run was stopped. Any other
 * archive that it lacks a game of is refused now, before a file is written.
 */
export function gamesToShow(journal: Journal, spool: Spool): number {
  let games = 0;
  for (const question of questionsIn(spool)) {
    if (!journal.has(question)) break;
    games++;
  }
  const { version, settings: { inputs } } = journal.header;
  if (games === spool.size || (games > 0 && inputs === spool.digest())) return games;
  if (version > 1 || spool.beginsWith(inputs)) throw journal.refusal();
  throw journal.refusal(
    "It knows its games only by place, so give exactly those, with --keep-duplicates if any repeat",
  );
}
