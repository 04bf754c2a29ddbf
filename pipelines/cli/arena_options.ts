// What `selfplay` and `tournament` have in common.
import { Option } from "commander";
import { InputError, quote } from "../../engine/errors.ts";
import type { TimeControl } from "../../engine/search/clock.ts";
import type { ArenaResult } from "../batch/arena/arena.ts";
import type { ArenaSettings } from "../batch/arena/arena_run.ts";
import { count, plural } from "../system/terminal/format.ts";
import { note, plain, warn } from "../system/terminal/output.ts";
import { type CommonFlags, integerOption } from "./options.ts";
import { engineOption, queueOption, type RunFlags } from "./run_options.ts";

export interface ArenaFlags extends CommonFlags, RunFlags {
  games?: number;
  tc?: TimeControl;
  movetime?: number;
  log?: string | true;
}

export const DEFAULT_GAMES = 20;
const FEW_DISTINCT = 0.9;

function parseTimeControl(text: string): TimeControl {
  const [base, increment = 0] = /^\d*\.?\d+(\+\d*\.?\d+)?$/.test(text)
    ? text.split("+").map((part) => Math.round(1000 * Number(part)))
    : [0];
  if (base < 1 || base + increment > 86_400_000) {
    throw new InputError(`--tc takes seconds such as 10+0.1, up to a day, not ${quote(text)}`);
  }
  return { base, increment };
}

export const arenaOptions = () =>
  [
    engineOption("define a player that speaks MUI: name=mine,cmd=./bot[,arg=A][,timeout=MS][,option.Hash=64]"),
    new Option("--tc <base+increment>", "a clock for each side in seconds, with loss on time").argParser(
      parseTimeControl,
    ).conflicts("movetime"),
    integerOption("--movetime <ms>", "a time limit for every player's moves", 1, 86_400_000),
    new Option("--log [file]", "keep the dialogue with other engines (default: dialogue.log in the run's folder)"),
    queueOption(),
    "out",
    "rules",
    "threads",
    "seed",
    "table",
    "json",
  ] as const;

export function arenaSettings(
  { games = DEFAULT_GAMES, rules, seed, table, tc: clock, movetime, log }: ArenaFlags,
): ArenaSettings {
  if (games % 2 === 1) note(`Games are played in pairs, so ${count(games)} is rounded up to ${count(games + 1)}.`);
  return { pairs: Math.ceil(games / 2), rules, seed, table, clock, movetime, log };
}

export function noteOnRun({ games, resumedGames, distinctGames, interrupted }: ArenaResult & { games: number }): void {
  if (resumedGames === games && games > 0 && !interrupted) {
    note("This run is already finished, and is only being shown again. Use another --seed for new games.");
  } else if (resumedGames > 0) {
    note(`Resumed after ${plural(resumedGames, "game")}.`);
  }
  if (distinctGames < FEW_DISTINCT * games) {
    warn(`only ${count(distinctGames)} of ${count(games)} games are distinct, and repeated games add no evidence`);
  }
}

export function forfeitsText({ forfeits }: ArenaResult): string {
  return forfeits.map(({ player, games, cause }) =>
    `\n${plain(`${player} forfeited ${plural(games, "game")}: ${cause}`)}`
  ).join("");
}
