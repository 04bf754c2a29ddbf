import type { Move } from "../../../engine/rules/game_state.ts";
import { labelOf } from "../../../engine/rules/sowing.ts";
import type { MoveClass } from "../../review/review.ts";
import { GLYPHS } from "../../review/words.ts";
import { button, h } from "../dom.ts";
import { words } from "../words/words.ts";

export interface MoveListOptions {
  /** How many moves have been played on the board. */
  ply?: number;
  classes?: (MoveClass | undefined)[];
  onPick?: (ply: number) => void;
}

export function moveList(moves: Move[], options: MoveListOptions = {}): HTMLElement {
  const { ply = moves.length, classes = [], onPick } = options;
  const say = words();
  const items = moves.map(({ player, pit, extraTurn, capture }, index) => {
    const kind = classes[index];
    const text = `${labelOf(pit)}${extraTurn ? "↺" : ""}${capture ? ` +${capture}` : ""}${kind ? GLYPHS[kind] : ""}`;
    const spoken = [
      `${index + 1}. ${say.sowed(player, labelOf(pit))}`,
      extraTurn && say.extraTurn,
      capture && say.captured(capture),
      kind && say.classes[kind],
    ];
    const props = {
      class: `move p${player} ${kind ?? ""}`,
      "aria-current": index + 1 === ply && "step",
      "aria-label": spoken.filter(Boolean).join(", "),
    };
    return onPick ? button(text, () => onPick(index + 1), props) : h("span", { role: "img", ...props }, text);
  });
  if (moves.length === 0) return h("p", { class: "faint" }, say.noMoves);
  return h("ol", { class: "moves", "aria-label": say.moves }, items.map((item) => h("li", {}, item)));
}
