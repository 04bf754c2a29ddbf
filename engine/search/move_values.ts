// The value of every move of a position, for a live display: estimates at once, and then proofs as they come.
import type { GameState } from "../rules/game_state.ts";
import { Budget, type Limits, type Task } from "./budget.ts";
import type { Prover } from "./prover.ts";
import { Search } from "./search.ts";
import { bestOf, boundsByStones, estimated, type Value, valueWithin } from "./value.ts";
import { valueMove } from "./valuing.ts";

/** All values are the final margin for the position's mover. */
export interface MoveValues extends Value {
  moves: Record<number, Value>;
}

/** Nodes for the estimates, and then for each move's proof, in rounds that grow. */
const ROUNDS = [{ search: 3000, proof: 5000 }, { search: 150_000, proof: 100_000 }, { search: 0, proof: 700_000 }];

export function* valueMoves(
  prover: Prover,
  state: GameState,
  limits: Limits,
  onValues: (values: MoveValues) => void,
): Task<void> {
  const { kernel } = prover;
  const moves: MoveValues["moves"] = {};
  if (state.gameOver) return onValues({ ...valueWithin(boundsByStones(state)), moves });
  const unproven = (): number[] => state.legal.filter((pit) => !moves[pit]?.exact);
  const report = (): void => {
    const listed = prover.book?.lookUp(state);
    onValues({ ...listed?.exact ? listed : bestOf(Object.values(moves)), moves });
  };
  for (const [round, nodes] of ROUNDS.entries()) {
    // A proof's first guess uses the kernel's one search, so each round begins its own.
    const search = new Search(kernel, state, { everyMove: true });
    if (round === 0) yield* search.deepen(new Budget(kernel), 1);
    yield* search.deepen(new Budget(kernel, { ...limits, nodes: nodes.search }));
    for (const pit of search.depth > 0 ? unproven() : []) moves[pit] = estimated(search.marginOf(pit));
    for (const pit of unproven().sort((a, b) => moves[b].value - moves[a].value)) {
      const found = yield* valueMove(prover, state, pit, new Budget(kernel, { ...limits, nodes: nodes.proof }));
      if (found.exact) moves[pit] = found;
      if (round > 0) report();
    }
    report();
    if (unproven().length === 0) return;
  }
}
