// The batch pipelines as functions, for scripts and notebooks. They run the same jobs as the commands, in the
// same folders, so a call that was stopped or has been made before carries on from its journal.
import { join } from "node:path";
import { exploreOpening, findTraps, type OpeningView, type Trap } from "../analysis/openings/explorer.ts";
import type { SprtBounds } from "../analysis/ratings/sprt.ts";
import type { Review } from "../analysis/review/review.ts";
import { wholeNumber } from "../engine/checks.ts";
import { InputError, oneOf, quote } from "../engine/errors.ts";
import { MAX_TABLE_STONES } from "../engine/kernel/memory_map.ts";
import type { Game } from "../engine/notation/game.ts";
import type { ReadOptions } from "../engine/notation/mpgn/interpret.ts";
import { parsePosition, type Position } from "../engine/notation/position.ts";
import { DEFAULT_SEED } from "../engine/random.ts";
import { parseRules, type RulesName } from "../engine/rules/rule_sets.ts";
import { type Effort, EFFORTS } from "../engine/search/judging.ts";
import { parsePlayer } from "../engine/search/players.ts";
import { Archive } from "./archives/archive.ts";
import { Spool } from "./archives/spool.ts";
import { type MatchResult, playMatch } from "./batch/arena/match.ts";
import { DEFAULT_DEPTH, gatherStatistics, readStatistics } from "./batch/book/gather_statistics.ts";
import { CORPUS_DEFAULTS, LONGEST_OPENING, makeCorpus, MANIFEST_NAME, parseManifest } from "./batch/corpus/corpus.ts";
import { defaultThreads, MAX_THREADS } from "./host/open_engine.ts";
import { readBook } from "./host/shipped.ts";
import type { RunSettings } from "./jobs/dispatcher.ts";
import type { Cell } from "./system/files/csv.ts";
import { readBytes, readStored } from "./system/files/stored.ts";
import { readTableFile } from "./system/files/table_file.ts";
import { sha256 } from "./system/hashes.ts";
import { reviewGames as reviewSpool } from "./batch/review/review_run.ts";

/** As the command-line flags of the same names. */
export interface BatchOptions {
  rules?: RulesName;
  table?: number;
  threads?: number;
  out?: string;
  /** Stops the work, and returns what has finished. */
  signal?: AbortSignal;
  /** Gets a line with the count, rate and time left, several times a second. */
  onProgress?: (line: string) => void;
}

const runOptions = ({ out, threads = defaultThreads(), signal, onProgress }: BatchOptions): RunSettings => ({
  out,
  threads: wholeNumber("threads", threads, 1, MAX_THREADS),
  signal,
  onProgress,
});
const rulesOf = (options: { rules?: RulesName }): RulesName => parseRules(options.rules ?? "mangala");
const tableOf = ({ table }: BatchOptions): number | undefined =>
  table === undefined ? undefined : wholeNumber("table", table, 0, MAX_TABLE_STONES);
const seedOf = ({ seed = DEFAULT_SEED }: { seed?: number }): number =>
  wholeNumber("seed", seed, 0, Number.MAX_SAFE_INTEGER);

export interface MatchOptions extends BatchOptions {
  /** The default is 20, or with `sprt` as many as it takes. */
  games?: number;
  seed?: number;
  sprt?: Pick<SprtBounds, "elo0" | "elo1"> & Partial<SprtBounds>;
  /** Called after each pair of games. */
  onPair?: (soFar: { games: number; llr: number | null }) => void;
}

/** Plays a match as `selfplay` does, and rates the first player. */
export async function runMatch(p1: string, p2: string, options: MatchOptions = {}): Promise<MatchResult> {
  const { games, onPair } = options;
  const sprt = options.sprt && { model: "normalized" as const, ...options.sprt };
  const pairs = games === undefined && sprt ? Infinity : Math.ceil(wholeNumber("games", games ?? 20, 1, 1e7) / 2);
  return await playMatch({
    players: [parsePlayer(p1), parsePlayer(p2)],
    pairs,
    sprt,
    rules: rulesOf(options),
    seed: seedOf(options),
    table: tableOf(options),
    onPair,
  }, runOptions(options));
}

