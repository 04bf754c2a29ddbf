// Writes a corpus: shards of games and positions, and a manifest that says how to load, check and remake them.
import { GameState } from "../../engine/rules/game_state.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { writeJson } from "../files/atomic.ts";
import { statOrNull } from "../files/errors.ts";
import { Run, type RunOptions } from "../jobs/run.ts";
import { VERSION } from "../version.ts";
import { corpusGames, corpusPlan, type CorpusSource } from "./corpus_games.ts";
import { SCHEMA } from "./schema.ts";
import { Shard, type ShardFile, type ShardLayout, shardParts } from "./shard.ts";

export interface CorpusSettings extends CorpusSource, ShardLayout {
  shardGames: number;
}

export const CORPUS_DEFAULTS = {
  players: ["easy"],
  label: "hard:depth=1",
  opening: 4,
  slips: 0,
  format: "parquet" as const,
  shardGames: 10_000,
  testShare: 0,
};

export const LONGEST_OPENING = 20;

export const CORPUS_FORMAT = { format: "mangala-corpus", formatVersion: 1 };
export const MANIFEST_NAME = "manifest.json";

export interface CorpusManifest {
  format: string;
  formatVersion: number;
  version: string;
  /** Makes the same files again, in any folder. */
  command: string;
  seed: number;
  rules: RulesName;
  settings: Record<string, unknown> & ShardLayout;
  /** False if the run was stopped early. */
  complete: boolean;
  games: number;
  positions: number;
  schema: typeof SCHEMA;
  files: ShardFile[];
}

function commandFor(settings: CorpusSettings, table: number): string {
  const { games, players, labeller, opening, slips, format, shardGames, testShare, rules, seed } = settings;
  const names = [...players, labeller].map(({ name }) => name.replace(/\s/g, ""));
  return `mangala corpus --games ${games} --players ${names.slice(0, -1).join(" ")} --label ${names.at(-1)} ` +
    `--opening ${opening} --slips ${slips} --format ${format} --shard-games ${shardGames} --test-share ${testShare} ` +
    `--rules ${rules} --table ${table} --seed ${seed}`;
}

/** A longer run in the same folder may have left more shards. The journal still holds their games. */
function removeShardsFrom(first: number, run: Run, layout: ShardLayout): void {
  for (let index = first;; index++) {
    const stale = shardParts(index, layout).map(({ path }) => run.path(path)).filter(statOrNull);
    if (stale.length === 0) return;
    for (const path of stale) Deno.removeSync(path);
  }
}

export async function makeCorpus(
  settings: CorpusSettings,
  options: RunOptions,
): Promise<{ manifest: CorpusManifest; folder: string }> {
  const { players, rules, seed, format, testShare, shardGames } = settings;
  const plan = corpusPlan(settings);
  const layout = { format, testShare, shardGames };
  const outputs = [MANIFEST_NAME, ...shardParts(0, layout).map(({ path }) => path)];
  const title = players.map(({ name }) => name).join(" ");
  await using run = new Run({
    command: "corpus",
    title,
    needs: plan.needs,
    settings: { ...plan.settings, ...layout },
    outputs,
  }, options);

  const start = GameState.start(rules);
  const files: ShardFile[] = [];
  let games = 0, shards = 0, shard: Shard | undefined;
  try {
    for await (const played of corpusGames(run, settings)) {
      const [Player1, Player2] = played.seats.map((seat) => players[seat].name);
      const tags = { Event: "Engine game", Site: "mangala", Round: `${++games}`, Player1, Player2 };
      shard ??= await Shard.open(run.folder, shards++, layout);
      shard.add(games, { tags, start, moves: played.moves, comments: {} }, played);
      if (shard.games < shardGames) continue;
      files.push(...shard.commit());
      shard = undefined;
    }
    files.push(...shard?.commit() ?? []);
  } finally {
    shard?.[Symbol.dispose]();
  }
  removeShardsFrom(shards, run, layout);

  const manifest: CorpusManifest = {
    ...CORPUS_FORMAT,
    version: VERSION,
    command: commandFor(settings, plan.needs.table),
    seed,
    rules,
    settings: { ...run.identity, ...layout },
    complete: games === settings.games,
    games,
    positions: files.reduce((sum, file) => sum + (file.table === "positions" ? file.rows : 0), 0),
    schema: SCHEMA,
    files,
  };
  writeJson(run.path(MANIFEST_NAME), manifest);
  return { manifest, folder: run.folder };
}
