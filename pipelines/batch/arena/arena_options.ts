// What matches and tournaments both take.
import { callback, type Checked, SWITCH, TEXT, whole } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import type { Game, Line } from "../../../engine/notation/game.ts";
import { SEED } from "../../../engine/random.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import { DAY_MILLISECONDS, parseTimeControl, type TimeControl } from "../../../engine/search/clock.ts";
import { OWN_OPENINGS_OPTIONS, RANDOM_SOWINGS, readOwnOpenings } from "../../archives/own_openings.ts";
import { type EngineSize, workOf } from "../../host/sizes.ts";
import { sizeOfRun } from "../../jobs/open_run.ts";
import { RUN_OPTIONS } from "../../jobs/run_jobs.ts";
import { PLAYER_LIST_OPTIONS, type PlayerList } from "../../players/player_list.ts";
import { PATH } from "../../system/errors.ts";

export const DEFAULT_GAMES = 20;

export const ARENA_OPTIONS = {
  ...RUN_OPTIONS,
  ...PLAYER_LIST_OPTIONS,
  ...OWN_OPENINGS_OPTIONS,
  /** False for no folder, which is the default where a function plays with no `note`. Otherwise it is one under `runs/`. */
  out: PATH.orSwitch(false),
  /** For each pairing, rounded up to whole pairs. The default is 20, or with `sprt` as many as it takes. */
  games: whole(1, 10_000_000),
  /** Sowings made at random after the given position or openings, or else after the start. */
  opening: RANDOM_SOWINGS,
  seed: SEED,
  /** A clock for each side in seconds, such as `10+0.1`. */
  tc: TEXT,
  /** Milliseconds a move, for every player. */
  movetime: whole(1, DAY_MILLISECONDS),
  /** Keeps the dialogue with other engines: in this file, or with true in the run's folder. */
  log: PATH.orSwitch(true, false),
  /** Proves what each of the players' moves lost. */
  grade: SWITCH.or(false),
  /** Gets each game, in order. */
  onGame: callback<(game: Game) => void>(),
};

export interface ArenaSettings extends Omit<Checked<typeof ARENA_OPTIONS>, "out"> {
  out?: string;
  hasFolder: boolean;
  /** For each pairing. Infinity leaves the end to the caller. */
  pairs: number;
  clock?: TimeControl;
  resources: PlayerList;
  size: EngineSize;
  /** The user's own openings, or with `opening` and none of those, the start. */
  lines?: Line[];
}

/** Call it once all the players have entered. */
export async function arenaSettings(
  options: Checked<typeof ARENA_OPTIONS>,
  playerList: PlayerList,
  usualGames = DEFAULT_GAMES,
): Promise<ArenaSettings> {
  const { games = usualGames, tc, movetime, out, note, log, opening, rules, stones } = options;
  const clock = tc === undefined ? undefined : parseTimeControl("--tc", tc);
  const hasFolder = out === undefined ? playerList.bots.size === 0 || note !== undefined : out !== false;
  if (note !== undefined && !hasFolder) throw new InputError("--note needs a folder to keep it in");
  if (clock && movetime) throw new InputError("--tc cannot be used with --movetime");
  if (log === true && !hasFolder) throw new InputError("with no folder, --log needs a file's name");
  const bareStart = [{ start: GameState.start(rules, stones), moves: [] }];
  const lines = await readOwnOpenings(options) ?? (opening === undefined ? undefined : bareStart);
  const pairs = Math.ceil(games / 2);
  const settings = { ...options, out: out === false ? undefined : out, hasFolder, pairs, clock, lines };
  return { ...settings, resources: playerList, size: sizeOfRun(workOf(playerList.own), settings) };
}
