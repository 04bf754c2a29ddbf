// Best play after a move, as a person would follow it. Of equally good moves it takes the one that gains most at once,
// so a line shows its point early, and is the same whatever the hash, the table and the book hold.
import { type GameState, marginFor } from "../rules/game_state.ts";
import { Budget, type Limits, type Task } from "./budget.ts";
import type { Prover } from "./prover.ts";
import { Search } from "./search.ts";
import type { Value } from "./value.ts";

/** The position after a move, with its value, and what working out its line may take. */
export interface LineStart extends Value {
  state: GameState;
  limits: Limits & { nodes: number };
}

/** Lines from where best play leaves the book. They cost the most, and the games of an archive share them. */
export type BookExits = Map<string, number[]>;

/** Stones can go round a board for long without reaching a treasury. */
const LONGEST = 200;

/** The legal moves, those that gain most at once first, and then those nearest the treasury. */
export function plainestFirst(state: GameState): number[] {
  const choices = state.legal.map((pit) => {
    const next = state.after(pit);
    return { pit, lead: marginFor(state, next, next.lead) };
  });
  return choices.sort((a, b) => b.lead - a.lead || b.pit - a.pit).map(({ pit }) => pit);
}

/** Undefined if the budget ends first. */
export function* plainestBestMove(
  prover: Prover,
  state: GameState,
  value: number,
  budget: Budget,
): Task<number | undefined> {
  const pits = plainestFirst(state);
  for (const pit of pits.slice(0, -1)) {
    const achieves = yield* prover.achieves(state, pit, value, budget);
    if (achieves === undefined) return undefined;
    if (achieves) return pit;
  }
  return pits.at(-1);
}

/** To the end of the game or of the budget, or for as long as `goesOn` holds. */
function* provenLine(prover: Prover, start: LineStart, goesOn = (_: GameState) => true): Task<number[]> {
  const { state, value, limits } = start;
  const budget = new Budget(prover.kernel, limits), line: number[] = [];
  for (let reached = state; !reached.gameOver && line.length < LONGEST && goesOn(reached);) {
    const pit = yield* plainestBestMove(prover, reached, marginFor(reached, state, value), budget);
    if (pit === undefined) break;
    line.push(pit);
    reached = reached.after(pit);
  }
  return line;
}

function* expectedLine({ kernel }: Prover, { state, limits }: LineStart): Task<number[]> {
  if (state.gameOver) return [];
  const budget = new Budget(kernel, limits), search = new Search(kernel, state);
  yield* search.deepen(new Budget(kernel), 1);
  yield* search.deepen(budget);
  return search.line;
}

const isInBook = ({ book }: Prover, state: GameState): boolean => book?.provenValue(state) !== undefined;

/** The part past the book is proven from an empty hash, so that it is the same whichever game asks first. */
function* lineThroughBook(prover: Prover, start: LineStart, exits: BookExits): Task<number[]> {
  const { limits } = start;
  const hasEveryMove = (state: GameState): boolean => state.legal.every((pit) => isInBook(prover, state.after(pit)));
  const listed = yield* provenLine(prover, start, hasEveryMove);
  const state = start.state.after(...listed), value = marginFor(state, start.state, start.value);
  const key = `${limits.nodes} ${state}`;
  const rest = exits.get(key) ?? (yield* provenLine(prover.afresh(), { ...start, state, value }));
  if (!limits.stop?.()) exits.set(key, rest);
  return [...listed, ...rest];
}

/** A proven line for each proven value, and otherwise the one that a search expects. */
export function* linesOf(prover: Prover, starts: LineStart[], exits: BookExits): Task<number[][]> {
  const lines: number[][] = [];
  for (const [index, start] of starts.entries()) {
    if (!start.exact) lines[index] = yield* expectedLine(prover, start);
    else if (!isInBook(prover, start.state)) lines[index] = yield* provenLine(prover, start);
  }
  // These come last, since they empty the hash or not, as earlier games had it.
  for (const [index, start] of starts.entries()) lines[index] ??= yield* lineThroughBook(prover, start, exits);
  return lines;
}
