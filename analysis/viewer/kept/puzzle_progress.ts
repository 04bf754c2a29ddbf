import type { Difficulty, Theme } from "../../puzzles/puzzle.ts";
import { Saved } from "./saved.ts";

/** Where a set of puzzles begins. A filter that was chosen for another set could hide all of this one. */
export const UNFILTERED = { current: "", theme: "all" as Theme | "all", difficulty: "all" as Difficulty | "all" };

export const puzzleProgress = new Saved("puzzles", {
  /** Solved unaided, or only after a hint or a wrong move. */
  solved: {} as Record<string, "alone" | "helped">,
  ...UNFILTERED,
}, { progress: "solved" });
