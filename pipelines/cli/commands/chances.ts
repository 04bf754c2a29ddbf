import { CHANCES_OPTIONS, measureChances } from "../../batch/chances.ts";
import { count } from "../../system/terminal/format.ts";
import { print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";

async function run({ json, ...options }: Flags<typeof CHANCES_OPTIONS>): Promise<void> {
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
}).action(run);