/** The games in files and folders, one at a time. Each bad game is reported on stderr, and skipped. */
export async function* readGames(paths: string | string[], options: ReadOptions = {}): AsyncGenerator<Game> {
  for await (const { game } of new Archive([paths].flat(), options)) yield game;
}

/** Reviews games as `review` does, and writes its reports too. */
export async function reviewGames(
  games: Iterable<Game> | AsyncIterable<Game>,
  options: BatchOptions & { effort?: Effort } = {},
): Promise<Review[]> {
  const rules = rulesOf(options), reviews: Review[] = [];
  const { effort = "default" } = options;
  if (!EFFORTS.includes(effort)) throw new InputError(`effort must be ${oneOf(EFFORTS)}, not ${quote(`${effort}`)}`);
  using spool = new Spool();
  for await (const game of games) {
    if (game.start.rules !== rules) {
      throw new InputError(`game ${spool.size + 1} has rules ${game.start.rules}, not ${rules}`);
    }
    spool.add({ game, source: "" });
  }
  await reviewSpool(
    spool,
    { effort, rules, table: tableOf(options) },
    runOptions(options),
    (review) => reviews.push(review),
  );
  return reviews;
}

export interface CorpusOptions extends BatchOptions {
  games: number;
  players?: string[];
  label?: string;
  opening?: number;
  slips?: number;
  seed?: number;
}

/** Makes a Parquet corpus as `corpus` does, and returns its folder. */
export async function runCorpus(options: CorpusOptions): Promise<string> {
  const { players = CORPUS_DEFAULTS.players, slips = CORPUS_DEFAULTS.slips } = options;
  if (players.length === 0) throw new InputError("a corpus needs at least one player");
  if (!(slips >= 0 && slips <= 1)) throw new InputError(`slips must be from 0 to 1, not ${slips}`);
  const settings = {
    ...CORPUS_DEFAULTS,
    games: wholeNumber("games", options.games, 1, 1e8),
    players: players.map(parsePlayer),
    labeller: parsePlayer(options.label ?? CORPUS_DEFAULTS.label),
    opening: wholeNumber("opening", options.opening ?? CORPUS_DEFAULTS.opening, 0, LONGEST_OPENING),
    slips,
    rules: rulesOf(options),
    seed: seedOf(options),
    table: tableOf(options),
  };
  return (await makeCorpus(settings, runOptions(options))).folder;
}

/** One table of a corpus as plain rows, all in memory. Every file is checked against the manifest. */
export async function readCorpus(
  folder: string,
  table: "games" | "positions",
  split?: "train" | "test",
): Promise<Record<string, Cell>[]> {
  const { files, settings, schema } = readStored(join(folder, MANIFEST_NAME), parseManifest);
  const shards = files.filter((file) => file.table === table && (!split || file.split === split)).map((file) => {
    const path = join(folder, file.path);
    if (sha256(readBytes(path)) !== file.sha256) {
      throw new InputError(`${path} does not match its checksum in the manifest`);
    }
    return readTableFile(path, settings.format, schema[table]);
  });
  return (await Promise.all(shards)).flat();
}

/** The book's values beside the statistics of games. */
export interface Openings {
  explore(position?: Position): OpeningView;
  traps(): Trap[];
}

/** The shipped book, with the statistics of an archive, or else the shipped ones of engine games. */
export async function readOpenings(archive?: string | string[], options: ReadOptions = {}): Promise<Openings> {
  const rules = rulesOf(options), book = readBook(rules);
  const statistics = archive === undefined
    ? readStatistics(rules)
    : await gatherStatistics(new Archive([archive].flat(), { ...options, rules }), rules, DEFAULT_DEPTH);
  return {
    explore: (position = "start") =>
      exploreOpening(typeof position === "string" ? parsePosition(position, rules) : position, { book, statistics }),
    traps: () => book && statistics ? findTraps(book, statistics) : [],
  };
}
