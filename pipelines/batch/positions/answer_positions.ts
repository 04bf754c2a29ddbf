// Analyses or solves a list of positions, on an engine of the size that they need.
import { rangeText, signed, valueText } from "../../../analysis/figures.ts";
import { type Checked, checkOptions, type OptionsFor, SWITCH, TEXT, whole } from "../../../engine/checks.ts";
import { Engine } from "../../../engine/engine.ts";
import { SEED } from "../../../engine/random.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { parsePlayer, usesNet } from "../../../engine/search/players.ts";
import type { Solution, SolveOptions } from "../../../engine/search/solving.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import { boundsByStones } from "../../../engine/search/value.ts";
import { ENGINE_OPTIONS, type EngineOptions, HASH, openParts, TABLE, THREADS } from "../../host/open_engine.ts";
import { DEFAULT_TABLE } from "../../host/tablebase.ts";
import { PATH } from "../../system/files/errors.ts";
import { duration } from "../../system/terminal/format.ts";
import { showStatus } from "../../system/terminal/output.ts";
import { hashFor, mostStones, tableFor } from "./engine_size.ts";
import { POSITION_OPTIONS, readPositions } from "./read_positions.ts";

const ANSWER_OPTIONS = { ...POSITION_OPTIONS, table: TABLE, threads: THREADS, net: PATH, book: ENGINE_OPTIONS.book };

export const ANALYSIS_OPTIONS = { ...ANSWER_OPTIONS, player: TEXT.or("expert"), seed: SEED };
export const SOLUTION_OPTIONS = { ...ANSWER_OPTIONS, hash: HASH, moves: SWITCH, time: whole(1, 2 ** 31) };

/** Opens an engine for one rule set at a time, and gives the answers in the order that the positions came. */
async function* answerEach<Answer>(
  states: GameState[],
  { net, book, threads }: Checked<typeof ANSWER_OPTIONS>,
  sizeFor: (states: GameState[]) => EngineOptions,
  answer: (engine: Engine, state: GameState) => Answer,
): AsyncGenerator<[GameState, Answer]> {
  const answers = new Map<number, Answer>();
  let given = 0;
  for (const [rules, group] of Map.groupBy(states.entries(), ([, state]) => state.rules)) {
    const size = sizeFor(group.map(([, state]) => state));
    using engine = new Engine(await openParts({ rules, net, book, ...size }, threads));
    for (const [index, state] of group) {
      answers.set(index, answer(engine, state));
      for (; answers.has(given); answers.delete(given++)) yield [states[given], answers.get(given)!];
    }
  }
}

export async function* analyzePositions(
  texts: string[],
  options: OptionsFor<typeof ANALYSIS_OPTIONS>,
): AsyncGenerator<[GameState, Analysis]> {
  const settings = checkOptions("analyzePositions", ANALYSIS_OPTIONS, options);
  const player = parsePlayer(settings.player);
  // A result that must repeat cannot depend on which other positions were asked about.
  const repeats = player.nodes !== undefined || player.depth !== undefined;

  function sizeFor(states: GameState[]): EngineOptions {
    if (!usesNet(player)) return { table: 0, hash: 1 };
    const table = settings.table ?? (repeats ? Math.min(DEFAULT_TABLE, mostStones(states)) : tableFor(states));
    const threads = !repeats && mostStones(states) - table > 16 ? settings.threads : 1;
    return { table, hash: Math.min(hashFor(states, table), 64), threads };
  }

  const onDepth = ({ depth, value, exact, pv }: Analysis): void =>
    showStatus(`depth ${depth}  ${valueText(value, exact)}  ${pv.join(" ")}`);
  const asked = { player: settings.player, seed: settings.seed, onDepth };
  const states = await readPositions(texts, settings);
  yield* answerEach(states, settings, sizeFor, (engine, state) => engine.analyze(state, asked));
}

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
  const { moves, time } = settings;

  function sizeFor(states: GameState[]): EngineOptions {
    const { table = tableFor(states), hash = hashFor(states, table) } = settings;
    return { table, hash, threads: mostStones(states) - table > 12 ? settings.threads : 1 };
  }

  const states = await readPositions(texts, settings);
  yield* answerEach(states, settings, sizeFor, (engine, state) => solveWithStatus(engine, state, { moves, time }));
}
