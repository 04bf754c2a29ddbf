// What matches and tournaments both take.
import { type Checked, TEXT, whole } from "../../../engine/checks.ts";
import { InputError, quote } from "../../../engine/errors.ts";
import { SEED } from "../../../engine/random.ts";
import type { TimeControl } from "../../../engine/search/clock.ts";
import { RUN_OPTIONS } from "../../jobs/run_options.ts";
import { ENGINES, type EngineSpec, parseEngineSpecs } from "../../players/engine_spec.ts";
import { PATH } from "../../system/files/errors.ts";

export const DEFAULT_GAMES = 20;
const DAY_MILLISECONDS = 86_400_000;

export const ARENA_OPTIONS = {
  ...RUN_OPTIONS,
  /** For each pairing, rounded up to whole pairs. The default is 20, or with `sprt` as many as it takes. */
  games: whole(1, 10_000_000),
  seed: SEED,
  /** Players that speak MUI, such as `name=mine,cmd=./bot`. */
  engine: ENGINES,
  /** A clock for each side in seconds, such as `10+0.1`. */
  tc: TEXT,
  /** Milliseconds a move, for every player. */
  movetime: whole(1, DAY_MILLISECONDS),
  /** Keeps the dialogue with other engines: in this file, or with true in the run's folder. */
  log: PATH.orSwitch(true, false),
};

export interface ArenaSettings extends Checked<typeof ARENA_OPTIONS> {
  /** For each pairing. Infinity leaves the end to the caller. */
  pairs: number;
  clock?: TimeControl;
  engines: EngineSpec[];
}

function parseTimeControl(text: string): TimeControl {
  const seconds = /^\d*\.?\d+(\+\d*\.?\d+)?$/.test(text) ? text.split("+") : [];
  const [base = 0, increment = 0] = seconds.map((part) => Math.round(1000 * Number(part)));
  if (base < 1 || base + increment > DAY_MILLISECONDS) {
    throw new InputError(`--tc takes seconds such as 10+0.1, up to a day, not ${quote(text)}`);
  }
  return { base, increment };
}

export function arenaSettings(options: Checked<typeof ARENA_OPTIONS>, usualGames = DEFAULT_GAMES): ArenaSettings {
  const { games = usualGames, tc, movetime, engine } = options;
  const clock = tc === undefined ? undefined : parseTimeControl(tc);
  if (clock && movetime) throw new InputError("--tc cannot be used with --movetime");
  return { ...options, pairs: Math.ceil(games / 2), clock, engines: parseEngineSpecs(engine) };
}
