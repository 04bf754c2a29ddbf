// MUI's `position` command, both ways.
import { InputError } from "../../../engine/errors.ts";
import { isUsualStart, type Line, startSizeOf } from "../../../engine/notation/game.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { quote } from "../../../engine/text.ts";

/** MUI 1.0 has only `startpos`, so that is used wherever it can be. */
export function positionCommand({ start, moves }: Line): string {
  const from = isUsualStart(start) ? "startpos" : `fen ${start}`;
  return `position ${from}${moves.length > 0 ? ` moves ${moves.join(" ")}` : ""}`;
}

/** Reads the words after `position`. */
export function parsePositionCommand([kind, ...words]: string[], start: GameState): GameState {
  const split = words.includes("moves") ? words.indexOf("moves") : words.length;
  const text = words.slice(0, split).join(" ");
  if (kind === "startpos" ? text !== "" : kind !== "fen") {
    throw new InputError(
      `expected "position startpos" or "position fen TEXT", not ${quote([kind, ...words].join(" "))}`,
    );
  }
  return words.slice(split + 1).reduce((state, word, index) => {
    if (/^\d+$/.test(word) && state.legal.includes(Number(word))) return state.after(Number(word));
    throw new InputError(`illegal move ${word.slice(0, 20)} at move ${index + 1}`);
  }, kind === "fen" ? parsePosition(text, start.rules, startSizeOf(start)) : start);
}
