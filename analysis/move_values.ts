// The value of every move of a position, for a live display: estimates at once, and then proofs as they come.
import type { BookValue } from "../engine/book.ts";
import { type GameState, marginFor } from "../engine/rules/game_state.ts";
import { Budget, type Limits, type Task } from "../engine/search/budget.ts";
import { Search } from "../engine/search/search.ts";
import { proveValue } from "../engine/search/solving.ts";
import type { Mind } from "../engine/search/thinking.ts";

/** All values are the final margin for the position's mover. */
export interface MoveValues extends BookValue {
  moves: Record<number, BookValue>;
}

/** Nodes for the estimates, and then for each move's proof, in rounds that grow. */
const ROUNDS = [{ search: 3000, proof: 5000 }, { search: 150_000, proof: 100_000 }, { search: 0, proof: 700_000 }];

export function* valueMoves(
  mind: Mind,
  state: GameState,
  limits: Limits,
  onValues: (values: MoveValues) => void,
): Task<void> {
  if (state.gameOver) return onValues({ value: state.lead, exact: true, moves: {} });
  const moves: MoveValues["moves"] = {};
  const unproven = (): number[] => state.legal.filter((pit) => !moves[pit]?.exact);
  const report = (): void => {
    const known = mind.book?.provenValue(state);
    const best = Math.max(...Object.values(moves).map(({ value }) => value));
    onValues({ value: known ?? best, exact: known !== undefined || unproven().length === 0, moves });
  };
  for (const [round, nodes] of ROUNDS.entries()) {
    // A proof's first guess uses the kernel's one search, so each round begins its own.
    const estimates = new Search(mind.kernel, state, { net: true, quiescence: false, everyMove: true, seed: 0 });
    if (round === 0) yield* estimates.deepen(new Budget(mind.kernel), 1);
    yield* estimates.deepen(new Budget(mind.kernel, { ...limits, nodes: nodes.search }));
    for (const pit of estimates.depth > 0 ? unproven() : []) {
      moves[pit] = { value: estimates.valueOf(pit), exact: false };
    }
    for (const pit of unproven().sort((a, b) => moves[b].value - moves[a].value)) {
      const next = state.after(pit);
      const { low, high } = yield* proveValue(mind, next, new Budget(mind.kernel, { ...limits, nodes: nodes.proof }));
      if (low === high) moves[pit] = { value: marginFor(state, next, low), exact: true };
      if (round > 0) report();
    }
    report();
    if (unproven().length === 0) return;
  }
}
