// A run with a job for each game of an archive. The archive may grow and change, and only new games are then done.
import { resolve } from "node:path";
import type { Game } from "../../engine/notation/game.ts";
import type { Archive } from "../archives/archive.ts";
import { SELECTION_OPTIONS } from "../archives/selection.ts";
import type { SourcedGame, Spool } from "../archives/spool.ts";
import type { RunIdentity } from "../jobs/journal/identity.ts";
import type { Run, RunPlan } from "../jobs/run.ts";
import { shortHash } from "../system/hashes.ts";

type PlanPart<Job> = Required<Pick<RunPlan<Job, never>, "settings" | "inputs" | "roll" | "fitsIn">>;

/** An archive's games with their places, each as `prepare` makes it. */
export async function* sourcedGames(archive: Archive, prepare = (game: Game) => game): AsyncGenerator<SourcedGame> {
  for await (const { game, file, line } of archive) yield { game: prepare(game), source: file && `${file}:${line}` };
}

/** A hash for each path, with the filters. Stdin and games in memory have none. */
function sourcesOf({ paths, options }: Archive): string[] {
  const filters = Object.entries(options).filter(([name]) => name in SELECTION_OPTIONS || name === "skip");
  return paths.includes("-") ? [] : paths.map((path) => shortHash(JSON.stringify([resolve(path), filters])));
}

/** What such a run's plan has. `settings` are the pipeline's own. */
export function archivePlan<Job>(
  archive: Archive,
  spool: Spool,
  jobFor: (sourced: SourcedGame) => Job,
  settings: Record<string, unknown>,
): PlanPart<Job> {
  const sources = sourcesOf(archive);
  const begunWith = (stored: RunIdentity): number => spool.gamesWith(stored.settings.inputs);

  /** A default folder goes on with the same games, the same paths and perhaps more, or else a longer list of games. */
  function fitsIn(_folder: string, stored: RunIdentity): boolean {
    const earlier = new Set(stored.settings.sources as string[] | undefined);
    if (earlier.size === 0) return begunWith(stored) > 0;
    return begunWith(stored) === spool.size || earlier.isSubsetOf(new Set(sources));
  }

  return {
    settings: { ...settings, inputs: spool.digest(), sources },
    inputs: archive.paths,
    roll: { jobs: () => Iterator.from(spool).map(jobFor), begunWith },
    fitsIn,
  };
}

/** Each game with its number from 1 and its result, in order. */
export async function* resultsByGame<Job, Result>(
  run: Run<Job, Result>,
  games: Iterable<SourcedGame>,
  jobFor: (sourced: SourcedGame) => Job,
): AsyncGenerator<SourcedGame & { number: number; result: Result; fresh: boolean }> {
  let number = 0;
  for await (const { item, result, fresh } of run.resultsFor(games, jobFor)) {
    yield { ...item, number: ++number, result, fresh };
  }
}
