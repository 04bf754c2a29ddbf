// Builds the repertoire that keeps the proven result, and scores best against one opponent.
import {
  type Decision,
  decisionsOf,
  REPERTOIRE_NAME,
  repertoireGame,
} from "../../../analysis/openings/repertoire_tree.ts";
import { checkOptions, type OptionsFor, refuse, SHARE, whole } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import type { Game } from "../../../engine/notation/game.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { SEED } from "../../../engine/random.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import type { PitValues } from "../../../engine/search/labelling.ts";
import type { Player } from "../../../engine/search/players.ts";
import { ARCHIVE_OPTIONS, type GameSource, type InputCounts } from "../../archives/archive.ts";
import { SELECTION_OPTIONS } from "../../archives/selection.ts";
import { sizeFor } from "../../host/sizes.ts";
import type { JobKind } from "../../jobs/job_worker.ts";
import { type BatchOptions, type JobOptions, RUN_OPTIONS, runJobs } from "../../jobs/run_jobs.ts";
import { PLAYER_LIST_OPTIONS, PlayerList } from "../../players/player_list.ts";
import { writeWithBackup } from "../../system/backups.ts";
import { PATH } from "../../system/errors.ts";
import { guardOutput, type OutputKind } from "../../system/files/output_guard.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { VALUE_JOB } from "../engine_jobs.ts";
import { growTree } from "./grow_tree.ts";
import { type AskAll, asPlayer, type Opposition, playerOpponent, readOpposition } from "./opponents.ts";
import { REPERTOIRE_JOB } from "./repertoire_job.ts";
import { type RepertoireTrial, runTrial } from "./trial.ts";

const { table, threads, onProgress } = RUN_OPTIONS;

export const REPERTOIRE_OPTIONS = {
  ...ARCHIVE_OPTIONS,
  ...PLAYER_LIST_OPTIONS,
  ...{ table, threads, onProgress },
  /** 1 to move first, or 2. It must be given. */
  side: whole(1, 2),
  /** Sowings from the start, both sides' together. */
  depth: whole(1, 30).or(10),
  /** Leaves out lines that arise in a smaller share of games. */
  minShare: SHARE.or(0.01),
  /** How often a player is asked for each reply, and how many games are played on from the end of each line. */
  samples: whole(1, 10_000).or(32),
  /** Against a player, tries the repertoire and `perfect` in so many games each. */
  games: whole(1, 1_000_000),
  seed: SEED,
  /** Writes it to this file, as MPGN with variations, for a player's `repertoire=`. */
  out: PATH,
};

export type RepertoireOptions = OptionsFor<typeof REPERTOIRE_OPTIONS>;

export interface BuiltRepertoire {
  opponent: string;
  decisions: Decision[];
  /** The same as a game with variations. */
  game: Game;
  /** With `games`. */
  trial?: RepertoireTrial;
  /** Against an archive. `kept` counts the games that it was built from. */
  input?: InputCounts & { kept: number };
}

const REPERTOIRE_FILE: OutputKind = { name: "a repertoire", start: new RegExp(`^\\[Event "${REPERTOIRE_NAME}"\\]`) };
/** The trial's name for the repertoire, which need not be in any file. */
const IN_MEMORY = "the repertoire";

/** The results of all the jobs, with a progress bar. */
async function resultsOf<Job, Result>(
  label: string,
  kind: JobKind<Job, Result>,
  jobs: Job[],
  options: JobOptions & Pick<BatchOptions, "onProgress">,
): Promise<Result[]> {
  using progress = new Progress(label, jobs.length, "jobs", options.onProgress);
  const results = [];
  for await (const { result } of runJobs(kind, jobs, options)) {
    results.push(result);
    progress.advance(1);
  }
  return results;
}

/** As `book repertoire` does. `against` is a player, or else games: paths, or games in memory. */
export async function buildRepertoire(against: Opposition, options: RepertoireOptions): Promise<BuiltRepertoire> {
  const checked = checkOptions("buildRepertoire", REPERTOIRE_OPTIONS, options);
  const settings = {
    ...checked,
    rules: checked.rules ?? "mangala",
    side: (checked.side ?? refuse("side", "1 or 2", undefined)) as Side,
  };
  const { rules, stones, side, games, out } = settings;
  const playerList = new PlayerList(settings);
  const perfect = playerList.enter("perfect");
  const player = asPlayer(against, playerList);
  const rival = player && playerList.enter(player);
  const filter = Object.keys(SELECTION_OPTIONS).find((name) => settings[name as "player"]);
  if (rival && filter) throw new InputError(`--${filter} chooses among games, but --against names a player`);
  if (!rival && games) throw new InputError("--games needs a player as --against, since an archive cannot play");
  const paths = [against].flat().filter((path) => typeof path === "string");
  if (out) guardOutput(out, REPERTOIRE_FILE, [...rival ? playerList.files.keys() : paths, settings.aliases]);
  await playerList.check({ stones });

  const jobOptions = { ...settings, size: sizeFor("netPlay", settings), resources: playerList };
  const ask: AskAll = (label, questions) =>
    resultsOf(label, REPERTOIRE_JOB, questions.map((question) => ({ ...question, stones })), jobOptions);
  async function prove(label: string, states: GameState[]): Promise<PitValues[]> {
    const jobs = states.map((state) => ({ positions: [`${state}`], moves: true }));
    const labels = await resultsOf(label, VALUE_JOB, jobs, jobOptions);
    return labels.map(([{ moves }]) => moves!);
  }
  const { opponent, input } = rival
    ? { opponent: playerOpponent(rival, { ...settings, perfect }, ask), input: undefined }
    : await readOpposition(against as GameSource, { ...checked, side });
  const root = await growTree(GameState.start(rules, stones), opponent, settings, prove);
  const decisions = decisionsOf(root);
  const game = repertoireGame(root, side, opponent.name);
  if (decisions.length === 0) {
    throw new InputError(`P${side} has no move to choose in those lines: raise --depth, or lower --min-share`);
  }
  const mpgn = formatGame(game);
  if (out) writeWithBackup(out, mpgn);
  if (!rival || !games) return { opponent: opponent.name, decisions, game, input };

  playerList.files.set(IN_MEMORY, new TextEncoder().encode(mpgn));
  const learner = { ...perfect as Player, repertoireFile: IN_MEMORY };
  const trial = await runTrial({ learner, perfect, opponent: rival }, { ...settings, games }, ask);
  return { opponent: opponent.name, decisions, game, trial };
}
