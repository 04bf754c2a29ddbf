// Writes a corpus: shards of games and positions, and a manifest that says how to load, check and remake them.
import { join } from "node:path";
import {
  Check,
  checkOptions,
  choice,
  listOf,
  NUMBER,
  type OptionsFor,
  refuse,
  TEXT,
  whole,
} from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { SEED } from "../../../engine/random.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import { parsePlayer } from "../../../engine/search/players.ts";
import { playerTraits } from "../../jobs/journal/traits.ts";
import { openRun } from "../../jobs/open_run.ts";
import type { Run } from "../../jobs/run.ts";
import { RUN_OPTIONS, type RunSettings } from "../../jobs/run_options.ts";
import { writeJson } from "../../system/files/atomic.ts";
import { readOwnOutput } from "../../system/files/stored.ts";
import { TABLE_FORMATS } from "../../system/files/table_file.ts";
import { VERSION } from "../../system/project.ts";
import { count } from "../../system/terminal/format.ts";
import { note } from "../../system/terminal/output.ts";
import { corpusGames, corpusNeeds, type CorpusSource } from "./corpus_games.ts";
import { CORPUS_JOB, type CorpusGame, type CorpusJob, gamesPerJob } from "./corpus_job.ts";
import { CORPUS_FORMAT, type CorpusManifest, MANIFEST_NAME, parseManifest, type ShardFile } from "./read_corpus.ts";
import { SCHEMA } from "./schema.ts";
import { gamesInShards, Shard, type ShardLayout } from "./shard.ts";

type CorpusRun = Run<CorpusJob, CorpusGame[]>;

interface CorpusSettings extends CorpusSource, ShardLayout {
  shardGames: number;
}

const SHARE = new Check((name, given) => {
  const share = NUMBER.read(name, given);
  return share >= 0 && share <= 1 ? share : refuse(name, "from 0 to 1", given);
});

export const CORPUS_OPTIONS = {
  ...RUN_OPTIONS,
  games: whole(1, 100_000_000).or(1000),
  players: listOf(TEXT).or(["easy"]),
  label: TEXT.or("hard:depth=1"),
  opening: whole(0, 20).or(4),
  slips: SHARE.or(0),
  /** Without it, a folder that was named keeps the one that it has, and any other gets Parquet. */
  format: choice(TABLE_FORMATS),
  shardGames: whole(1, 100_000).or(10_000),
  testShare: SHARE.or(0),
  seed: SEED,
};

export type CorpusOptions = OptionsFor<typeof CORPUS_OPTIONS>;

const SAVE_MILLISECONDS = 1000;

/** It makes the same files again, in any folder. */
function commandFor(settings: CorpusSettings, table: number): string {
  const { games, players, labeller, opening, slips, format, shardGames, testShare, rules, seed } = settings;
  const names = [...players, labeller].map(({ name }) => name.replace(/\s/g, ""));
  return `mangala corpus --games ${games} --players ${names.slice(0, -1).join(" ")} --label ${names.at(-1)} ` +
    `--opening ${opening} --slips ${slips} --format ${format} --shard-games ${shardGames} --test-share ${testShare} ` +
    `--rules ${rules} --table ${table} --seed ${seed}`;
}

const manifestIn = (folder: string): CorpusManifest | undefined =>
  readOwnOutput(join(folder, MANIFEST_NAME), parseManifest);

