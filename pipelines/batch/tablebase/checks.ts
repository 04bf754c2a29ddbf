// Two views of a tablebase from outside its build: sums to compare with other programs, and the readable rules.
import type { Kernel } from "../../../engine/kernel/kernel.ts";
import { rowCount, sliceRegion } from "../../../engine/kernel/memory_map.ts";
import { everySpread } from "../../../engine/kernel/table_walk.ts";
import { fromMoverPits, type GameState, marginFor } from "../../../engine/rules/game_state.ts";
import { randomPositions } from "../../../engine/rules/random_positions.ts";

export interface SliceSums {
  stones: number;
  positions: number;
  sum: number;
  sum_of_squares: number;
}

/** Over the positions in which neither row is empty. The others are the slice's first and last blocks. */
export function sliceSums(kernel: Kernel, stones: number): SliceSums {
  const { address, bytes } = sliceRegion(stones);
  const positions = bytes - 2 * rowCount(stones);
  const sumOf = (power: 1 | 2): number =>
    kernel.sumOfValues({ address: address + rowCount(stones), bytes: positions }, power);
  return { stones, positions, sum: sumOf(1), sum_of_squares: sumOf(2) };
}

export interface SliceCheck {
  stones: number;
  checked: number;
  /** Whether that was every position, and not a sample. */
  complete: boolean;
  wrong: number;
  /** The first wrong entry. */
  example: string | null;
}

/** Checks that entries are the best of their children, as the readable rules generate them. */
export function verifySlice(kernel: Kernel, stones: number, samples: number, seed: number): SliceCheck {
  const valueOf = (state: GameState): number => kernel.tableValue(state)!;
  const complete = sliceRegion(stones).bytes <= samples;
  const check: SliceCheck = { stones, checked: 0, complete, wrong: 0, example: null };
  const { rules } = kernel.shared.plan;
  const every = everySpread(stones, 12).map((pits) => fromMoverPits(pits, rules));
  const states = complete ? every : randomPositions(stones, { rules, seed }).take(samples);
  for (const state of states.filter(({ gameOver }) => !gameOver)) {
    const children = state.legal.map((pit) => state.after(pit));
    const best = Math.max(...children.map((next) => marginFor(state, next, valueOf(next))));
    check.checked++;
    if (valueOf(state) === best) continue;
    check.wrong++;
    check.example ??= `${state} is stored as ${valueOf(state)}, but its best move is worth ${best}`;
  }
  return check;
}
