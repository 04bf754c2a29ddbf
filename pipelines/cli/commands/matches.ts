// `selfplay` and `tournament`.
import { signed } from "../../../analysis/figures.ts";
import { FEWEST_RESULTS } from "../../../analysis/ratings/elo.ts";
import { TEXT } from "../../../engine/checks.ts";
import { plain } from "../../../engine/text.ts";
import { hasSharpOpenings, SHARP } from "../../archives/own_openings.ts";
import type { ArenaResult } from "../../batch/arena/arena.ts";
import { ARENA_OPTIONS, DEFAULT_GAMES } from "../../batch/arena/arena_options.ts";
import { type MatchResult, runMatch } from "../../batch/arena/match.ts";
import { runTournament, TOURNAMENT_OPTIONS, type TournamentResult } from "../../batch/arena/tournament.ts";
import { forfeitText, overrunText } from "../../players/misconduct.ts";
import { compact, count, duration, percent, plural, table } from "../../system/terminal/format.ts";
import { note, print, printJson, warn } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { stopSignal } from "../interrupt.ts";
import { engineFlag, FOLDER_FLAGS, PLAYERS_HELP, sprtBounds, type SprtFlags, sprtFlags } from "../shared_flags.ts";
import { playerGradesText } from "../text/positions.ts";
import { MORE_OPENINGS, ratingRows, ratingsText, withError } from "../text/ratings.ts";

function noteOnRun(result: ArenaResult & { games: number }, asked = DEFAULT_GAMES): void {
  const { games, resumedGames, interrupted } = result;
  if (asked % 2 === 1) note(`Games are played in pairs, so ${count(asked)} is rounded up to ${count(asked + 1)}.`);
  if (resumedGames === games && games > 0 && !interrupted) {
    note("This run is already finished, and is only being shown again. Use another --seed for new games.");
  } else if (resumedGames > 0) {
    note(`Resumed after ${plural(resumedGames, "game")}.`);
  }
  result.overruns.map(overrunText).forEach(warn);
}

/** With this share of tied pairs, a match needs thousands of games to show much. */
const MOSTLY_TIED = 0.8;

/** Says what else would tell the players apart, if the results hardly do. */
function tiesText({ games, tiedPairs }: ArenaResult & { games: number }, flags: Flags<typeof ARENA_OPTIONS>): string {
  const pairs = games / 2;
  const remedies = [
    flags.openings !== SHARP && hasSharpOpenings(flags.rules, flags.stones) &&
    "--openings sharp begins from draws that are hard to hold.",
    !flags.grade && "--grade measures every move against perfect play.",
  ].filter(Boolean);
  if (pairs < FEWEST_RESULTS || tiedPairs < MOSTLY_TIED * pairs || remedies.length === 0) return "";
  return `\n\n${count(tiedPairs)} of ${plural(pairs, "pair")} were tied. To tell close players apart:\n  ${
    remedies.join("\n  ")
  }`;
}

/** What follows the ratings. */
function conductText(result: ArenaResult & { games: number }, flags: Flags<typeof ARENA_OPTIONS>): string {
  const { forfeits, grades } = result;
  const lines = forfeits.map((kind) => `\n${plain(forfeitText(kind))}`);
  return `${lines.join("")}${grades ? `\n\n${playerGradesText(grades)}` : ""}${tiesText(result, flags)}`;
}

type MatchFlags = Flags<typeof ARENA_OPTIONS> & SprtFlags & { p1: string; p2: string };

/** Says why there is no interval or verdict, where the openings are the cause. `asked` is the number of games. */
function openingsText({ games, openings, sprt, interrupted }: MatchResult, asked = Infinity): string {
  const hasRunOut = sprt !== null && sprt.decision === null && games < asked && !interrupted;
  if (hasRunOut) return `\n\nThe test ended undecided, since its openings ran out. ${MORE_OPENINGS}`;
  if (openings >= FEWEST_RESULTS || games === 2 * openings) return "";
  return `\n\nEach opening is one sample, and an interval takes ${FEWEST_RESULTS}. ${MORE_OPENINGS}`;
}

function matchText(result: MatchResult): string {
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

async function selfplay({ json, p1, p2, sprt, model, ...options }: MatchFlags): Promise<void> {
  const signal = stopSignal(options.out);
  const result = await runMatch(p1, p2, { ...options, sprt: sprtBounds({ sprt, model }), signal });
  noteOnRun(result, options.games);
  if (!json) return print(matchText(result) + openingsText(result, options.games) + conductText(result, options));
  printJson({ ...result, out: result.out || null });
  if (options.out === undefined) note(`Results: ${result.out}`);
}

export const selfplayCommand = defineCommand("selfplay", {
  summary: "Play a match between two players, and rate the first against the second",
  examples: [
    "--games 200 --p1 medium --p2 easy",
    "--p1 expert:nodes=2000 --p2 expert:nodes=1000 --sprt=0,5",
    `--p1 medium --p2 easy --position "4 11" --opening 4 --games 200`,
    `--p1 expert:nodes=20000 --p2 expert:nodes=5000 --openings sharp --games 100 --note "four times the nodes"`,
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
}).action(selfplay);

function crossTableText({ players, crossTable }: TournamentResult): string {
  const cells = (row: number): string[] => crossTable[row].map((points) => points?.toFixed(1) ?? "-");
  const rows = players.map(({ name }, row) => [`${row + 1} ${name}`, ...cells(row)]);
  return table([["Points against", ...players.map((_, i) => i + 1)], ...rows]);
}

async function tournament(players: string[], { json, ...options }: Flags<typeof TOURNAMENT_OPTIONS>): Promise<void> {
  const result = await runTournament(players, { ...options, signal: stopSignal(options.out) });
  noteOnRun(result, options.games);
  const gradeOf = (player: string): object | undefined => result.grades?.find(({ name }) => name === player);
  if (json) result.players.forEach((player) => printJson({ ...player, ...gradeOf(player.name) }));
  else print(`${ratingsText(result)}\n\n${crossTableText(result)}${conductText(result, options)}`);
  if (result.out) note(`Results: ${result.out}`);
}

export const tournamentCommand = defineCommand("tournament", {
  summary: "Play a round robin or a gauntlet, with the same openings for every pairing",
  examples: [
    "random greedy easy medium --games 100 --anchor random",
    "mine easy medium --gauntlet --engine name=mine,cmd=./bot --tc 10+0.1",
  ],
  notes: PLAYERS_HELP,
  checks: TOURNAMENT_OPTIONS,
  flags: {
    "--games <n>": `games for each pairing (default: ${DEFAULT_GAMES})`,
    "--gauntlet": "the first player meets each of the others, who do not meet",
    ...FOLDER_FLAGS,
  },
  options: [engineFlag()],
}).argument("<player...>").action(tournament);
