// Which draws are hard to hold. The judge is a plain search with no net, book or tablebase, so that the openings are
// not chosen for the blind spots of the strong players whom they are to test.
import type { Engine } from "../../engine/engine.ts";
import type { GameState } from "../../engine/rules/game_state.ts";

/** In a sharp position, the judge loses the draw so many times within so many sowings of drawn play. */
const SHARP = { judge: "medium:depth=12", errors: 2, sowings: 8 };

/** Whether the position is a proven draw that is hard to hold. */
export function isSharp(engine: Engine, start: GameState): boolean {
  const isDraw = (state: GameState): boolean => engine.label(state, {}).value === 0;
  // Most positions are far from level, and the net's estimate saves proving those.
  const mayBeDraw = Math.abs(engine.analyze(start, { player: "hard:depth=4" }).value) <= 2;
  if (!mayBeDraw || !isDraw(start)) return false;
  let errors = 0;
  for (let state = start, sowing = 0; sowing < SHARP.sowings && !state.gameOver && errors < SHARP.errors; sowing++) {
    const chosen = state.after(engine.analyze(state, { player: SHARP.judge, seed: 0 }).best!);
    const holds = isDraw(chosen);
    if (!holds) errors++;
    state = holds ? chosen : state.after(engine.label(state, { best: true }).best!);
  }
  return errors === SHARP.errors;
}
