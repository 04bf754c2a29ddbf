// The run that holds a match or tournament: what tells it from another, and what it writes.
import { basename, join } from "node:path";
import { JOURNAL_NAME } from "../../../analysis/records/run_files.ts";
import { InputError } from "../../../engine/errors.ts";
import { finalState } from "../../../engine/notation/game.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { startSettings } from "../../archives/own_openings.ts";
import { checkDefaultTable } from "../../host/memory.ts";
import { Dispatcher } from "../../jobs/dispatcher.ts";
import { needsOf } from "../../jobs/job.ts";
import { playerTraits } from "../../jobs/journal/traits.ts";
import { openRun } from "../../jobs/open_run.ts";
import type { Entrant } from "../../players/entrants.ts";
import { guardOutput, isSameFile } from "../../system/files/output_guard.ts";
import type { ArenaSettings } from "./arena_options.ts";
import { ARENA_FILES, DIALOGUE, LOG_NAME } from "./game_files.ts";
import { distinctOpenings, openingsMark } from "./openings.ts";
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

const MOST_STARTS_CHECKED = 10_000;

async function firstStarts(settings: ArenaSettings): Promise<GameState[]> {
  const starts: GameState[] = [];
  for await (const line of distinctOpenings(settings)) {
    starts.push(finalState(line));
    if (starts.length === Math.min(settings.pairs, MOST_STARTS_CHECKED)) break;
  }
  return starts;
}

/** With no folder it is not a `Run`, and keeps its threads for the next match. */
export async function openArenaRun(
  { command, title, pairings, identity }: Lineup,
  settings: ArenaSettings,
): Promise<Dispatcher<PairJob, PlayedPair>> {
  const { supplies: cast, lines, rules, stones, seed, table, clock, movetime, log, out } = settings;
  const opening = settings.opening || undefined;
  const needs = needsOf(cast.own, settings);
  if (typeof log === "string") guardLog(log, out);
  async function beforeWork(): Promise<void> {
    if (cast.own.some(({ repertoireFile }) => repertoireFile)) {
      // The usual openings begin past nearly all of any repertoire.
      const starts = lines ? await firstStarts(settings) : [];
      cast.checkRepertoires(starts, "the openings begin outside it: use --position start, or openings that are in it");
    }
    await cast.check(settings);
  }
  if (!settings.hasFolder) {
    checkDefaultTable(settings, needs.table);
    await beforeWork();
    return new Dispatcher(PAIR_JOB, needs, { ...settings, keepsWarm: true });
  }
  return await openRun({
    kind: PAIR_JOB,
    command,
    title,
    settings: { ...identity, seed, clock, movetime, ...cast.settings, ...startSettings(lines, stones), opening },
    needs,
    sizes: { table },
    traits: {
      ...await playerTraits(cast, { timed: Boolean(clock ?? movetime), more: clock ? ["the use of the clock"] : [] }),
      ...!lines && { [OPENINGS_TRAIT]: await openingsMark(rules, stones) },
    },
    outputs: ARENA_FILES,
    inputs: typeof settings.openings === "string" ? [settings.openings] : [],
    question: ({ players, seed }) => [players.map((player) => cast.typedName(player)), seed],
    gamesIn: (jobs) => 2 * Math.floor(jobs / pairings.length),
    beforeWork,
  }, settings);
}
