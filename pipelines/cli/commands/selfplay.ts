import { Option } from "commander";
import { signed } from "../../../analysis/figures.ts";
import { parsePlayer, type Player } from "../../../engine/search/players.ts";
import { type MatchResult, playMatch } from "../../arena/match.ts";
import { compact, count, duration, percent, plural, table } from "../../terminal/format.ts";
import { note, plain, print, printJson, warn } from "../../terminal/output.ts";
import { type CommonFlags, defineCommand, integerOption, PLAYERS_HELP } from "../options.ts";
import { ratingRows, sprtBounds, type SprtFlags, sprtOptions, withError } from "../rating_text.ts";
import { type RunFlags, runOptions } from "../run_options.ts";

interface Flags extends CommonFlags, SprtFlags, RunFlags {
  games?: number;
  p1: string;
  p2: string;
}

const DEFAULT_GAMES = 20;
const FEW_DISTINCT = 0.9;

export function pairsFor(games: number): number {
  if (games % 2 === 1) note(`Games are played in pairs, so ${count(games)} is rounded up to ${count(games + 1)}.`);
  return Math.ceil(games / 2);
}

function report(result: MatchResult): string {
  const { p1, p2, games, wins, draws, losses, score, margin, marginError, firstPlayerScore } = result;
  if (games === 0) return `No pair of games has finished yet.\nResults: ${plain(result.out)}`;
  const speeds = result.nodesPerSecond.flatMap((rate, i) => rate ? [`${[p1, p2][i]} ${compact(rate)}`] : []);
  return `${plain(`${p1} vs ${p2}`)}: ${plural(games, "game")}, ${count(result.distinctGames)} distinct\n\n` + table([
    ["Wins, draws, losses", `${[wins, draws, losses].map(count).join(", ")} (${p1} scores ${percent(score!)})`],
    ["Pairs by points, 0 to 2", result.pairs.map(count).join(", ")],
    ...ratingRows(result, result.sprt),
    ["Paired margin", `${marginError ? withError(margin!, marginError, 2) : signed(margin!, 2)} stones a game`],
    ["First player's score", percent(firstPlayerScore!)],
    ...speeds.length ? [["Nodes/s", speeds.join(", ")]] : [],
    ["Time", duration(result.seconds)],
    ["Results", result.out],
  ], "ll");
}

async function run(flags: Flags): Promise<void> {
  const { rules, seed, table, out } = flags, sprt = sprtBounds(flags);
  const players: [Player, Player] = [parsePlayer(flags.p1), parsePlayer(flags.p2)];
  const pairs = flags.games === undefined && sprt ? Infinity : pairsFor(flags.games ?? DEFAULT_GAMES);
  const result = await playMatch({ players, pairs, sprt, rules, seed, table }, runOptions(flags));

  const { games, resumedGames, distinctGames } = result;
  if (resumedGames === games && games > 0 && !result.interrupted) {
    note("This run is already finished, and is only being shown again. Use another --seed for new games.");
  } else if (resumedGames > 0) {
    note(`Resumed after ${plural(resumedGames, "game")}.`);
  }
  if (distinctGames < FEW_DISTINCT * games) {
    warn(`only ${count(distinctGames)} of ${count(games)} games are distinct, and repeated games add no evidence`);
  }
  if (!flags.json) return print(report(result));
  printJson(result);
  if (!out) note(`Results: ${result.out}`);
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
  "out",
  "rules",
  "threads",
  "seed",
  "table",
  "json",
]).action(run);
