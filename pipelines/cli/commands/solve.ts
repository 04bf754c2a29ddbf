import { type Command, Option } from "commander";
import { signed, valueText } from "../../../analysis/figures.ts";
import type { Engine, EngineParts } from "../../../engine/engine.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { Solution } from "../../../engine/search/solving.ts";
import type { Bounds } from "../../../engine/search/value.ts";
import { openParts } from "../../host/open_engine.ts";
import { count, duration, table } from "../../system/terminal/format.ts";
import { showStatus } from "../../system/terminal/output.ts";
import { type CommonFlags, defineCommand, integerOption, type OwnFiles, POSITIONS_HELP } from "../options.ts";
import { answerEach, fileOption, hashFor, mostStones, readPositions, tableFor } from "../positions.ts";

interface Flags extends CommonFlags, OwnFiles {
  file?: string;
  moves?: boolean;
  hash?: number;
  time?: number;
}

const rangeText = ({ low, high }: Bounds): string => `from ${signed(low)} to ${signed(high)}`;

function verdict(state: GameState, solution: Solution): string {
  const { value, exact } = solution;
  const side = `P${state.player}`;
  if (!exact) {
    return `not proven in the time: ${rangeText(solution)} for ${side} (the estimate is ${valueText(value, false)})`;
  }
  return value === 0 ? "0: a draw (proven)" : `${signed(value)}: ${side} ${value > 0 ? "wins" : "loses"} (proven)`;
}

function report(state: GameState, solution: Solution, everyMove?: boolean): string {
  const { moves, pv, nodes, seconds } = solution;
  const moveText = (pit: number): string => `pit ${pit}: ${pit in moves ? signed(moves[pit]) : "not proven"}`;
  return table([
    ["Value", verdict(state, solution)],
    ...everyMove && !state.gameOver ? [["Moves", state.legal.map(moveText).join(", ")]] : [],
    ...pv.length > 0 ? [["Best line", `${pv.join(" ")}${state.after(...pv).gameOver ? "" : " …"}`]] : [],
    ["Search", `${count(nodes)} nodes in ${duration(seconds)}`],
  ], "ll");
}

/** Solves while showing the bounds so far. The solver's regular question about stopping is the cue to redraw. */
function solveAloud(engine: Engine, state: GameState, flags: Flags): Solution {
  const began = performance.now();
  let bounds = { low: state.lead - state.stonesInPlay, high: state.lead + state.stonesInPlay };
  let drawn = began;
  const redraw = (): false => {
    if (performance.now() - drawn < 200) return false;
    drawn = performance.now();
    const known = bounds.low < bounds.high ? rangeText(bounds) : `${signed(bounds.low)}, now its moves`;
    showStatus(`Solving: value ${known}  ${duration((drawn - began) / 1000)}`);
    return false;
  };
  return engine.solve(state, { moves: flags.moves, time: flags.time, stop: redraw, onBounds: (now) => bounds = now });
}

function openFor(states: GameState[], flags: Flags): Promise<EngineParts> {
  const table = flags.table ?? tableFor(states);
  const threads = mostStones(states) - table > 12 ? flags.threads : 1;
  return openParts({ ...flags, table, hash: flags.hash ?? hashFor(states, table), threads }, flags.threads);
}

async function run(texts: string[], flags: Flags, command: Command): Promise<void> {
  await answerEach(await readPositions(texts, command), flags, {
    open: (states, rules) => openFor(states, { ...flags, rules }),
    answer: (engine, state) => solveAloud(engine, state, flags),
    report: (state, solution) => report(state, solution, flags.moves),
  });
}

export const solve = defineCommand("solve", {
  summary: "Prove a position's exact value",
  examples: ["start --no-book", `"4 11 5" --moves`],
  notes: POSITIONS_HELP,
}, [
  fileOption(),
  new Option("--moves", "prove every move's value too"),
  integerOption("--time <ms>", "give up on a position after this long, and print the bounds so far", 1, 2 ** 31),
  "hash",
  "book",
  new Option("--no-book", "prove afresh what the opening book knows"),
  "rules",
  "table",
  "net",
  "threads",
  "json",
]).argument("[position...]").action(run);
