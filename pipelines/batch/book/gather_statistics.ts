// The book's values beside the statistics of games.
import {
  exploreOpening,
  findTraps,
  lossByBook,
  type OpeningView,
  type Trap,
} from "../../../analysis/openings/explorer.ts";
import { type OpeningHabit, PlayerOpenings, type ProvenLoss } from "../../../analysis/openings/player_openings.ts";
import { type Chooser, OpeningStatistics } from "../../../analysis/openings/statistics.ts";
import { MOST_PLAYERS } from "../../../analysis/ratings/result_table.ts";
import { checkOptions, type OptionsFor, whole } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { finalState, freshBoardSize, startSizeOf } from "../../../engine/notation/game.ts";
import { lineOf, type Position } from "../../../engine/notation/position.ts";
import { GameState } from "../../../engine/rules/game_state.ts";
import { RULES } from "../../../engine/rules/rule_sets.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import type { Book } from "../../../engine/search/book.ts";
import { Archive, ARCHIVE_OPTIONS, type GameSource, type InputCounts } from "../../archives/archive.ts";
import type { ArchiveGame } from "../../archives/selection.ts";
import { readBook } from "../../host/engine_files.ts";
import { writeWithBackup } from "../../system/backups.ts";
import { PATH } from "../../system/errors.ts";
import { guardOutput, isSameFile } from "../../system/files/output_guard.ts";
import { count, plural } from "../../system/terminal/format.ts";
import { note } from "../../system/terminal/output.ts";
import { MOVE_TABLE, readStatistics, STATISTICS_FILE, writeMoveTable } from "./statistics_files.ts";

export interface Openings {
  /** Where its lines begin. */
  start: GameState;
  explore(position?: Position): OpeningView;
  /** Every position of the statistics, the most reached first, each with a line of moves to it. */
  positions(): Iterable<OpeningView & { line: number[] }>;
  /** It is empty without a book and statistics. */
  traps(): Trap[];
  hasBook: boolean;
  /** Whose choices alone the statistics count, if they are one player's. */
  chooser?: Chooser;
  /** How many sowings of each game the statistics count, and the fewest games that a position needed to be kept. */
  depth?: number;
  minGames?: number;
}

function openingsOf(start: GameState, book?: Book, statistics?: OpeningStatistics): Openings {
  function explore(position: Position = start): OpeningView {
    const line = lineOf(position, start.rules, startSizeOf(start));
    const sowings = `${line.start}` === `${start}` ? line.moves.length : undefined;
    return exploreOpening(finalState(line), { book, statistics }, sowings);
  }
  return {
    start,
    explore,
    positions: () => (statistics?.lines() ?? []).values().map((line) => ({ line, ...explore(start.after(...line)) })),
    traps: () => book && statistics ? findTraps(book, statistics) : [],
    hasBook: book !== undefined,
    chooser: statistics?.chooser,
    depth: statistics?.depth,
    minGames: statistics?.minGames,
  };
}

const SOURCE_OPTIONS = { ...ARCHIVE_OPTIONS, book: PATH };

export const STATISTICS_OPTIONS = {
  ...SOURCE_OPTIONS,
  /** How many sowings of each game count. */
  depth: whole(1, 60).or(10),
  /** With `player`: only the games in which they moved first (1) or second (2), and only their own choices. */
  side: whole(1, 2),
  /** Leaves out positions that fewer games reached. */
  minGames: whole(1, 1e9).or(1),
  /** Saves the statistics in this file, for the `stats` option of `readOpenings`. */
  out: PATH,
  /** Writes a row for each move to this file. */
  csv: PATH,
};

export type StatisticsOptions = OptionsFor<typeof STATISTICS_OPTIONS>;

interface GatheredOpenings extends Openings {
  games: number;
  input: InputCounts;
  /** @internal With `side`, how the player opens. */
  habits?: OpeningHabit[];
}

/** As `book stats` does. `games` leaves out those that have no moves or begin anywhere but the start. */
export async function gatherStatistics(
  source: GameSource,
  options: StatisticsOptions = {},
): Promise<GatheredOpenings> {
  const settings = checkOptions("gatherStatistics", STATISTICS_OPTIONS, options);
  const { rules = "mangala", stones, depth, minGames, out, csv, player, side } = settings;
  if (side && player === undefined) throw new InputError("--side needs --player, to say whose side it is");
  // An opponent's rating needs their games with other people too.
  const onPeers = ({ game, last }: ArchiveGame): void => statistics.addToRatings(game, last);
  const archive = new Archive(source, { ...settings, needsPlayer: side !== undefined, onPeers });
  const book = readBook(rules, settings.book);
  const inputs = [...archive.paths, settings.book, settings.aliases];
  if (out && csv && isSameFile(out, csv)) throw new InputError(`--out and --csv would both write to ${out}`);
  if (out) guardOutput(out, STATISTICS_FILE, inputs);
  if (csv) guardOutput(csv, MOVE_TABLE, inputs);

  const chooser = side ? { player: await archive.nameFor(player!), side: side as Side } : undefined;
  const own = chooser && new PlayerOpenings(chooser);
  const statistics = new OpeningStatistics(rules, depth, stones, chooser);
  const { start } = statistics;
  const sizes = new Set<number | undefined>();
  for await (const { game, last } of archive) {
    statistics.add(game, last);
    const lossAt: ProvenLoss = (ply, state) => book && lossByBook(book, state, game.moves[ply]);
    if (freshBoardSize(game.start) === statistics.stones) own?.add(game, lossAt);
    sizes.add(freshBoardSize(game.start));
  }
  for (const size of sizes.difference(new Set([undefined, statistics.stones]))) {
    note(`Games that start with ${plural(size!, "stone")} a pit are left out. For those, use --stones ${size}.`);
  }
  if (statistics.hasTooManyToRate) {
    note(`There are no expected scores, since at most ${count(MOST_PLAYERS)} players can be rated.`);
  }
  const { games } = statistics.reached(start);
  const openings = openingsOf(start, book, statistics.prune(minGames));
  if (archive.counts.games > 0) {
    if (out) writeWithBackup(out, `${statistics}`);
    if (csv) writeMoveTable(csv, rules, openings.positions());
  } else if (out ?? csv) note("No game could be read, so nothing was written.");
  return { ...openings, games, input: archive.counts, habits: own?.habits() };
}

export const OPENINGS_OPTIONS = { ...SOURCE_OPTIONS, rules: RULES.or("mangala"), stats: PATH };

/** The book, with the statistics of an archive, or those in the file `stats`, or the shipped ones of engine games. */
export async function readOpenings(
  archive?: GameSource,
  options: OptionsFor<typeof OPENINGS_OPTIONS> = {},
): Promise<Openings> {
  const { stats, ...settings } = checkOptions("readOpenings", OPENINGS_OPTIONS, options);
  const { rules, stones } = settings;
  if (archive !== undefined && stats !== undefined) throw new InputError("give either an archive or stats, not both");
  if (archive !== undefined) return await gatherStatistics(archive, settings);
  const book = readBook(rules, settings.book);
  const statistics = readStatistics(rules, stones, stats);
  return openingsOf(statistics?.start ?? GameState.start(rules, stones), book, statistics);
}
