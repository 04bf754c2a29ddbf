// Writes a corpus: shards of engine games and their positions.
import { count } from "../../../analysis/figures.ts";
import { checkOptions } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { type Game, type Line, replay, statesOf } from "../../../engine/notation/game.ts";
import { formatReplayed } from "../../../engine/notation/mpgn/writer.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import { readOwnOpenings, startSettings } from "../../archives/own_openings.ts";
import { workOf } from "../../host/sizes.ts";
import { buildsOfRun, buildTags } from "../../jobs/builds.ts";
import type { Journal } from "../../jobs/journal.ts";
import { openRun, publishedSettings, type RunPlan, sizeOfRun } from "../../jobs/open_run.ts";
import { commandOfCall } from "../../jobs/run_command.ts";
import { type BatchOptions, type JobOptions, runJobs } from "../../jobs/run_jobs.ts";
import { forfeitText, Misconduct, overrunText } from "../../players/misconduct.ts";
import { forfeitTags } from "../../players/play_game.ts";
import { PlayerList } from "../../players/player_list.ts";
import { note, warn } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { type DatasetManifest, earlierManifest, formatFor, isIntact } from "../datasets/manifest.ts";
import { type DatasetFacts, DatasetWriter, gamesInShards } from "../datasets/writer.ts";
import { CORPUS_JOB, type CorpusGame, corpusJobs, type CorpusRecipe, gamesPerJob } from "./corpus_job.ts";
import {
  commandFor,
  CORPUS_OPTIONS,
  corpusCardText,
  type CorpusOptions,
  type CorpusSettings,
  MOST_UNIQUE_GAMES,
  USUAL_LABEL,
  USUAL_OPENING,
} from "./corpus_options.ts";
import { corpusGameRow, positionRow, schemaFor, splitOf } from "./schema.ts";
import { SeenPositions } from "./seen_positions.ts";

const SAVE_MILLISECONDS = 1000;

/** The games in order, with a progress bar. */
export async function* corpusGames(
  settings: CorpusRecipe & JobOptions & Pick<BatchOptions, "onProgress"> & { games: number; lines?: Line[] },
): AsyncGenerator<CorpusGame> {
  const { games, lines } = settings;
  const options = { ...settings, gamesIn: (jobs: number) => jobs * gamesPerJob(settings) };
  using progress = new Progress("Playing", games, "games", settings.onProgress);
  for await (const { job, result, fresh } of runJobs(CORPUS_JOB, corpusJobs(settings, games, lines), options)) {
    const wanted = result.slice(0, games - job.firstGame);
    progress.advance(wanted.length, fresh);
    yield* wanted;
  }
}

/** The format is not among the run's settings, so a finished corpus can be written again in another. */
function planOf(settings: CorpusSettings, isOpeningChosen: boolean): RunPlan {
  const { players, labeller, opening, slips, seed, testShare, shardGames, resources: playerList, lines } = settings;
  const names = players.map(({ name }) => name);
  const recipe = { players: names, label: labeller.name, opening, slips, seed, testShare, shardGames };
  const columns = { moves: settings.moves || undefined, unique: settings.unique || undefined };
  return {
    command: "corpus",
    title: names.join(" "),
    settings: { ...recipe, ...columns, ...playerList.settings, ...startSettings(lines, settings.stones) },
    outputs: /^(manifest\.json|(games|positions(-train|-test)?)-\d{5,}\.(mpgn|parquet|csv|jsonl))$/,
    // A corpus never shrinks, so a smaller one needs a folder of its own.
    fitsIn: (folder) => (earlierManifest(folder)?.games ?? 0) <= settings.games,
    async check() {
      if (!isOpeningChosen) {
        playerList.checkRepertoires([], `a corpus begins with ${opening} random sowings: add --opening 0`);
      }
      await playerList.check(settings);
    },
  };
}

function corpusRecord(number: number, played: CorpusGame, settings: CorpusSettings, start: GameState): Game {
  const { seats, moves, given, forfeit } = played;
  const [Player1, Player2] = seats.map((seat) => settings.players[seat].name);
  const tags: Game["tags"] = { Event: "Engine game", Site: "mangala", Round: `${number}`, Player1, Player2 };
  if (played.start) start = parsePosition(played.start, start.rules);
  // The players did not choose the random sowings either. With no slips, games that share those are one sample.
  if (given !== undefined || settings.slips === 0) {
    tags.GivenMoves = `${Math.min((given ?? 0) + settings.opening, moves.length)}`;
  }
  if (forfeit) Object.assign(tags, forfeitTags(start.after(...moves).score, forfeit));
  return { tags, start, moves, comments: {} };
}

function noteConduct({ seats, forfeit, overruns = [] }: CorpusGame, { players }: CorpusSettings, of: Misconduct): void {
  if (forfeit) of.noteForfeit(players[seats[forfeit.side - 1]], forfeit.cause);
  for (const [side, milliseconds] of overruns) of.noteTime(players[seats[side - 1]], milliseconds);
}

/** The plies of a game that get rows among the positions. A game that was not played out has no final margin. */
function pliesWithRows(game: Game, { given = 0, forfeit }: CorpusGame, seen?: SeenPositions): number[] {
  if (forfeit) return [];
  const plies = [...game.moves.keys()].slice(given);
  if (!seen) return plies;
  const states = statesOf(game);
  return plies.filter((ply) => seen.isNew(states[ply]));
}

