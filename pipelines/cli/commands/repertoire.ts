// `book repertoire`, and a repertoire as terminal text.
import { Option } from "commander";
import { signed } from "../../../analysis/figures.ts";
import { total } from "../../../engine/numbers.ts";
import { plain } from "../../../engine/text.ts";
import { buildRepertoire, type BuiltRepertoire, REPERTOIRE_OPTIONS } from "../../batch/repertoire/build_repertoire.ts";
import type { Comparison, RepertoireTrial } from "../../batch/repertoire/trial.ts";
import { count, percent, plural, table } from "../../system/terminal/format.ts";
import { note, print, printJson, withRules } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { exitOnInterrupt } from "../interrupt.ts";
import { ARCHIVE_FLAGS, engineFlag, PLAYERS_HELP } from "../shared_flags.ts";
import { noteOnInput } from "../text/input.ts";

const DECISIONS_SHOWN = 40;

export function decisionsText({ decisions }: BuiltRepertoire): string {
  const likeliest = new Set(decisions.toSorted((a, b) => b.share - a.share).slice(0, DECISIONS_SHOWN));
  const rows = decisions.filter((decision) => likeliest.has(decision)).map((
    { line, pit, value, only, share },
  ) => [line.join(" ") || "start", pit, signed(value), percent(share, 0), only ? "the only move" : ""]);
  const rarer = decisions.length - rows.length;
  const rest = rarer > 0 ? `\nAnd ${count(rarer)} rarer, which --json and --out have too.` : "";
  return table([["After", "Play", "Value", "Arises", ""], ...rows], "lrrrl") + rest;
}

function comparisonCells(
  { repertoire, perfect, gain }: Comparison,
  text: (figure: number) => string,
  scale: number,
): string[] {
  const [estimate, low, high] = [gain?.estimate, gain?.low, gain?.high].map((figure = NaN) =>
    signed(scale * figure, 1)
  );
  return [text(repertoire), text(perfect), gain ? `${estimate} (${low} to ${high})` : "-"];
}

function verdictOn({ gain, perfect }: Comparison): string {
  if (!gain) return "These are too few games to tell.";
  if (gain.low > 0) return "The repertoire outscores perfect.";
  if (perfect === 1) return "The repertoire does not outscore perfect, which won every game.";
  return gain.high < 0
    ? "The repertoire scores less than perfect."
    : "The repertoire is not shown to outscore perfect.";
}

function trialLines({ games, score, margin }: RepertoireTrial): string[] {
  const rows = table([
    [`${plural(games, "game")} each, on other seeds`, "Repertoire", "perfect", "Gain (95%)"],
    ["Score", ...comparisonCells(score, percent, 100)],
    ["Margin in stones", ...comparisonCells(margin, (stones) => signed(stones, 1), 1)],
  ]);
  return ["", ...rows.split("\n"), verdictOn(score)];
}

export function summaryLines(
  { opponent, decisions, trial, input }: BuiltRepertoire,
  side: number,
  out?: string,
): string[] {
  const only = decisions.filter(({ only }) => only).length, used = total(decisions.map(({ share }) => share));
  return [
    `As P${side} against ${opponent}: ${plural(decisions.length, "decision")}, with ${
      plural(only, "only-move")
    } to memorise.`,
    `Every move provably keeps the result. A game uses ${used.toFixed(1)} of them on average.`,
    ...input ? ["A line ends early where the archive's games do."] : [],
    out === undefined
      ? "--out FILE saves it as MPGN, and perfect:repertoire=FILE then plays it."
      : `It is in ${out}, and the player perfect:repertoire=${out} plays it.`,
    ...trial ? trialLines(trial) : [],
  ].map(plain);
}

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
