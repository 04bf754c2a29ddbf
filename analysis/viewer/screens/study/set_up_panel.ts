import { InputError } from "../../../../engine/errors.ts";
import { startSizeOf } from "../../../../engine/notation/game.ts";
import { parsePosition } from "../../../../engine/notation/position.ts";
import { GameState } from "../../../../engine/rules/game_state.ts";
import {
  isTreasury,
  labelOf,
  MAX_STONES,
  ownerOf,
  type Side,
  START_SIZES,
  USUAL_STONES_PER_PIT,
} from "../../../../engine/rules/sowing.ts";
import { button, type Child, h, row, select } from "../../dom.ts";
import { CheckedGame } from "../../kept/checked_game.ts";
import { desk, studyView } from "../../kept/desk.ts";
import { reworded, words } from "../../words/words.ts";
import type { Study } from "./panel.ts";
import { rulesPicker } from "./rules_picker.ts";

/** As they lie on the board: P2's treasury and pits, then P1's pits and treasury. */
const LAYOUT = [13, 12, 11, 10, 9, 8, 7, 0, 1, 2, 3, 4, 5, 6];

export function setUpPanel({ refresh }: Study): Child {
  const say = words();
  const { state } = desk;
  const problem = h("p", { role: "alert", class: "problem" });
  let mover: Side = state.player;
  let { rules } = state;
  let stonesPerPit = startSizeOf(desk.place.game.start) ?? USUAL_STONES_PER_PIT;
  const counts = state.pits.map((stones, slot) => {
    const label = isTreasury(slot) ? say.treasuryName(ownerOf(slot)) : say.pitName(ownerOf(slot), labelOf(slot));
    return h("input", { type: "number", min: 0, max: MAX_STONES, value: stones, "aria-label": label });
  });
  const text = h("input", { type: "text", value: `${state}`, "aria-label": say.positionText, spellcheck: "false" });
  const use = (make: () => GameState) => async (): Promise<void> => {
    try {
      desk.open(CheckedGame.bare([], make()));
      studyView.save({ panel: "moves" });
      refresh();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem.textContent = await reworded(error.reason);
      problem.scrollIntoView({ block: "nearest" });
    }
  };
  const sides: Record<string, string> = { 1: say.player(1), 2: say.player(2) };
  const sizes = Object.fromEntries(START_SIZES.map((size) => [size, `${size}`]));
  const useCounts = use(() => GameState.from(counts.map((input) => Number(input.value)), mover, rules));
  const useStart = use(() => GameState.start(rules, stonesPerPit));
  return [
    h("div", { class: "set-up" }, LAYOUT.map((slot) => counts[slot])),
    select(say.mover, sides, `${mover}`, (side) => mover = Number(side) as Side),
    rulesPicker(rules, (picked) => rules = picked),
    row(button(say.usePosition, useCounts, { class: "primary" })),
    select(say.stonesPerPit, sizes, `${stonesPerPit}`, (size) => stonesPerPit = Number(size)),
    row(button(say.startPosition, useStart)),
    h("label", { class: "field" }, say.positionText, text),
    row(button(say.useText, use(() => parsePosition(text.value, rules, stonesPerPit)))),
    problem,
  ];
}
