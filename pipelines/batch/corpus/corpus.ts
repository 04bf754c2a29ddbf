// Writes a corpus: shards of games and positions, and a manifest that says how to load, check and remake them.

import { checkOptions } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import type { Game } from "../../../engine/notation/game.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import { readOwnOpenings, startSettings } from "../../archives/own_openings.ts";
import { playerTraits } from "../../jobs/journal/traits.ts";
import { openRun } from "../../jobs/open_run.ts";
import type { Run } from "../../jobs/run.ts";
import { Cast } from "../../players/cast.ts";
import { isGuest } from "../../players/entrants.ts";
import { forfeitTags, forfeitText, Misconduct, overrunText } from "../../players/misconduct.ts";
import { writeJson } from "../../system/files/atomic.ts";
import { VERSION } from "../../system/project.ts";
import { count } from "../../system/terminal/format.ts";
import { note, warn } from "../../system/terminal/output.ts";
import { writeCard } from "./card.ts";
import { corpusCardText } from "./corpus_card.ts";
import { corpusGames, corpusNeeds } from "./corpus_games.ts";
import { CORPUS_JOB, type CorpusGame, type CorpusJob, gamesPerJob } from "./corpus_job.ts";
import {
  CORPUS_FORMAT,
  type CorpusManifest,
  earlierManifest,
  formatFor,
  MANIFEST_NAME,
  noteOnOtherFormat,
  type ShardFile,
} from "./corpus_manifest.ts";
import {
  commandFor,
  CORPUS_OPTIONS,
  type CorpusOptions,
  type CorpusSettings,
  MOST_UNIQUE_GAMES,
  USUAL_LABEL,
  USUAL_OPENING,
} from "./corpus_options.ts";
import { schemaFor } from "./schema.ts";
import { SeenPositions } from "./seen_positions.ts";
import { gamesInShards, Shard } from "./shard.ts";

type CorpusRun = Run<CorpusJob, CorpusGame[]>;

const SAVE_MILLISECONDS = 1000;

/** The format is no part of a run's identity, so a finished corpus can be written again in another. */
async function openCorpusRun(
  settings: Omit<CorpusSettings, "format" | "schema">,
  isOpeningChosen: boolean,
): Promise<CorpusRun> {
  const { players, labeller, opening, slips, seed, table, testShare, shardGames, supplies: cast, lines } = settings;
  const names = players.map(({ name }) => name);
  // These two take their values from the plain search's evaluation.
  const labelsBySight = !isGuest(labeller) && ["random", "greedy"].includes(labeller.level);
  const recipe = { players: names, label: labeller.name, opening, slips, seed, testShare, shardGames };
  const columns = { moves: settings.moves || undefined, unique: settings.unique || undefined };
  return await openRun({
    kind: CORPUS_JOB,
    command: "corpus",
    title: names.join(" "),
    settings: { ...recipe, ...columns, ...cast.settings, ...startSettings(lines, settings.stones) },
    needs: corpusNeeds(settings),
    sizes: { table },
    traits: await playerTraits(cast, { more: labelsBySight ? ["the plain search"] : [] }),
    outputs: /^(manifest\.json|(games|positions(-train|-test)?)-\d{5,}\.(mpgn|parquet|csv|jsonl))$/,
    question: ({ firstGame, games }) => [firstGame, games],
    gamesIn: (jobs, first) => jobs * first.length,
    // A corpus never shrinks, so a smaller one needs a folder of its own.
    fitsIn: (folder) => (earlierManifest(folder)?.games ?? 0) <= settings.games,
    async beforeWork() {
      if (!isOpeningChosen) {
        cast.checkRepertoires([], `a corpus begins with ${opening} random sowings: add --opening 0`);
      }
      await cast.check(settings);
    },
  }, settings);
}

