import { Option } from "commander";
import type { Anchor } from "../../../analysis/ratings/fit.ts";
import { playTournament, type TournamentResult } from "../../batch/arena/tournament.ts";
import { parseEntrant } from "../../players/entrants.ts";
import { table } from "../../system/terminal/format.ts";
import { note, print, printJson } from "../../system/terminal/output.ts";
import {
  type ArenaFlags,
  arenaOptions,
  arenaSettings,
  DEFAULT_GAMES,
  forfeitsText,
  noteOnRun,
} from "../arena_options.ts";
import { defineCommand, integerOption, PLAYERS_HELP } from "../options.ts";
import { anchorOption, ratingsText } from "../rating_text.ts";
import { runOptions } from "../run_options.ts";

function crossTableText({ players, crossTable }: TournamentResult): string {
  const rows = players.map((
    { name },
    i,
  ) => [`${i + 1} ${name}`, ...crossTable[i].map((points) => points?.toFixed(1) ?? "-")]);
  return table([["Points against", ...players.map((_, i) => i + 1)], ...rows]);
}

async function run(names: string[], flags: ArenaFlags & { gauntlet?: boolean; anchor?: Anchor }): Promise<void> {
  const players = names.map((name) => parseEntrant(name, flags.engine));
  const { gauntlet, anchor } = flags;
  const result = await playTournament({ ...arenaSettings(flags), players, gauntlet, anchor }, runOptions(flags));
  noteOnRun(result);
  if (flags.json) result.players.forEach(printJson);
  else print(`${ratingsText(result, anchor)}\n\n${crossTableText(result)}${forfeitsText(result)}`);
  note(`Results: ${result.out}`);
}

export const tournament = defineCommand("tournament", {
  summary: "Play a round robin or a gauntlet, with the same openings for every pairing",
  examples: [
    "random greedy easy medium --games 100 --anchor random",
    "mine easy medium --gauntlet --engine name=mine,cmd=./bot --tc 10+0.1",
  ],
  notes: PLAYERS_HELP,
}, [
  integerOption("--games <n>", "games for each pairing", 1, 10_000_000).default(DEFAULT_GAMES),
  new Option("--gauntlet", "the first player meets each of the others, who do not meet"),
  anchorOption(),
  ...arenaOptions(),
]).argument("<player...>").action(run);
