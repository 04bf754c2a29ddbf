import type { Kernel } from "../../../engine/kernel/kernel.ts";
import { trainingRounds } from "../../../engine/kernel/training.ts";
import { Progress } from "../../system/terminal/progress.ts";

export const DEFAULT_POSITIONS = 100_000_000;

export function train(kernel: Kernel, positions: number, seed: number): void {
  using progress = new Progress("Training", positions, "positions");
  for (const learned of trainingRounds(kernel, positions, seed)) progress.advance(learned);
}
