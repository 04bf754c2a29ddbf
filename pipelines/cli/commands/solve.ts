import { rangeText, signed, valueText } from "../../../analysis/figures.ts";
import { InputError } from "../../../engine/errors.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import type { Solution } from "../../../engine/search/solving.ts";
import { plain } from "../../../engine/text.ts";
import { readManifest } from "../../batch/datasets/manifest.ts";
import {
  LABEL_OPTIONS,
  type LabelledPositions,
  labelPositions,
  USUAL_SHARD_ROWS,
} from "../../batch/labels/label_positions.ts";
import { type KeptSolution, solvePositions } from "../../batch/positions/solve_positions.ts";
import { count, duration, plural, table } from "../../system/terminal/format.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { interruptSignal, stopSignal } from "../interrupt.ts";
import { POSITION_RULES, POSITIONS_HELP } from "../shared_flags.ts";
import { noteOnBadLines } from "../text/input.ts";
import { answerPrinter, answerText } from "../text/positions.ts";

const STOP_MILLISECONDS = 2000;

function verdict(state: GameState, solution: Solution): string {
  const { value, exact } = solution;
  const side = `P${state.player}`;
  if (!exact) {
    return `not proven yet: ${rangeText(solution)} for ${side} (the estimate is ${valueText(value, false)})`;
  }
  return value === 0 ? "0: a draw (proven)" : `${signed(value)}: ${side} ${value > 0 ? "wins" : "loses"} (proven)`;
}

function report(state: GameState, solution: KeptSolution, everyMove?: boolean): string {
  const { moves, pv, nodes, seconds, folder } = solution;
  const moveText = (pit: number): string => `pit ${pit}: ${pit in moves ? signed(moves[pit]) : "not proven"}`;
  return table([
    ["Value", verdict(state, solution)],
    ...everyMove && !state.gameOver ? [["Moves", state.legal.map(moveText).join(", ")]] : [],
    ...pv.length > 0 ? [["Best line", `${pv.join(" ")}${state.after(...pv).gameOver ? "" : " …"}`]] : [],
    ["Search", `${count(nodes)} nodes in ${duration(seconds)}${folder ? " of processor time" : ""}`],
    ...folder ? [["Kept in", folder]] : [],
  ], "ll");
}

/** Ctrl-C prints the bounds so far. It does not wait for a tablebase that is being built. */
function stopWithBounds(): AbortSignal {
  const signal = interruptSignal("Stopped.");
  signal.addEventListener("abort", () => setTimeout(() => Deno.exit(), STOP_MILLISECONDS));
  return signal;
}

function labelledText({ folder, complete, positions, proven }: LabelledPositions): string {
  const provenText = proven < positions ? `${count(proven)} of them proven` : "all proven";
  return `${complete ? "" : "The first "}${plural(positions, "position")}, ${provenText}, in ${plain(folder!)}`;
}

async function label(texts: string[], { json, ...options }: Flags<typeof LABEL_OPTIONS>): Promise<void> {
  const labelled = await labelPositions(texts, { ...options, signal: stopSignal() });
  const { folder, complete, positions, proven, badLines, solutions, rules } = labelled;
  const reports = solutions.map((solution) => {
    const state = parsePosition(solution.position, rules);
    return answerText(state, report(state, { ...solution, folder: options.out }, options.moves));
  });
  if (folder === undefined && solutions.length === 0) note("No shard was written.");
  else if (json) printJson({ ...folder ? readManifest(folder) : {}, solutions });
  else print([...reports, ...folder ? [labelledText(labelled)] : []].join("\n\n"));
  if (complete && proven < positions) note("The time ran out. The same command goes on with what is not proven.");
  noteOnBadLines(badLines, options.lang);
}

/** By pit. With these, a client needs no rules of its own. */
const positionsAfter = (state: GameState): Record<number, string> =>
  Object.fromEntries(state.legal.map((pit) => [pit, `${state.after(pit)}`]));

async function run(texts: string[], flags: Flags<typeof LABEL_OPTIONS>): Promise<void> {
  if (flags.out !== undefined) return await label(texts, flags);
  const { json, format, shardRows, note: runNote, ...options } = flags;
  if (format ?? shardRows) throw new InputError("--format and --shard-rows need --out");
  if (runNote !== undefined) throw new InputError("--note needs --out");
  const show = answerPrinter<KeptSolution & { after?: object }>(
    json,
    (state, solution) => report(state, solution, options.moves),
  );
  const badLines = await solvePositions(texts, options, {
    onSolution: (state, solution) =>
      show(state, options.moves ? { ...solution, after: positionsAfter(state) } : solution),
    onBadLine: json ? printJson : undefined,
    signal: stopWithBounds(),
  });
  noteOnBadLines(badLines, options.lang);
}

export const solveCommand = defineCommand("solve", {
  summary: "Prove a position's exact value",
  examples: [
    "start --no-book",
    `"4 11 5" --moves`,
    "start --stones 5 --rules mangala:sweep=owner",
    "start --stones 6 --rules kalah --out kalah-6",
    "--file positions.csv --moves --out labelled",
  ],
  notes: POSITIONS_HELP,
  checks: LABEL_OPTIONS,
  flags: {
    ...POSITION_RULES,
    "--no-book": "prove afresh what the opening book knows",
    "--moves": "prove every move's value too, and in JSON give the position after each",
    "--time <ms>": "stop a position after this long, and print the bounds so far",
    "--out <folder>":
      "keep the work, so that the same command resumes, and write the positions and their other columns as a dataset",
    "--format <format>": "of its tables (default: as --out has them, or else parquet)",
    "--shard-rows <n>": `positions in each of its files (default: ${USUAL_SHARD_ROWS})`,
  },
}).argument("[position...]").action(run);
