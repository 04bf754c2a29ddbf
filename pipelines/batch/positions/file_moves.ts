// The moves in a table's `move` column, which `--grade` takes when no player is named.
import { InputError } from "../../../engine/errors.ts";
import { finalState, type Line } from "../../../engine/notation/game.ts";
import { type PitNumbers, pitOf } from "../../../engine/notation/mpgn/numberings.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { quote } from "../../../engine/text.ts";
import { note } from "../../system/terminal/output.ts";
import { NO_MOVE, type PlayerAnalysis } from "./guest_job.ts";

/** `move` is the cell's text, and is undefined where the row has no such column. */
export type LineWithMove = Line & { place: string; move?: string };

function legalSlot(state: GameState, move = "", numbering: PitNumbers = "index"): number | undefined {
  const slot = move.trim() === "" ? undefined : pitOf({ number: Number(move) }, numbering, state.player);
  return state.legal.find((pit) => pit === slot);
}

/** Each position with its move. A row whose move is not legal is reported, and left out. */
export function fileMoves(lines: LineWithMove[], pitNumbers?: PitNumbers): [GameState, PlayerAnalysis][] {
  const rows = lines.map((line) => ({ ...line, state: finalState(line) }));
  const legalIn = (numbering: PitNumbers): number =>
    rows.filter(({ state, move }) => legalSlot(state, move, numbering) !== undefined).length;
  if (!pitNumbers && legalIn("label") > legalIn("index")) {
    throw new InputError(
      "more of the file's moves are legal as the labels 1-6 than as slots: give --pit-numbers label, or index for slots",
    );
  }
  return rows.flatMap(({ state, move = "", place }): [GameState, PlayerAnalysis][] => {
    const position = `${state}`, best = legalSlot(state, move, pitNumbers);
    if (best !== undefined) return [[state, { position, ...NO_MOVE, best, pv: [best] }]];
    if (state.gameOver && move === "") return [[state, { position, ...NO_MOVE }]];
    note(
      `${place}: ${move === "" ? "it has no move" : `${quote(move)} is not a legal move for P${state.player} there`}`,
    );
    return [];
  });
}
