// Solves positions one at a time, for someone who is waiting: all threads share each proof, and its bounds are shown.
import { rangeText, signed } from "../../../analysis/figures.ts";
import { type Checked, checkOptions, type OptionsFor, SWITCH, whole } from "../../../engine/checks.ts";
import { Engine } from "../../../engine/engine.ts";
import { finalState } from "../../../engine/notation/game.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { Solution, SolveOptions } from "../../../engine/search/solving.ts";
import { boundsByStones } from "../../../engine/search/value.ts";
import { openParts } from "../../host/open_engine.ts";
import { HASH, INSTANT_TABLE, sizeForSolving } from "../../host/sizes.ts";
import { TableGrowth } from "../../host/table_growth.ts";
import { duration } from "../../system/terminal/format.ts";
import { showStatus } from "../../system/terminal/output.ts";
import { answerByRules, POSITION_OPTIONS, readPositions } from "./read_positions.ts";

export const SOLUTION_OPTIONS = { ...POSITION_OPTIONS, hash: HASH, moves: SWITCH, time: whole(1, 2 ** 31) };

/** Nodes between two looks at whether the table should grow. */
const SLICE = 200_000;

/** Options that show the bounds so far. The solver's regular question about stopping is the cue to redraw. */
function statusFor(state: GameState): SolveOptions {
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
  return { stop: redraw, onBounds: (now) => bounds = now };
}

/** The positions share their rules. */
async function* solveAll(states: GameState[], settings: Checked<typeof SOLUTION_OPTIONS>): AsyncGenerator<Solution> {
  const { moves, time = Infinity, net, book } = settings;
  const { rules, table, hash, threads } = sizeForSolving(states, { ...settings, rules: states[0].rules });
  const grows = settings.table === undefined && table > INSTANT_TABLE;
  const parts = await openParts({ rules, net, book, table, hash, threads }, settings.threads, { empty: grows });
  using engine = new Engine(parts);
  const growth = new TableGrowth(parts, states);
  await growth.beforeAll(time * threads);
  for (const state of states) {
    const slice = engine.tableStones < table ? SLICE : undefined;
    const task = engine.solveInSlices(state, { moves, time: settings.time, slice, ...statusFor(state) });
    // Growing takes less time than the proof has had, so until half-time it cannot overrun the limit.
    const halfTime = performance.now() + time / 2;
    let step = task.next();
    for (; !step.done; step = task.next()) {
      if (performance.now() < halfTime) await growth.duringProof();
    }
    yield step.value;
    await growth.afterProof();
  }
}

export async function solvePositions(
  texts: string[],
  options: OptionsFor<typeof SOLUTION_OPTIONS>,
): Promise<{ solutions: AsyncIterable<[GameState, Solution]>; badLines: number }> {
  const settings = checkOptions("solvePositions", SOLUTION_OPTIONS, options);
  const { lines, badLines } = await readPositions(texts, settings, finalState);
  const solutions = answerByRules(lines, ({ rules }) => rules, (states) => solveAll(states, settings));
  return { solutions, badLines };
}
