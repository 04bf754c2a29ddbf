import { replay } from "../../../engine/notation/game.ts";
import { labelOf } from "../../../engine/rules/sowing.ts";
import type { MoveClass } from "../../review/review.ts";
import { GLYPHS } from "../../review/words.ts";
import { button, h } from "../dom.ts";
import { beginsWith, type CheckedGame, type Path } from "../kept/checked_game.ts";
import { words } from "../words/words.ts";
import { spokenMove } from "./frames.ts";

interface MoveListOptions {
  /** The moves that have been played on the board. */
  path?: Path;
  /** For the game's own moves. */
  classes?: (MoveClass | undefined)[];
  /** Gets a line, and how many of its moves to play. */
  onPick?: (line: Path, ply: number) => void;
}

/** Each turn begins with its move's number. A variation shows its own variations only while the board is in it. */
export function moveList(game: CheckedGame, options: MoveListOptions = {}): HTMLElement {
  const { path: onBoard = game.moves, classes = [], onPick } = options;
  const say = words();

  function itemsOf(line: Path, from: number): HTMLElement[] {
    const moves = replay({ start: game.stateAt(line.slice(0, from)), moves: line.slice(from) });
    const isMain = line === game.moves;
    const isOpen = isMain || beginsWith(onBoard, line.slice(0, from + 1));
    let isNumbered = true;
    return moves.flatMap((played, index) => {
      const { player, pit, extraTurn, capture } = played;
      const ply = from + index + 1, path = line.slice(0, ply);
      const kind = isMain ? classes[index] : undefined;
      const glyphs = (kind && GLYPHS[kind]) || (game.noteAt(path).glyphs ?? "");
      const text = `${labelOf(pit)}${extraTurn ? "↺" : ""}${capture ? ` +${capture}` : ""}${glyphs}`;
      const spoken = [
        `${ply}. ${spokenMove(played).join(", ")}`,
        kind && say.classes[kind],
      ];
      const props = {
        class: `move p${player} ${kind ?? ""}`,
        "aria-current": `${path}` === `${onBoard}` && "step",
        "aria-label": spoken.filter(Boolean).join(", "),
      };
      const move = onPick ? button(text, () => onPick(line, ply), props) : h("span", { role: "img", ...props }, text);
      const item = h("li", { "data-number": isNumbered && ply }, move);
      const others = isOpen && (isMain || index > 0) ? game.alternativesTo(path) : [];
      isNumbered = !extraTurn || others.length > 0;
      const variations = others.map((other) => h("ol", { class: "moves" }, itemsOf(other, ply - 1)));
      return [item, ...variations.map((list) => h("li", { class: "variation" }, list))];
    });
  }

  if (game.moves.length === 0) return h("p", { class: "faint" }, say.noMoves);
  return h("ol", { class: "moves", "aria-label": say.moves }, itemsOf(game.moves, 0));
}
