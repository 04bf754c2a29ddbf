import { signed } from "../../../analysis/figures.ts";
import { FEWEST_RESULTS } from "../../../analysis/ratings/elo.ts";
import { TEXT } from "../../../engine/checks.ts";
import { plain } from "../../../engine/text.ts";
import { ARENA_OPTIONS, DEFAULT_GAMES } from "../../batch/arena/arena_options.ts";
import { type MatchResult, runMatch } from "../../batch/arena/match.ts";
import { compact, count, duration, percent, plural, table } from "../../system/terminal/format.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { stopSignal } from "../interrupt.ts";
import { engineFlag, FOLDER_FLAGS, PLAYERS_HELP, sprtBounds, type SprtFlags, sprtFlags } from "../shared_flags.ts";
import { conductText, noteOnRun } from "../text/arena.ts";
import { MORE_OPENINGS, ratingRows, withError } from "../text/ratings.ts";

type MatchFlags = Flags<typeof ARENA_OPTIONS> & SprtFlags & { p1: string; p2: string };

/** Says why there is no interval or verdict, where the openings are the cause. `asked` is the number of games. */
function openingsText({ games, openings, sprt, interrupted }: MatchResult, asked = Infinity): string {
  const hasRunOut = sprt !== null && sprt.decision === null && games < asked && !interrupted;
  if (hasRunOut) return `\n\nThe test ended undecided, since its openings ran out. ${MORE_OPENINGS}`;
  if (openings >= FEWEST_RESULTS || games === 2 * openings) return "";
  return `\n\nEach opening is one sample, and an interval takes ${FEWEST_RESULTS}. ${MORE_OPENINGS}`;
}

function report(result: MatchResult): string {
  const { p1, p2, games, wins, draws, losses, margin, marginError, firstPlayerScore, seconds } = result;
  if (games === 0) return `No pair of games has finished yet.${result.out && `\nResults: ${plain(result.out)}`}`;
  const speeds = result.nodesPerSecond.flatMap((rate, i) => rate ? [`${[p1, p2][i]} ${compact(rate)}`] : []);
  const played = `${plural(games, "game")}, ${count(result.distinctGames)} distinct, from ${
    plural(result.openings, "opening")
  }`;
  return `${plain(`${p1} vs ${p2}`)}: ${played}\n\n` + table([
    [
      "Wins, draws, losses",
      `${[wins, draws, losses].map(count).join(", ")} (${p1} scores ${percent((wins + draws / 2) / games)})`,
    ],
    ["Pairs by points, 0 to 2", result.pairs.map(count).join(", ")],
    ...ratingRows(result, result.sprt),
    ...margin === null
      ? []
      : [["Paired margin", `${marginError ? withError(margin, marginError, 2) : signed(margin, 2)} stones a game`]],
    ["First player's score", percent(firstPlayerScore!)],
    ...speeds.length ? [["Nodes/s", speeds.join(", ")]] : [],
    ...seconds === null ? [] : [["Time", duration(seconds)]],
    ...result.out ? [["Results", result.out]] : [],
  ], "ll");
}

async function run({ json, p1, p2, sprt, model, ...options }: MatchFlags): Promise<void> {
  const signal = stopSignal(options.out);
  const result = await runMatch(p1, p2, { ...options, sprt: sprtBounds({ sprt, model }), signal });
  noteOnRun(result, options.games);
  if (!json) return print(report(result) + openingsText(result, options.games) + conductText(result));
  printJson({ ...result, out: result.out || null });
  if (options.out === undefined) note(`Results: ${result.out}`);
}

export const selfplayCommand = defineCommand("selfplay", {
  summary: "Play a match between two players, and rate the first against the second",
  examples: [
    "--games 200 --p1 medium --p2 easy",
    "--p1 expert:nodes=2000 --p2 expert:nodes=1000 --sprt=0,5",
    `--p1 medium --p2 easy --position "4 11" --opening 4 --games 200`,
    "--engine name=mine,module=./bot.ts --p1 mine --p2 easy --openings lines.txt --grade",
  ],
  notes: PLAYERS_HELP,
  checks: { ...ARENA_OPTIONS, p1: TEXT.or("hard"), p2: TEXT.or("medium") },
  flags: {
    "--games <n>": `games to play (default: ${DEFAULT_GAMES}, or until --sprt decides or has used each opening)`,
    "--p1 <player>": "the player to rate",
    "--p2 <player>": "the opponent",
    ...FOLDER_FLAGS,
  },
  options: [...sprtFlags(), engineFlag()],
}).action(run);
