import { signed, valueText } from "../../../analysis/figures.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import {
  ANALYSIS_OPTIONS,
  type GradedAnalysis,
  streamAnalyses,
  USUAL_PLAYER,
} from "../../batch/positions/analyze_positions.ts";
import { isGuest } from "../../players/entrants.ts";
import { forfeitText, overrunText } from "../../players/misconduct.ts";
import { PlayerList } from "../../players/player_list.ts";
import { count, duration, table } from "../../system/terminal/format.ts";
import { print, printJson, warn } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { interruptSignal } from "../interrupt.ts";
import { engineFlag, PLAYERS_HELP, POSITION_RULES, POSITIONS_HELP } from "../shared_flags.ts";
import { noteOnBadLines } from "../text/input.ts";
import { answerPrinter, gradeText, groupGradesText, WORST_SHOWN } from "../text/positions.ts";

function lossText({ loss, provenValue, provenBest }: GradedAnalysis): string {
  const proven = `the proven value is ${signed(provenValue!)}`;
  return loss === 0 ? `0: a best move, and ${proven}` : `${loss} stones: ${proven}, by pit ${provenBest}`;
}

function report(state: GameState, analysis: GradedAnalysis): string {
  const { best, value, exact, pv, depth, nodes, seconds, forfeit, loss } = analysis;
  if (forfeit) return table([["No move", `the player ${forfeit}`]], "ll");
  const searched = nodes > 0 || depth !== null ? `${count(nodes)} nodes in ${duration(seconds)}` : duration(seconds);
  const worth = `stones for P${state.player} (${exact ? "proven" : "an estimate"})`;
  return table([
    [loss === undefined ? "Best move" : "Move", best === null ? "none: the game is over" : `pit ${best}`],
    ["Value", value === null ? "not given" : `${valueText(value, exact)} ${worth}`],
    // A file's move comes with no search.
    ...best === null || seconds === 0
      ? []
      : [["Line", pv.join(" ")], ["Search", exact || depth === null ? searched : `depth ${depth}, ${searched}`]],
    ...typeof loss === "number" ? [["Loss", lossText(analysis)]] : [],
  ], "ll");
}

async function run(texts: string[], { json, ...options }: Flags<typeof ANALYSIS_OPTIONS>): Promise<void> {
  // Our own search cannot hear a signal, so Ctrl-C must keep its usual effect on it.
  const player = new PlayerList({ rules: "mangala", engine: options.engine }).enter(options.player ?? USUAL_PLAYER);
  const signal = isGuest(player) ? interruptSignal() : undefined;
  // A table of groups is all that is shown of a suite.
  const show = options.by === undefined || json ? answerPrinter(json, report) : () => {};
  const { grade, groups, forfeits, overruns, badLines } = await streamAnalyses(
    texts,
    { ...options, signal },
    show,
    json ? printJson : undefined,
  );
  if (grade && json) {
    for (const { worst, ...figures } of [...groups ?? [], { ...groups && { group: null }, ...grade, forfeits }]) {
      printJson({ summary: true, player: grade.player, ...figures, worst: worst.slice(0, WORST_SHOWN) });
    }
  } else if (grade) print(groups ? groupGradesText(groups, grade) : `\n${gradeText(grade)}`);
  for (const kind of forfeits) warn(forfeitText(kind, "position"));
  overruns.map(overrunText).forEach(warn);
  noteOnBadLines(badLines, options.lang);
  if (forfeits.length > 0) Deno.exitCode ||= 1;
}

export const analyzeCommand = defineCommand("analyze", {
  summary: "Show a position with a player's best move, value and line",
  examples: [
    `"4 11 5"`,
    "start --player medium:depth=9",
    "--file answers.csv --grade",
    "--file suite --player easy --grade --by group",
    "--file positions.txt --engine name=mine,module=./bot.ts --player mine --grade",
  ],
  notes: `${POSITIONS_HELP}\n\n${PLAYERS_HELP}`,
  checks: ANALYSIS_OPTIONS,
  flags: {
    ...POSITION_RULES,
    "--player <player>":
      `who analyses (default: ${USUAL_PLAYER}, or with --grade the file's \`move\` column if it has one)`,
    "--pit-numbers <numbering>": "how the file numbers its pits (default: index, which is by slot)",
    "--grade": "prove what each move lost, and end with the share of best moves, the mean loss and the worst positions",
    "--by <column>": "with --grade: print only a grade for each value of this column, and one for all",
  },
  options: [engineFlag()],
}).argument("[position...]").action(run);