function writeGame(
  writer: DatasetWriter,
  { number, game, played, plies }: { number: number; game: Game; played: CorpusGame; plies: number[] },
  testShare: number,
): void {
  const moves = replay(game);
  const last = moves.at(-1)?.state ?? game.start;
  writer.add("mpgn", [formatReplayed(game, moves)]);
  writer.add("games", corpusGameRow(number, game, last, played));
  for (const ply of plies) {
    const state = moves[ply - 1]?.state ?? game.start;
    const split = testShare > 0 ? splitOf(state, testShare) : undefined;
    writer.add("positions", positionRow(number, ply, state, moves[ply], played, last), split);
  }
}

function factsOf(journal: Journal, settings: CorpusSettings): DatasetFacts {
  const { seed, rules } = settings;
  return { command: commandFor(settings), seed, rules, settings: publishedSettings(journal) };
}

/** Writes the corpus from its journal, which grows as it must. The folder `held` so many games already. */
async function writeCorpus(journal: Journal, settings: CorpusSettings, held: number): Promise<void> {
  const { rules, stones, format, shardGames, testShare } = settings;
  const layout = { format, schema: schemaFor(settings), hasSplit: testShare > 0 };
  using writer = new DatasetWriter(journal.folder, layout, earlierManifest(journal.folder));
  const start = GameState.start(rules, stones);
  const builds = buildsOfRun(journal.header);
  const seen = settings.unique ? new SeenPositions() : undefined;
  const misconduct = new Misconduct();
  let number = 0;
  let isShardKept = false;
  let savedAt = -Infinity;
  const facts = (): DatasetFacts => {
    const { forfeits, overruns } = misconduct;
    return { ...factsOf(journal, settings), complete: number === settings.games, forfeits, overruns };
  };

  for await (const played of corpusGames({ ...settings, journal })) {
    if (number % shardGames === 0) {
      isShardKept = !journal.readOnly && writer.keepShard(Math.min(shardGames, settings.games - number));
      if (!isShardKept) await writer.beginShard();
    }
    number++;
    const game = corpusRecord(number, played, settings, start);
    Object.assign(game.tags, buildTags(builds, [game.tags.Player1, game.tags.Player2]));
    // A shard that is kept must still tell the later ones which positions it has.
    const plies = pliesWithRows(game, played, seen);
    if (!isShardKept) writeGame(writer, { number, game, played, plies }, testShare);
    noteConduct(played, settings, misconduct);

    // New shards are put in place as they are finished, so that a run which is killed can still be read.
    const endsNewShard = number % shardGames === 0 && number > held && !journal.readOnly;
    if (endsNewShard && performance.now() - savedAt > SAVE_MILLISECONDS) {
      writer.commit(facts());
      savedAt = performance.now();
    }
  }

  // A run that was stopped may have fewer games than the files that it would replace.
  if (number < held) return;
  const lacksProofs = journal.header.version === 1;
  writer.finish(facts(), corpusCardText(settings, number), !lacksProofs);
  if (lacksProofs) warn("this journal is of version 1, which has no checksums, so its values are written as estimates");
  for (const forfeits of misconduct.forfeits) warn(`${forfeitText(forfeits)}. Such a game gives no positions`);
  misconduct.overruns.map(overrunText).forEach(warn);
}

/** A read-only corpus that is whole keeps its columns, and is exported from its own tables. */
async function copyCorpus(journal: Journal, settings: CorpusSettings, earlier: DatasetManifest): Promise<void> {
  if (settings.games > earlier.games) throw journal.refusalAfter(earlier.games);
  using writer = new DatasetWriter(journal.folder, { format: settings.format, schema: earlier.schema }, earlier);
  await writer.copyShards();
  const { version, forfeits = [], overruns = [] } = earlier;
  const facts = { ...factsOf(journal, settings), version, complete: true, forfeits, overruns };
  writer.finish(facts, corpusCardText(settings, earlier.games));
}

/** Makes a corpus as `corpus` does, and returns its folder. */
export async function runCorpus(options: CorpusOptions = {}): Promise<string> {
  const { players, label, ...more } = checkOptions("runCorpus", CORPUS_OPTIONS, options);
  if (more.unique && more.games > MOST_UNIQUE_GAMES) {
    throw new InputError(`--unique takes at most ${count(MOST_UNIQUE_GAMES)} games, since it remembers every position`);
  }
  if (players.length === 0) throw new InputError("a corpus needs at least one player");
  const playerList = new PlayerList(more);
  const entrants = {
    players: players.map((player) => playerList.enter(player)),
    labeller: playerList.enter(label ?? (more.moves ? "perfect" : USUAL_LABEL)),
  };
  // Proving the moves takes all that this player does: the tablebase, the net and the book.
  if (more.moves) playerList.enter("perfect");
  const asked: CorpusSettings = {
    ...more,
    ...entrants,
    opening: more.opening ?? USUAL_OPENING,
    lines: await readOwnOpenings(more),
    format: formatFor(more),
    resources: playerList,
    size: sizeOfRun(workOf(playerList.own), more),
  };
  const commandLine = commandOfCall("corpus", [], CORPUS_OPTIONS, { players, label, ...more });
  using journal = await openRun({ ...planOf(asked, more.opening !== undefined), commandLine }, asked);
  const { folder } = journal;
  const earlier = earlierManifest(folder);
  const held = Math.max(earlier?.games ?? 0, gamesInShards(folder, asked.shardGames));
  if (held > asked.games) note(`${folder} already holds ${count(held)} games, and keeps them all.`);

  const settings = { ...asked, games: Math.max(asked.games, held) };
  const isWritten = earlier?.games === held && earlier.files.every((file) => isIntact(folder, file));
  if (journal.readOnly && isWritten) await copyCorpus(journal, settings, earlier);
  else await writeCorpus(journal, settings, held);
  if (!settings.signal?.aborted) journal.finish();
  return folder;
}
