// Trains a net in the kernel. It runs on one thread, so that a seed always gives the same file.
import type { GameState } from "../rules/game_state.ts";
import type { Kernel } from "./kernel.ts";

const PEAK_RATE = 0.003;
const WARM_UP_POSITIONS = 300_000;

interface Course {
  positions: number;
  seed: number;
  /** Stones a pit in its games. By default they have every size. */
  stones?: number;
}

/** Yields the size of each round. The learning rate rises briefly, and then falls in a line to nearly nothing. */
export function* trainingRounds(kernel: Kernel, { positions, seed, stones = 0 }: Course): Generator<number, void> {
  kernel.exports.beginTraining(kernel.regions.scratch, seed, stones);
  for (let done = 0; done < positions;) {
    const warmUp = Math.min(0.05 + done / WARM_UP_POSITIONS, 1);
    const learned = kernel.exports.trainRound(PEAK_RATE * warmUp * (1.005 - done / positions));
    done += learned;
    yield learned;
  }
}

/** Whether training never learns from the position, so that a net can be tested on it. */
export const isHeldOut = (kernel: Kernel, state: GameState): boolean =>
  Boolean(kernel.exports.isHeldOut(kernel.numberOf(state)));
