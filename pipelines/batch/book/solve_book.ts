// Grows a book one sowing at a time from the start or the user's openings, the best lines of each level first.
import { type Checked, checkOptions, type OptionsFor, whole } from "../../../engine/checks.ts";
import { finalState, type Line } from "../../../engine/notation/game.ts";
import { positionKey } from "../../../engine/notation/position.ts";
import { rounded } from "../../../engine/numbers.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { MAX_STONES } from "../../../engine/rules/sowing.ts";
import { Book, bookFileName } from "../../../engine/search/book.ts";
import { OWN_OPENINGS_OPTIONS, readOwnOpenings, startSettings } from "../../archives/own_openings.ts";
import { readBookFile } from "../../host/engine_files.ts";
import { HASH } from "../../host/sizes.ts";
import { openRun, type RunPlan, sizeOfRun } from "../../jobs/open_run.ts";
import { commandOfCall } from "../../jobs/run_command.ts";
import { RUN_OPTIONS, runJobsFor } from "../../jobs/run_jobs.ts";
import { loadResources } from "../../players/resources.ts";
import { PATH } from "../../system/errors.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { readOwnOutput } from "../../system/files/stored.ts";
import { shortHash } from "../../system/hashes.ts";
import { note } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { VALUE_JOB, type ValueJob } from "../engine_jobs.ts";
import { levelsOf } from "./levels.ts";

export const BOOK_OPTIONS = {
  ...RUN_OPTIONS,
  ...OWN_OPENINGS_OPTIONS,
  hash: HASH,
  /** Every position up to this many sowings from the start, or from `position` or each of `openings`. */
  depth: whole(0, 7).or(2),
  /** Beyond that and up to this many sowings, the lines on which both sides together lose at most `slack` stones. */
  lines: whole(0, 40),
  slack: whole(0, MAX_STONES).or(2),
  /** And the moves of every position that one in so many games reaches. One that is cheaper to prove needs more. */
  oneIn: whole(1, 1e7),
  /** Settles for an estimate where a proof needs more. */
  nodes: whole(1000, 1e15),
  /** The path of a book. What is proven there is kept, and not proven again. */
  from: PATH,
  /** The path of a net to use in place of the shipped one. */
  net: PATH,
};

export type BookOptions = OptionsFor<typeof BOOK_OPTIONS>;

export interface SolvedBook {
  rules: RulesName;
  positions: number;
  proven: number;
  /** The book's path, for the `book` option of `openEngine` and `readOpenings`. */
  out: string;
}

function planOf(settings: Checked<typeof BOOK_OPTIONS>, from?: Book, roots?: Line[]): RunPlan {
  const { rules, stones, net, depth, lines = depth, slack, oneIn, nodes = null } = settings;
  const onlyProofs = nodes === null;
  return {
    command: "book",
    commandLine: commandOfCall("book solve", [], BOOK_OPTIONS, settings),
    title: rules,
    // Deeper levels only add jobs, so `lines` can grow in the same folder, and so can `depth` without it.
    settings: {
      nodes,
      ownNet: onlyProofs ? undefined : net,
      oneIn: onlyProofs ? undefined : oneIn,
      from: from && shortHash(from.canonicalText),
      ...lines > depth && { depth, slack },
      ...startSettings(roots, stones),
    },
    onlyProofs,
    outputs: new RegExp(`^${RegExp.escape(bookFileName(rules))}$`),
  };
}

/** Proves openings as `book solve` does. The folder's book only ever grows, so it may hold more than was asked for. */
export async function solveBook(options: BookOptions = {}): Promise<SolvedBook> {
  const settings = checkOptions("solveBook", BOOK_OPTIONS, options);
  const { rules, stones, net, depth, lines = depth, nodes } = settings;
  const from = settings.from === undefined ? undefined : readBookFile(rules, settings.from);
  const roots = await readOwnOpenings(settings);
  const size = sizeOfRun(nodes === undefined ? "provenBook" : "estimatedBook", settings);
  const jobOptions = { ...settings, size, resources: await loadResources(rules, { net, book: false }) };
  using journal = await openRun(planOf(settings, from, roots), jobOptions);
  const path = journal.path(bookFileName(rules));
  const found = readOwnOutput(path, Book.parse);
  const whole = found?.rules === rules ? found : new Book(rules);

  // Positions that are done get no job. An estimate depends on its job's other positions, so a run that may add
  // estimates ignores the folder's book, and has the same jobs whatever the folder held.
  const book = new Book(rules);
  if (nodes === undefined || journal.readOnly) book.addAll(whole);
  if (from) book.addAll(from);
  const isOnlyShown = found && journal.readOnly;
  const asked = new Set<string>();
  function isNew(state: GameState): boolean {
    const entry = book.lookUp(state);
    if (entry?.exact || (entry && isOnlyShown) || asked.has(positionKey(state))) return false;
    asked.add(positionKey(state));
    return true;
  }

  async function add(families: GameState[][], sowings: number): Promise<void> {
    const wanted = families.map((family) => family.filter(isNew)).filter((family) => family.length > 0);
    // The positions of one job are siblings, so each proof finds much of its work in the hash.
    const jobFor = (family: GameState[]): ValueJob => ({ positions: family.map(String), nodes });
    using progress = new Progress(`Proving sowing ${sowings}`, wanted.flat().length, "positions", settings.onProgress);
    for await (const { item, result, fresh } of runJobsFor(VALUE_JOB, wanted, jobFor, { ...jobOptions, journal })) {
      result.forEach(({ value, exact }, i) => book.set(item[i], { value: rounded(value, 1), exact }));
      progress.advance(result.length, fresh);
    }
    if (whole.addAll(book)) writeAtomically(path, `${whole}`);
  }

  const firstStates = roots?.map(finalState) ?? [GameState.start(rules, stones)];
  for await (const { families, sowings } of levelsOf(firstStates, book, { ...settings, lines })) {
    await add(families, sowings);
  }
  if (from && !found && asked.size === 0) {
    note("The book to grow from has proven all these positions already, so none was added.");
  }
  if (!settings.signal?.aborted) journal.finish();
  const proven = [...whole.entries()].filter(([, { exact }]) => exact).length;
  return { rules, positions: whole.size, proven, out: path };
}