function manifestOf(
  run: CorpusRun,
  settings: CorpusSettings,
  files: ShardFile[],
  { forfeits, overruns }: Misconduct,
): CorpusManifest {
  const { rules, seed, format, testShare, schema } = settings;
  const rowsOf = (table: string): number =>
    files.reduce((sum, file) => sum + (file.table === table ? file.rows : 0), 0);
  return {
    ...CORPUS_FORMAT,
    version: VERSION,
    command: commandFor(settings, run.needs.table),
    seed,
    rules,
    settings: { ...run.record, format, testShare },
    complete: rowsOf("games") === settings.games,
    games: rowsOf("games"),
    positions: rowsOf("positions"),
    forfeits,
    overruns,
    schema,
    files,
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

/** Each shard's files as it is finished. Those of `earlier` that are still right are not written again. */
async function* writeShards(
  run: CorpusRun,
  settings: CorpusSettings,
  { held, earlier, misconduct }: { held: number; earlier?: CorpusManifest; misconduct: Misconduct },
): AsyncGenerator<{ games: number; written: ShardFile[] }> {
  const { rules, stones, shardGames } = settings;
  const start = GameState.start(rules, stones);
  const listed = new Map(earlier?.files.map((file) => [file.path, file]));
  // An earlier release kept full paths in the players' names, and one player must not have two.
  const isRenamed = `${earlier?.settings.players}` !== `${settings.players.map(({ name }) => name)}`;
  // The players may be slower or quicker than when the run began, but its jobs must stay the same.
  const jobSize = run.storedResults().next().value?.length ?? gamesPerJob(settings);
  run.expectJobs(Math.ceil(settings.games / jobSize));

  let games = 0, shard: Shard | undefined;
  try {
    for await (const played of corpusGames(run, settings, jobSize)) {
      const size = Math.min(shardGames, settings.games - games);
      shard ??= await Shard.open(run.folder, games / shardGames, settings, { size, listed, isRenamed });
      shard.add(++games, corpusRecord(games, played, settings, start), played);
      noteConduct(played, settings, misconduct);
      if (games % shardGames > 0 && games < settings.games) continue;
      yield { games, written: shard.commit() };
      shard = undefined;
    }
    // A stopped run's last shard may be shorter than the one that it would replace.
    if (shard && games > held) yield { games, written: shard.commit() };
  } finally {
    shard?.[Symbol.dispose]();
  }
}

/** Makes a corpus as `corpus` does, and returns its folder. */
export async function runCorpus(options: CorpusOptions = {}): Promise<string> {
  const { players, label: given, ...more } = checkOptions("runCorpus", CORPUS_OPTIONS, options);
  const label = given ?? (more.moves ? "perfect" : USUAL_LABEL);
  if (more.unique && more.games > MOST_UNIQUE_GAMES) {
    throw new InputError(`--unique takes at most ${count(MOST_UNIQUE_GAMES)} games, since it remembers every position`);
  }
  if (players.length === 0) throw new InputError("a corpus needs at least one player");
  const cast = new Cast(more);
  const entrants = { players: players.map((player) => cast.enter(player)), labeller: cast.enter(label) };
  const lines = await readOwnOpenings(more);
  const seen = more.unique ? new SeenPositions() : undefined;
  const asked = { ...more, ...entrants, opening: more.opening ?? USUAL_OPENING, supplies: cast, lines, seen };
  await using run = await openCorpusRun(asked, more.opening !== undefined);
  const { folder } = run;
  const earlier = earlierManifest(folder);
  const held = Math.max(earlier?.games ?? 0, gamesInShards(folder, asked.shardGames));

  const schema = schemaFor({ ...more, held: earlier?.schema });
  const settings = { ...asked, format: formatFor(asked), schema, games: Math.max(asked.games, held) };
  if (held > asked.games) note(`${folder} already holds ${count(held)} games, and keeps them all.`);

  const files: ShardFile[] = [];
  const misconduct = new Misconduct();
  function save(): CorpusManifest {
    const manifest = manifestOf(run, settings, files, misconduct);
    if (earlier && manifest.games < earlier.games) return earlier;
    writeJson(run.path(MANIFEST_NAME), manifest);
    return manifest;
  }

  // The manifest follows the shards, so that a run which is killed can still be read.
  let saved = -Infinity;
  for await (const { games, written } of writeShards(run, settings, { held, earlier, misconduct })) {
    files.push(...written);
    if (games <= (earlier?.games ?? 0) || performance.now() - saved < SAVE_MILLISECONDS) continue;
    save();
    saved = performance.now();
  }
  const manifest = save();
  writeCard(folder, manifest, corpusCardText(settings, manifest.games));
  for (const forfeits of misconduct.forfeits) warn(`${forfeitText(forfeits)}. Such a game gives no positions`);
  misconduct.overruns.map(overrunText).forEach(warn);
  noteOnOtherFormat(earlier, manifest);
  return folder;
}
