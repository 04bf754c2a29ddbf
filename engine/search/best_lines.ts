// Best play after a move, as a person would follow it. Of equally good moves it takes the one that gains most at once,
// so a line shows its point early, and is the same whatever the hash, the table and the book hold.
import { type GameState, marginFor } from "../rules/game_state.ts";
import { Budget, type Limits, type Task } from "./budget.ts";
import type { Prover } from "./prover.ts";
import { Search } from "./search.ts";
import type { Value } from "./value.ts";

/** The position after a move, with its value, and what working out its line may take. */
interface LineStart extends Value {
  state: GameState;
  limits: Limits;
}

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

/** To the end of the game or of the budget. */
function* provenLine(prover: Prover, { state, value, limits }: LineStart): Task<number[]> {
  const budget = new Budget(prover.kernel, limits), line: number[] = [];
  for (let reached = state; !reached.gameOver && line.length < LONGEST;) {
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

/** A proven line for a proven value, and otherwise the one that a search expects. */
export const bestPlayFrom = (prover: Prover, start: LineStart): Task<number[]> =>
  start.exact ? provenLine(prover, start) : expectedLine(prover, start);
