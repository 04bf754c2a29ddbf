import { MOST_TURNS_TOLD } from "../../../analysis/review/telling.ts";
import type { WholeTurn } from "../../../analysis/review/turns.ts";
import { labelOf } from "../../../engine/rules/sowing.ts";
import { type Html, markup } from "./html.ts";

/** A line of play with whose turn each part is. `names` are for P1 and P2. */
export function turnsMarkup(turns: WholeTurn[], names: string[]): Html {
  const shown = turns.slice(0, MOST_TURNS_TOLD).map((turn, index) => {
    const pits = turn.map(({ pit }) => labelOf(pit)).join(",\u00a0");
    return markup`${index > 0 && " → "}<bdi>${names[turn[0].player - 1]}</bdi>:\u00a0<b>${pits}</b>`;
  });
  return markup`${shown}${turns.length > MOST_TURNS_TOLD && " → …"}`;
}
