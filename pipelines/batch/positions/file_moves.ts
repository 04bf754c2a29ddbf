// The moves in a table's `move` column, which `--grade` takes when no player is named.
import { InputError } from "../../../engine/errors.ts";
import { finalState, type Line } from "../../../engine/notation/game.ts";
import { type PitNumbers, pitOf } from "../../../engine/notation/mpgn/numberings.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { InputNotes } from "../../archives/input_notes.ts";
import { commandMessage } from "../../archives/messages.ts";
import type { ListOptions } from "../../archives/position_list.ts";
import { NO_MOVE, type PlayerAnalysis } from "./guest_job.ts";

/** `move` is the cell's text, and is undefined where the row has no such column. */
export type LineWithMove = Line & { place: string; move?: string };

function legalSlot(state: GameState, move = "", numbering: PitNumbers = "index"): number | undefined {
  const slot = move.trim() === "" ? undefined : pitOf({ number: Number(move) }, numbering, state.player);
  return state.legal.find((pit) => pit === slot);
}

/** Each position with its move. A row whose move is not legal is reported, and left out. */
export function fileMoves(
  lines: LineWithMove[],
  { pitNumbers, lang }: Pick<ListOptions, "pitNumbers" | "lang">,
): [GameState, PlayerAnalysis][] {
  const notes = new InputNotes({ lang });
  const rows = lines.map((line) => ({ ...line, state: finalState(line) }));
  const legalIn = (numbering: PitNumbers): number =>
    rows.filter(({ state, move }) => legalSlot(state, move, numbering) !== undefined).length;
  if (!pitNumbers && legalIn("label") > legalIn("index")) {
    throw new InputError(commandMessage("otherNumbering", "label"));
  }
  return rows.flatMap(({ state, move = "", place }): [GameState, PlayerAnalysis][] => {
    const position = `${state}`, best = legalSlot(state, move, pitNumbers);
    if (best !== undefined) return [[state, { position, ...NO_MOVE, best, pv: [best] }]];
    if (state.gameOver && move === "") return [[state, { position, ...NO_MOVE }]];
    notes.at(place, move === "" ? commandMessage("noMoveCell") : commandMessage("badMoveCell", move, state.player));
    return [];
  });
}
