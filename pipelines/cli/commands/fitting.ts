// `train` and `chances`, which fit the net and the curve of winning chances.
import { CHANCES_OPTIONS, measureChances } from "../../batch/chances.ts";
import { TRAINING_OPTIONS, trainNet } from "../../batch/training.ts";
import { count, percent, table } from "../../system/terminal/format.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";

async function train({ json, ...options }: Flags<typeof TRAINING_OPTIONS>): Promise<void> {
  const errors = await trainNet(options);
  if (errors.length === 0) return note("Games this small have no positions to measure a net on.");
  if (json) return errors.forEach(printJson);
  print("Error against exact values, in stones, on positions kept out of training:\n");
  print(table([
    ["Stones in play", "Positions", "Mean error", "RMS error", "Rounds to exact"],
    ...errors.map((band) => [
      `${band.fromStones}-${band.toStones}`,
      band.positions,
      band.meanError.toFixed(2),
      band.rootMeanSquareError.toFixed(2),
      percent(band.nearest, 0),
    ]),
  ]));
}

export const trainCommand = defineCommand("train", {
  summary: "Train a net from a seed, and report its error against exact values",
  examples: ["--rules kalah --out kalah.net", "--measure"],
  checks: TRAINING_OPTIONS,
  flags: {
    "--stones <n>": "learn from games of only this many stones a pit, and measure on them (default: learn from 1 to 6)",
    "--positions <n>": "positions to learn from",
    "--tests <n>": "test positions for each band of stones",
    "--out <file>": "where to write the net (default: runs/RULES.net)",
    "--measure [file]": "only measure a net, by default the shipped one",
  },
}).action(train);

async function chances({ json, ...options }: Flags<typeof CHANCES_OPTIONS>): Promise<void> {
  const fit = await measureChances(options);
  if (json) return printJson(fit);
  print(`the mover's expected score = 1 / (1 + exp(${fit.toll} - value / (${fit.scale} * stones ^ ${fit.power})))`);
  print(`Fitted to ${count(fit.positions)} positions from ${count(fit.games)} engine games.`);
}

export const chancesCommand = defineCommand("chances", {
  summary: "Fit the curve from value and stones in play to winning chances, on selfplay",
  examples: ["--out chances.json"],
  notes: "The games are medium against itself, after four random sowings, with one move in twenty made at random.",
  checks: CHANCES_OPTIONS,
  flags: { "--games <n>": "games to fit to", "--out <file>": "write the curve as JSON" },
}).action(chances);
