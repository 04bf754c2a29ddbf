// Solves a list of positions, on an engine of the size that they need.
import { rangeText, signed } from "../../../analysis/figures.ts";
import { checkOptions, type OptionsFor, SWITCH, whole } from "../../../engine/checks.ts";
import { Engine } from "../../../engine/engine.ts";
import { finalState } from "../../../engine/notation/game.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { Solution, SolveOptions } from "../../../engine/search/solving.ts";
import { boundsByStones } from "../../../engine/search/value.ts";
import { HASH, openParts } from "../../host/open_engine.ts";
import { duration } from "../../system/terminal/format.ts";
import { showStatus } from "../../system/terminal/output.ts";
import { answerByRules } from "./by_rules.ts";
import { hashFor, mostStones, tableFor } from "./engine_size.ts";
import { POSITION_OPTIONS, readPositions } from "./read_positions.ts";

export const SOLUTION_OPTIONS = { ...POSITION_OPTIONS, hash: HASH, moves: SWITCH, time: whole(1, 2 ** 31) };

/** Shows the bounds so far. The solver's regular question about stopping is the cue to redraw. */
function solveWithStatus(engine: Engine, state: GameState, options: SolveOptions): Solution {
  const began = performance.now();
  let bounds = boundsByStones(state);
  let drawn = began;
  const redraw = (): false => {
    if (performance.now() - drawn < 200) return false;
    drawn = performance.now();
    const known = bounds.low < bounds.high ? rangeText(bounds) : `${signed(bounds.low)}, now its moves`;
    showStatus(`Solving: value ${known}  ${duration((drawn - began) / 1000)}`);
    return false;
  };
  return engine.solve(state, { ...options, stop: redraw, onBounds: (now) => bounds = now });
}

export async function* solvePositions(
  texts: string[],
  options: OptionsFor<typeof SOLUTION_OPTIONS>,
): AsyncGenerator<[GameState, Solution]> {
  const settings = checkOptions("solvePositions", SOLUTION_OPTIONS, options);
  const { moves, time, net, book } = settings;
  const all = (await readPositions(texts, settings)).map(finalState);
  yield* answerByRules(all, ({ rules }) => rules, async function* (states, rules) {
    const { table = tableFor(states), hash = hashFor(states, table) } = settings;
    const threads = mostStones(states) - table > 12 ? settings.threads : 1;
    using engine = new Engine(await openParts({ rules, net, book, table, hash, threads }, settings.threads));
    for (const state of states) yield solveWithStatus(engine, state, { moves, time });
  });
}
