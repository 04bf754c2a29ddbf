// Best play as a person would follow it. Of equally good moves it takes the one that gains most at once, so a line
// shows its point early, and is the same whatever the hash, the table and the book hold.
import { type GameState, marginFor } from "../rules/game_state.ts";
import type { Budget, Task } from "./budget.ts";
import type { Prover } from "./prover.ts";

/** Stones can go round a board for long without reaching a treasury. */
const LONGEST = 200;

function* plainestBestMove(prover: Prover, state: GameState, value: number, budget: Budget): Task<number | undefined> {
  const choices = state.legal.map((pit) => state.play(pit)).map(({ pit, state: next }) => (
    { pit, lead: marginFor(state, next, next.lead) }
  )).sort((a, b) => b.lead - a.lead || b.pit - a.pit);
  for (const { pit } of choices.slice(0, -1)) {
    const achieves = yield* prover.achieves(state, pit, value, budget);
    if (achieves === undefined) return undefined;
    if (achieves) return pit;
  }
  return choices.at(-1)!.pit;
}

/** What follows a move whose value is proven, to the end of the game or of the budget. */
export function* plainLine(
  prover: Prover,
  state: GameState,
  pit: number,
  value: number,
  budget: Budget,
): Task<number[]> {
  const line: number[] = [];
  for (let reached = state.after(pit); !reached.gameOver && line.length < LONGEST;) {
    const next = yield* plainestBestMove(prover, reached, marginFor(reached, state, value), budget);
    if (next === undefined) break;
    line.push(next);
    reached = reached.after(next);
  }
  return line;
}
