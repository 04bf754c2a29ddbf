// Grows a repertoire's tree a sowing at a time, and then chooses its moves.
import { chooseMoves, type Fork, keepersOf } from "../../../analysis/openings/repertoire_tree.ts";
import { InputError } from "../../../engine/errors.ts";
import { total } from "../../../engine/numbers.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { labelOf, type Side } from "../../../engine/rules/sowing.ts";
import type { PitValues } from "../../../engine/search/labelling.ts";
import { count } from "../../system/terminal/format.ts";
import type { Opponent } from "./opponents.ts";

const MOST_FORKS = 20_000;

interface TreePlan {
  side: Side;
  depth: number;
  minShare: number;
}

/** Gives the proven values of the moves in each position. */
type ProveMoves = (label: string, states: GameState[]) => Promise<PitValues[]>;

export async function growTree(start: GameState, opponent: Opponent, plan: TreePlan, prove: ProveMoves): Promise<Fork> {
  const { side, depth, minShare } = plan;
  const root: Fork = { state: start, line: [], reach: 1, branches: [] };
  const forks = [root];
  let level = [root];
  for (let sowings = 0; sowings < depth && level.length > 0; sowings++) {
    const open = level.filter(({ state, reach }) => !state.gameOver && reach >= minShare);
    const own = open.filter(({ state }) => state.player === side);
    const theirs = open.filter(({ state }) => state.player !== side);
    const reached = new Map<string, Fork>();
    const branch = (fork: Fork, pit: number, share: number): void => {
      const state = fork.state.after(pit);
      const next = reached.getOrInsert(`${state}`, { state, line: [...fork.line, pit], reach: 0, branches: [] });
      next.reach = Math.min(next.reach + fork.reach * share, 1);
      fork.branches.push({ pit, share, next });
    };

    const values = await prove(`Proving sowing ${sowings + 1}`, own.map(({ state }) => state));
    own.forEach((fork, index) => {
      fork.values = new Map(fork.state.legal.map((pit) => [pit, values[index][labelOf(pit) - 1]!]));
      for (const pit of opponent.shortlist(fork, keepersOf(fork.values))) branch(fork, pit, 1);
    });
    (await opponent.replies(theirs)).forEach((replies, index) => {
      for (const [pit, times] of replies) branch(theirs[index], pit, times / total([...replies.values()]));
    });
    level = [...reached.values()];
    forks.push(...level);
    if (forks.length > MOST_FORKS) {
      throw new InputError(
        `there are over ${count(MOST_FORKS)} positions to weigh: lower --depth to ${sowings}, or raise --min-share`,
      );
    }
  }

  if (opponent.outlooks) {
    const ends = forks.filter(({ branches }) => branches.length === 0);
    (await opponent.outlooks(ends)).forEach((outlook, index) => ends[index].outlook = outlook);
    chooseMoves(root);
  }
  return root;
}
