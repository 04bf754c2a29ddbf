// Makes a test suite from games: proven positions, as many in each group of phase and difficulty.
import { type Phase, phaseOf, PHASES } from "../../analysis/review/review.ts";
import { difficultiesIn, type SuitePosition } from "../../analysis/suite.ts";
import { checkOptions, type OptionsFor, whole } from "../../engine/checks.ts";
import { statesOf } from "../../engine/notation/game.ts";
import { positionKey } from "../../engine/notation/position.ts";
import { Random, SEED } from "../../engine/random.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { Archive, ARCHIVE_OPTIONS, type GameSource, type InputCounts } from "../archives/archive.ts";
import { readBook } from "../host/engine_files.ts";
import { THREADS } from "../host/open_engine.ts";
import { sizeFor, TABLE } from "../host/sizes.ts";
import { type JobOptions, runJobs } from "../jobs/run_jobs.ts";
import { resourcesWith } from "../players/resources.ts";
import { writeWithBackup } from "../system/backups.ts";
import { guardOutput } from "../system/files/output_guard.ts";
import { plural } from "../system/terminal/format.ts";
import { warn, withRules } from "../system/terminal/output.ts";
import { Progress } from "../system/terminal/progress.ts";
import { SUITE_JOB } from "./engine_jobs.ts";

export const SUITE_OPTIONS = {
  ...ARCHIVE_OPTIONS,
  /** In each group. */
  count: whole(1, 10_000).or(150),
  table: TABLE,
  threads: THREADS,
  seed: SEED,
};

const SUITE_VERSION = 1;
const SUITE_FILE = { name: "a test suite", start: /^\{"version":\d+,"id":/ };

/** The games take turns at the phases, and each gives one position, so that the positions are independent samples. */
async function candidatesIn(archive: Archive, rules: RulesName, seed: number): Promise<Map<Phase, Set<string>>> {
  const candidates = new Map(PHASES.map((phase) => [phase, new Set<string>()]));
  const random = new Random(seed);
  const book = readBook(rules);
  const seen = new Set<string>();
  let number = 0;
  for await (const { game } of archive) {
    const phase = PHASES[number++ % PHASES.length];
    // A player would only look up a position that is in the book.
    const fitting = statesOf(game).filter((state) =>
      !state.gameOver && phaseOf(state) === phase && !book?.lookUp(state) && !seen.has(positionKey(state))
    );
    if (fitting.length === 0) continue;
    const state = random.pick(fitting);
    seen.add(positionKey(state));
    candidates.get(phase)!.add(`${state}`);
  }
  return candidates;
}

/** Proves the candidates in turn, until each of the phase's groups is full. */
async function fillGroups(
  phase: Phase,
  candidates: Set<string>,
  options: JobOptions & { count: number },
): Promise<SuitePosition[]> {
  const { count } = options;
  const groups = new Map(difficultiesIn(phase).map((difficulty) => [difficulty, [] as SuitePosition[]]));
  using progress = new Progress(`Choosing for the ${phase}`, count * groups.size, "positions");
  for await (const { result } of runJobs(SUITE_JOB, candidates, options)) {
    if (!result || groups.get(result.difficulty)!.length === count) continue;
    groups.get(result.difficulty)!.push(result);
    progress.advance(1);
    if (groups.values().every(({ length }) => length === count)) break;
  }
  for (const [difficulty, { length }] of groups) {
    if (length < count) warn(`the games gave only ${plural(length, "position")} for ${phase}-${difficulty}`);
  }
  return [...groups.values()].flat();
}

/** Writes the suite, unless it would be empty. */
export async function makeSuite(
  games: GameSource,
  out: string,
  options: OptionsFor<typeof SUITE_OPTIONS>,
): Promise<{ positions: number; input: InputCounts }> {
  const settings = checkOptions("makeSuite", SUITE_OPTIONS, options);
  const { rules = "mangala", seed } = settings;
  const archive = new Archive(games, { ...settings, out });
  guardOutput(out, SUITE_FILE, archive.paths);
  const jobOptions = { ...settings, size: sizeFor("values", { ...settings, rules }), resources: resourcesWith({}) };
  const suite: SuitePosition[] = [];
  for (const [phase, candidates] of await candidatesIn(archive, rules, seed)) {
    suite.push(...await fillGroups(phase, candidates, jobOptions));
  }
  const lines = suite.map((entry, index) => withRules(rules, { version: SUITE_VERSION, id: index + 1, ...entry }));
  if (lines.length > 0) writeWithBackup(out, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  return { positions: suite.length, input: archive.counts };
}