/** The format is no part of a run's identity, so a finished corpus can be written again in another. */
async function openCorpusRun(settings: Omit<CorpusSettings, "format"> & RunSettings): Promise<CorpusRun> {
  const { players, labeller, opening, slips, seed, rules, table, testShare, shardGames } = settings;
  const names = players.map(({ name }) => name);
  // These two take their values from the plain search's evaluation.
  const labelsBySight = labeller.level === "random" || labeller.level === "greedy";
  return await openRun({
    kind: CORPUS_JOB,
    command: "corpus",
    title: names.join(" "),
    settings: { players: names, label: labeller.name, opening, slips, seed, testShare, shardGames },
    needs: corpusNeeds(settings),
    sizes: { table },
    traits: await playerTraits(rules, [...players, labeller], { more: labelsBySight ? ["the plain search"] : [] }),
    outputs: /^(manifest\.json|(games|positions(-train|-test)?)-\d{5,}\.(mpgn|parquet|csv|jsonl))$/,
    question: ({ firstGame, games }) => [firstGame, games],
    gamesIn: (jobs, first) => jobs * first.length,
    // A corpus never shrinks, so a smaller one needs a folder of its own.
    fitsIn: (folder) => (manifestIn(folder)?.games ?? 0) <= settings.games,
  }, settings);
}

function manifestOf(run: CorpusRun, settings: CorpusSettings, files: ShardFile[]): CorpusManifest {
  const { rules, seed, format, testShare } = settings;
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
    schema: SCHEMA,
    files,
  };
}

/** Each shard's files as it is finished. Those of `earlier` that are still right are not written again. */
async function* writeShards(
  run: CorpusRun,
  settings: CorpusSettings,
  { held, earlier }: { held: number; earlier?: CorpusManifest },
): AsyncGenerator<{ games: number; written: ShardFile[] }> {
  const { players, rules, shardGames } = settings;
  const start = GameState.start(rules);
  const listed = new Map(earlier?.files.map((file) => [file.path, file]));
  // The players may be slower or quicker than when the run began, but its jobs must stay the same.
  const jobSize = run.storedResults().next().value?.length ?? gamesPerJob(settings);
  run.expectJobs(Math.ceil(settings.games / jobSize));

  let games = 0, shard: Shard | undefined;
  try {
    for await (const played of corpusGames(run, settings, jobSize)) {
      const size = Math.min(shardGames, settings.games - games);
      shard ??= await Shard.open(run.folder, games / shardGames, settings, { size, listed });
      const [Player1, Player2] = played.seats.map((seat) => players[seat].name);
      const tags = { Event: "Engine game", Site: "mangala", Round: `${++games}`, Player1, Player2 };
      shard.add(games, { tags, start, moves: played.moves, comments: {} }, played);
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
  const { players, label, ...more } = checkOptions("runCorpus", CORPUS_OPTIONS, options);
  if (players.length === 0) throw new InputError("a corpus needs at least one player");
  const asked = { ...more, players: players.map(parsePlayer), labeller: parsePlayer(label) };
  await using run = await openCorpusRun(asked);
  const { folder } = run;
  const earlier = manifestIn(folder);
  const held = Math.max(earlier?.games ?? 0, gamesInShards(folder, asked.shardGames));
  const format = asked.format ?? (asked.out === undefined ? undefined : earlier?.settings.format) ?? "parquet";
  const settings = { ...asked, format, games: Math.max(asked.games, held) };
  if (held > asked.games) note(`${folder} already holds ${count(held)} games, and keeps them all.`);

  const files: ShardFile[] = [];
  function save(): CorpusManifest {
    const manifest = manifestOf(run, settings, files);
    if (earlier && manifest.games < earlier.games) return earlier;
    writeJson(run.path(MANIFEST_NAME), manifest);
    return manifest;
  }

  // The manifest follows the shards, so that a run which is killed can still be read.
  let saved = -Infinity;
  for await (const { games, written } of writeShards(run, settings, { held, earlier })) {
    files.push(...written);
    if (games <= (earlier?.games ?? 0) || performance.now() - saved < SAVE_MILLISECONDS) continue;
    save();
    saved = performance.now();
  }
  const manifest = save();
  if (earlier && earlier.settings.format !== manifest.settings.format) {
    note(`The manifest now lists the ${settings.format} files. The ${earlier.settings.format} ones stay as they are.`);
  }
  return folder;
}
