// Grows a book one sowing at a time from the start, the best lines of each level first.
import { Book, type BookValue, positionKey } from "../../engine/book.ts";
import { GameState, marginFor } from "../../engine/rules/game_state.ts";
import { writeAtomically } from "../files/atomic.ts";
import { sha256 } from "../files/data.ts";
import { Run, type RunOptions } from "../jobs/run.ts";
import type { EngineNeeds } from "../jobs/runner.ts";
import type { BookJob } from "./book_job.ts";

export interface BookSettings extends EngineNeeds {
  /** Every position up to this many sowings from the start. */
  depth: number;
  /** Beyond that and up to this many sowings, the lines on which both sides together lose at most `slack` stones. */
  lines: number;
  slack: number;
  nodes?: number;
  /** What is proven here is kept, and not proven again. */
  from?: Book;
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
      const loss = Math.max(book.lookUp(state)!.value - marginFor(state, next, book.lookUp(next)!.value), 0);
      const key = positionKey(next);
      if (lost + loss < (reached.get(key)?.lost ?? Infinity)) reached.set(key, { state: next, lost: lost + loss });
    }
  }
  return [...reached.values()].sort((a, b) => a.lost - b.lost);
}

export async function solveBook(settings: BookSettings, options: RunOptions): Promise<{ book: Book; path: string }> {
  const { rules, table, hash, depth, lines, slack, nodes = null, from } = settings;
  const name = `${rules}.book`;
  // Deeper levels only add jobs at the end, so `lines` can grow in the same folder, and so can `depth` without it.
  const shape = { nodes, from: from && sha256(from.canonicalText).slice(0, 16), ...lines > depth && { depth, slack } };
  await using run = new Run({
    command: "book",
    title: rules,
    needs: { rules, table, hash },
    settings: shape,
    outputs: [name],
  }, options);
  const book = from ?? new Book(rules);
  const asked = new Set<string>();
  const isNew = (state: GameState): boolean =>
    !book.lookUp(state)?.exact && asked.size < asked.add(positionKey(state)).size;

  async function add(families: GameState[][], sowings: number): Promise<void> {
    const wanted = families.map((family) => family.filter(isNew)).filter((family) => family.length > 0);
    const jobs = wanted.map((family): BookJob => ({ kind: "book", positions: family.map(String), nodes }));
    using progress = run.progress(`Proving sowing ${sowings}`, wanted.flat().length, "positions");
    for await (const { job, result, fresh } of run.results<BookJob, BookValue[]>(jobs)) {
      wanted[jobs.indexOf(job)].forEach((state, i) => book.set(state, result[i]));
      progress.advance(result.length, fresh);
    }
    writeAtomically(run.path(name), `${book}`);
  }

  let level: Reached[] = [{ state: GameState.start(rules), lost: 0 }];
  await add([[level[0].state]], 0);
  for (let sowings = 1; sowings <= Math.max(depth, lines) && !run.interrupted; sowings++) {
    if (sowings > 1) level = nextLevel(level, book).filter(({ lost }) => sowings <= depth || lost <= slack);
    await add(level.map(({ state }) => childrenOf(state)), sowings);
  }
  return { book, path: run.path(name) };
}
