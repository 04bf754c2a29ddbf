// Grows a book one sowing at a time from the start or the user's openings, the best lines of each level first.
import { type Checked, checkOptions, type OptionsFor, whole } from "../../../engine/checks.ts";
import { finalState, type Line } from "../../../engine/notation/game.ts";
import { parsePosition, positionKey } from "../../../engine/notation/position.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import { MAX_STONES } from "../../../engine/rules/sowing.ts";
import { Book, bookFileName } from "../../../engine/search/book.ts";
import { moveValue, type Value } from "../../../engine/search/value.ts";
import { OWN_OPENINGS_OPTIONS, readOwnOpenings, startSettings } from "../../archives/own_openings.ts";
import { hashSize, tableSize } from "../../host/memory.ts";
import { HASH } from "../../host/open_engine.ts";
import { readBook, readBookFile } from "../../host/shipped.ts";
import { DEFAULT_TABLE } from "../../host/tablebase.ts";
import { estimateTraits } from "../../jobs/journal/traits.ts";
import { openRun } from "../../jobs/open_run.ts";
import type { Run } from "../../jobs/run.ts";
import { RUN_OPTIONS } from "../../jobs/run_options.ts";
import { fileSupplies } from "../../players/supplies.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { PATH } from "../../system/files/errors.ts";
import { readOwnOutput } from "../../system/files/stored.ts";
import { shortHash } from "../../system/hashes.ts";
import { note } from "../../system/terminal/output.ts";
import { BOOK_JOB, type BookJob } from "./book_job.ts";

const DEFAULT_HASH = 128, LEAST_HASH = 32;

export const BOOK_OPTIONS = {
  ...RUN_OPTIONS,
  ...OWN_OPENINGS_OPTIONS,
  hash: HASH,
  /** Every position up to this many sowings from the start, or from `position` or each of `openings`. */
  depth: whole(0, 7).or(2),
  /** Beyond that and up to this many sowings, the lines on which both sides together lose at most `slack` stones. */
  lines: whole(0, 40),
  slack: whole(0, MAX_STONES).or(2),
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

/** A position, and the fewest stones that the players can lose on the way to it. */
interface Reached {
  state: GameState;
  lost: number;
}

const childrenOf = (state: GameState): GameState[] =>
  state.legal.map((pit) => state.after(pit)).filter((next) => !next.gameOver);

function nextLevel(level: Reached[], book: Book): Reached[] {
  const reached = new Map<string, Reached>();
  for (const { state, lost } of level) {
    for (const next of childrenOf(state)) {
      const loss = Math.max(book.lookUp(state)!.value - moveValue(state, next, book.lookUp(next)!).value, 0);
      const key = positionKey(next);
      if (lost + loss < (reached.get(key)?.lost ?? Infinity)) reached.set(key, { state: next, lost: lost + loss });
    }
  }
  return [...reached.values()].sort((a, b) => a.lost - b.lost);
}

async function openBookRun(
  settings: Checked<typeof BOOK_OPTIONS>,
  from?: Book,
  roots?: Line[],
): Promise<Run<BookJob, Value[]>> {
  const { rules, stones, net, table, hash, depth, lines = depth, slack, nodes = null } = settings;
  const supplies = await fileSupplies(rules, { net });
  return await openRun({
    kind: BOOK_JOB,
    command: "book",
    title: rules,
    // Deeper levels only add jobs at the end, so `lines` can grow in the same folder, and so can `depth` without it.
    settings: {
      nodes,
      // A net decides nothing where all is proven.
      ownNet: nodes === null ? undefined : net,
      from: from && shortHash(from.canonicalText),
      ...lines > depth && { depth, slack },
      ...startSettings(roots, stones),
    },
    // Under a limit on nodes, the sizes decide which proofs are within reach.
    needs: nodes !== null ? { rules, table: table ?? DEFAULT_TABLE, hash: hash ?? DEFAULT_HASH } : {
      rules,
      table: tableSize(settings),
      hash: hashSize(settings, DEFAULT_HASH),
      ...hash === undefined && { leastHash: LEAST_HASH },
    },
    ...nodes !== null && { sizes: { table, hash }, traits: await estimateTraits(rules, supplies) },
    outputs: new RegExp(`^${RegExp.escape(bookFileName(rules))}$`),
    question: ({ positions }) => positions,
    isProven: (values) => values.every(({ exact }) => exact),
  }, { ...settings, supplies });
}

/** Proves openings as `book solve` does. The folder's book only ever grows, so it may hold more than was asked for. */
export async function solveBook(options: BookOptions = {}): Promise<SolvedBook> {
  const settings = checkOptions("solveBook", BOOK_OPTIONS, options);
  const { rules, stones, net, depth, lines = depth, slack, nodes = null } = settings;
  const from = settings.from === undefined ? undefined : readBookFile(rules, settings.from);
  const roots = await readOwnOpenings(settings);
  await using run = await openBookRun(settings, from, roots);
  const path = run.path(bookFileName(rules));
  const found = readOwnOutput(path, Book.parse);
  const whole = found?.rules === rules ? found : new Book(rules);
  let shipped: Book | undefined;
  const provenValue = (state: GameState): number | undefined =>
    whole.provenValue(state) ?? (shipped ??= readBook(rules))?.provenValue(state);
  run.vouchFor = ({ positions }, values) =>
    values.every(({ value, exact }, i) => !exact || provenValue(parsePosition(positions[i], rules)) === value);

  // Which jobs there are follows from `book` alone, so that it is the same whatever the folder held.
  const book = from ?? new Book(rules);
  const asked = new Set<string>();
  function isNew(state: GameState): boolean {
    if (book.lookUp(state)?.exact || asked.has(positionKey(state))) return false;
    asked.add(positionKey(state));
    return true;
  }

  async function add(families: GameState[][], sowings: number): Promise<void> {
    const wanted = families.map((family) => family.filter(isNew)).filter((family) => family.length > 0);
    const jobs = wanted.map((family): BookJob => ({ positions: family.map(String), nodes, net }));
    using progress = run.progress(`Proving sowing ${sowings}`, wanted.flat().length, "positions");
    for await (const { job, result, fresh } of run.results(jobs)) {
      wanted[jobs.indexOf(job)].forEach((state, i) => book.set(state, result[i]));
      progress.advance(result.length, fresh);
    }
    if (whole.addAll(book)) writeAtomically(path, `${whole}`);
  }

  const firstStates = roots?.map(finalState) ?? [GameState.start(rules, stones)];
  let level: Reached[] = firstStates.map((state) => ({ state, lost: 0 }));
  await add(level.map(({ state }) => [state]), 0);
  for (let sowings = 1; sowings <= Math.max(depth, lines) && !run.interrupted; sowings++) {
    if (sowings > 1) level = nextLevel(level, book).filter(({ lost }) => sowings <= depth || lost <= slack);
    await add(level.map(({ state }) => childrenOf(state)), sowings);
  }
  if (from && asked.size === 0) {
    note("The book to grow from has proven all these positions already, so none was added.");
  }
  const proven = [...whole.entries()].filter(([, { exact }]) => exact).length;
  return { rules, positions: whole.size, proven, out: path };
}
