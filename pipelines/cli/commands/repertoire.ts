import { Option } from "commander";
import { buildRepertoire, REPERTOIRE_OPTIONS } from "../../batch/repertoire/build_repertoire.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { exitOnInterrupt } from "../interrupt.ts";
import { ARCHIVE_FLAGS, engineFlag, PLAYERS_HELP } from "../shared_flags.ts";
import { noteOnInput } from "../text/input.ts";
import { withRules } from "../text/positions.ts";
import { decisionsText, summaryLines } from "../text/repertoire.ts";

async function run(
  { json, against, ...options }: Flags<typeof REPERTOIRE_OPTIONS> & { against: string[] },
): Promise<void> {
  exitOnInterrupt();
  const built = await buildRepertoire(against, options);
  const summary = summaryLines(built, options.side!, options.out);
  if (json) {
    for (const decision of built.decisions) printJson(withRules(built.game.start.rules, decision));
    summary.forEach(note);
  } else print(`${decisionsText(built)}\n\n${summary.join("\n")}`);
  if (built.input) noteOnInput(built.input, built.input.kept, options.lang);
}

export const repertoireCommand = defineCommand("repertoire", {
  summary: "Choose the moves that provably keep the result, and score best against one opponent",
  examples: [
    "--side 1 --against medium --out medium.mpgn",
    "--side 2 --against hard:depth=6 --games 200",
    "--side 1 --against data/sample.mpgn --player medium",
  ],
  notes: PLAYERS_HELP,
  checks: REPERTOIRE_OPTIONS,
  flags: {
    "--depth <sowings>": "how far it goes, counting both sides' moves",
    "--min-share <share>": "leave out lines that arise in a smaller share of games",
    "--out <file>": "write it as MPGN with variations",
    "--games <n>": "against a player: compare it with perfect in so many games each, on other seeds",
    "--samples <n>": "against a player: how often they are asked for each reply, and each line is played out",
    ...ARCHIVE_FLAGS,
    "--player <name>": "against an archive: the opponent, in their games on the other side (default: everyone)",
  },
  options: [
    new Option("--side <1|2>", "whether you move first or second").makeOptionMandatory(),
    new Option("--against <player|file...>", "a player, archives, or the statistics of `book stats --out`")
      .makeOptionMandatory(),
    engineFlag(),
  ],
}).action(run);
