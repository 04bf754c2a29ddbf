import { Option } from "commander";
import { signed } from "../../../analysis/figures.ts";
import { type MatchResult, playMatch } from "../../batch/arena/match.ts";
import { parseEntrant } from "../../players/entrants.ts";
import { compact, count, duration, percent, plural, table } from "../../system/terminal/format.ts";
import { note, plain, print, printJson } from "../../system/terminal/output.ts";
import {
  type ArenaFlags,
  arenaOptions,
  arenaSettings,
  DEFAULT_GAMES,
  forfeitsText,
  noteOnRun,
} from "../arena_options.ts";
import { defineCommand, integerOption, PLAYERS_HELP } from "../options.ts";
import { ratingRows, sprtBounds, type SprtFlags, sprtOptions, withError } from "../rating_text.ts";
import { runOptions } from "../run_options.ts";

interface Flags extends ArenaFlags, SprtFlags {
  p1: string;
  p2: string;
}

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

async function run(flags: Flags): Promise<void> {
  const [first, second] = [flags.p1, flags.p2].map((name) => parseEntrant(name, flags.engine));
  const sprt = sprtBounds(flags);
  const settings = { ...arenaSettings(flags), ...sprt && flags.games === undefined && { pairs: Infinity } };
  const result = await playMatch({ ...settings, players: [first, second], sprt }, runOptions(flags));
  noteOnRun(result);
  if (!flags.json) return print(report(result) + forfeitsText(result));
  printJson(result);
  if (!flags.out) note(`Results: ${result.out}`);
}

export const selfplay = defineCommand("selfplay", {
  summary: "Play a match between two players, and rate the first against the second",
  examples: ["--games 200 --p1 medium --p2 easy", "--p1 expert:nodes=2000 --p2 expert:nodes=1000 --sprt=0,5"],
  notes: PLAYERS_HELP,
}, [
  integerOption("--games <n>", `games to play (default: ${DEFAULT_GAMES}, or until --sprt decides)`, 1, 10_000_000),
  new Option("--p1 <player>", "the player to rate").default("hard"),
  new Option("--p2 <player>", "the opponent").default("medium"),
  ...sprtOptions(),
  ...arenaOptions(),
]).action(run);
