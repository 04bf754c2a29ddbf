import { GameState } from "../engine/rules/game_state.ts";
import type { Side } from "../engine/rules/sowing.ts";

/** What follows the `#` in a link that opens the viewer after these moves, with one side's row at the bottom. */
export function studyRoute(start: GameState, moves: number[], near: Side = 1): string {
  const usual = GameState.start();
  const query = [
    (`${start}` !== `${usual}` || moves.length === 0) && `position=${start}`,
    start.rules !== usual.rules && `rules=${start.rules}`,
    moves.length > 0 && `moves=${moves}`,
    near === 2 && "side=2",
  ];
  return `study?${query.filter(Boolean).join("&")}`;
}
