import { signed } from "../../../analysis/figures.ts";
import { TEXT } from "../../../engine/checks.ts";
import { ARENA_OPTIONS, DEFAULT_GAMES } from "../../batch/arena/arena_options.ts";
import { type MatchResult, runMatch } from "../../batch/arena/match.ts";
import { compact, count, duration, percent, plural, table } from "../../system/terminal/format.ts";
import { note, plain, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { stopSignal } from "../interrupt.ts";
import { engineFlag, PLAYERS_HELP, sprtBounds, type SprtFlags, sprtFlags } from "../shared_flags.ts";
import { forfeitsText, noteOnRun } from "../text/arena.ts";
import { ratingRows, withError } from "../text/ratings.ts";

type MatchFlags = Flags<typeof ARENA_OPTIONS> & SprtFlags & { p1: string; p2: string };

function report(result: MatchResult): string {
  const { p1, p2, games, wins, draws, losses, score, margin, marginError, firstPlayerScore } = result;
  if (games === 0) return `No pair of games has finished yet.\nResults: ${plain(result.out)}`;
  const speeds = result.nodesPerSecond.flatMap((rate, i) => rate ? [`${[p1, p2][i]} ${compact(rate)}`] : []);
  return `${plain(`${p1} vs ${p2}`)}: ${plural(games, "game")}, ${count(result.distinctGames)} distinct\n\n` + table([
    ["Wins, draws, losses", `${[wins, draws, losses].map(count).join(", ")} (${p1} scores ${percent(score!)})`],
    ["Pairs by points, 0 to 2", result.pairs.map(count).join(", ")],
    ...ratingRows(result, result.sprt),
    ...margin === null
      ? []
      : [["Paired margin", `${marginError ? withError(margin, marginError, 2) : signed(margin, 2)} stones a game`]],
    ["First player's score", percent(firstPlayerScore!)],
    ...speeds.length ? [["Nodes/s", speeds.join(", ")]] : [],
    ["Time", duration(result.seconds)],
    ["Results", result.out],
  ], "ll");
}

async function run({ json, p1, p2, sprt, model, ...options }: MatchFlags): Promise<void> {
  const result = await runMatch(p1, p2, { ...options, sprt: sprtBounds({ sprt, model }), signal: stopSignal() });
  noteOnRun(result, options.games);
  if (!json) return print(report(result) + forfeitsText(result));
  printJson(result);
  if (!options.out) note(`Results: ${result.out}`);
}

export const selfplayCommand = defineCommand("selfplay", {
  summary: "Play a match between two players, and rate the first against the second",
  examples: ["--games 200 --p1 medium --p2 easy", "--p1 expert:nodes=2000 --p2 expert:nodes=1000 --sprt=0,5"],
  notes: PLAYERS_HELP,
  checks: { ...ARENA_OPTIONS, p1: TEXT.or("hard"), p2: TEXT.or("medium") },
  flags: {
    "--games <n>": `games to play (default: ${DEFAULT_GAMES}, or until --sprt decides)`,
    "--p1 <player>": "the player to rate",
    "--p2 <player>": "the opponent",
  },
  options: [...sprtFlags(), engineFlag()],
}).action(run);
