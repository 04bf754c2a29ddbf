// The run that holds a match or tournament: what tells it from another, and what it writes.
import { basename, join } from "node:path";
import { InputError } from "../../../engine/errors.ts";
import type { Player } from "../../../engine/search/players.ts";
import { needsOf } from "../../jobs/job.ts";
import { JOURNAL_NAME } from "../../jobs/journal/journal.ts";
import { engineTrait, playerTraits } from "../../jobs/journal/traits.ts";
import { openRun } from "../../jobs/open_run.ts";
import type { Run } from "../../jobs/run.ts";
import { programFingerprint } from "../../players/engine_spec.ts";
import { type Entrant, isExternal } from "../../players/entrants.ts";
import { tryEngine } from "../../players/external_player.ts";
import { guardOutput, isSameFile } from "../../system/files/output_guard.ts";
import type { ArenaSettings } from "./arena_options.ts";
import { ARENA_FILES, DIALOGUE, LOG_NAME } from "./game_files.ts";
import { openingsMark } from "./openings.ts";
import { PAIR_JOB, type PairJob, type PlayedPair } from "./pair_job.ts";

export interface Lineup {
  command: "selfplay" | "tournament";
  title: string;
  pairings: [Entrant, Entrant][];
  /** What tells this contest from another with the same settings. */
  identity: Record<string, unknown>;
}

export const OPENINGS_TRAIT = "the openings";

function guardLog(log: string, out?: string): void {
  const name = basename(log);
  const isTaken = name === JOURNAL_NAME || (ARENA_FILES.test(name) && name !== LOG_NAME);
  if (out && isTaken && isSameFile(log, join(out, name))) {
    throw new InputError(`--log ${log} is one of the run's own files`);
  }
  guardOutput(log, DIALOGUE);
}

export async function openArenaRun(
  { command, title, pairings, identity }: Lineup,
  settings: ArenaSettings,
): Promise<Run<PairJob, PlayedPair>> {
  const { rules, seed, table, clock, movetime, log, out, queue } = settings;
  const entrants = [...new Set(pairings.flat())];
  const externals = entrants.filter(isExternal);
  const own = entrants.filter((entrant): entrant is Player => !isExternal(entrant));
  const engines = settings.engines.filter(({ name }) => externals.some(({ engine }) => engine === name));
  const offered = engines.map(({ name, options }) => ({ name, options }));
  const timed = Boolean(clock ?? movetime);
  if (typeof log === "string") guardLog(log, out);

  async function tryEngines(): Promise<void> {
    for (const spec of queue ? [] : engines) {
      await tryEngine(spec, rules, externals.some(({ engine, nodes }) => engine === spec.name && nodes));
    }
  }

  return await openRun({
    kind: PAIR_JOB,
    command,
    title,
    settings: { ...identity, seed, clock, movetime, engines: offered.length > 0 ? offered : undefined },
    needs: needsOf(own, rules, table),
    sizes: { table },
    traits: {
      ...await playerTraits(rules, own, { timed, more: clock ? ["the use of the clock"] : [] }),
      ...Object.fromEntries(engines.map((spec) => [engineTrait(spec.name), programFingerprint(spec)])),
      ...Object.fromEntries(engines.map(({ name, timeout }) => [`the patience with ${name}`, `timeout=${timeout}`])),
      [OPENINGS_TRAIT]: await openingsMark(rules),
    },
    outputs: ARENA_FILES,
    question: ({ players, seed }) => [players.map(({ name }) => name), seed],
    gamesIn: (jobs) => 2 * Math.floor(jobs / pairings.length),
    beforeWork: tryEngines,
  }, { ...settings, engines });
}

/** The settings for a summary, where each external engine has the hash of the program that played. */
export function arenaRecord({ record, identity }: Run<PairJob, PlayedPair>): Record<string, unknown> {
  const engines = record.engines as { name: string }[] | undefined;
  return {
    ...record,
    engines: engines?.map((engine) => ({ ...engine, program: identity.traits[engineTrait(engine.name)] })),
  };
}
