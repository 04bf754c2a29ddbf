import type { Path } from "../../kept/checked_game.ts";
import type { Reviewer } from "./reviewer.ts";

/** What a panel may ask of the screen. */
export interface Study {
  /** Aborts when the panel is drawn again or closed. */
  signal: AbortSignal;
  reviewer: Reviewer;
  /** Draws the screen again. */
  refresh(): void;
  /** Draws all but the panel, in which someone may be typing. */
  drawBoard(): void;
  /** As a click on the pit, if the board is still as the panel saw it. */
  sow(pit: number): void;
  /** Shows a line after so many of its moves, and plays out the rest. */
  playOut(line: Path, from: number): void;
}
