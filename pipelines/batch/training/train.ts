// Trains a net in the kernel. It runs on one thread, so that a seed always gives the same file.
import type { Kernel } from "../../../engine/kernel/kernel.ts";
import { Progress } from "../../system/terminal/progress.ts";

export const DEFAULT_POSITIONS = 100_000_000;
const PEAK_RATE = 0.002;
const WARM_UP_POSITIONS = 300_000;

/** The learning rate rises briefly, and then falls in a line to nearly nothing. */
export function train(kernel: Kernel, positions: number, seed: number): void {
  using progress = new Progress("Training", positions, "positions");
  kernel.exports.beginTraining(kernel.regions.scratch, seed);
  for (let done = 0; done < positions;) {
    const warmUp = Math.min(0.05 + done / WARM_UP_POSITIONS, 1);
    const learned = kernel.exports.trainRound(PEAK_RATE * warmUp * (1.005 - done / positions));
    done += learned;
    progress.advance(learned);
  }
}
