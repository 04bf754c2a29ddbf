// The games that a pipeline is given: files, folders and stdin, or games in memory.
// In a file, a bad game is reported and the rest go on.
import type { GameFilter } from "../../analysis/game_filter.ts";
import { ARCHIVE_KINDS, isTableName } from "../../analysis/records/file_names.ts";
import { NO_HEADER, readRecords } from "../../analysis/records/read_records.ts";
import { checkOptions, listOf, type OptionsFor, refuse, SWITCH } from "../../engine/checks.ts";
import { InputError } from "../../engine/errors.ts";
import { checkGame, finalState, type Game } from "../../engine/notation/game.ts";
import { READ_OPTIONS, type TaggedAccount } from "../../engine/notation/mpgn/account.ts";
import { NoGamesError } from "../../engine/notation/mpgn/reader.ts";
import type { Remark } from "../../engine/notation/mpgn/written.ts";
import { PATH, within } from "../system/files/errors.ts";
import { ENCODING, sourceName, textPieces } from "../system/files/text.ts";
import { plural } from "../system/terminal/format.ts";
import { note } from "../system/terminal/output.ts";
import { Progress } from "../system/terminal/progress.ts";
import { type ArchiveFile, type ArchiveFiles, findArchives, rulesBeside } from "./archive_files.ts";
import type { ArchiveGame } from "./archive_game.ts";
import { Selection, SELECTION_OPTIONS } from "./selection.ts";

/** A path, several paths, or games. */
export type GameSource = string | string[] | Iterable<Game> | AsyncIterable<Game>;

export const ARCHIVE_OPTIONS = {
  ...READ_OPTIONS,
  encoding: ENCODING,
  ...SELECTION_OPTIONS,
  /** Counts every record of a game, where only the first would count. */
  keepDuplicates: SWITCH,
};

export type RejectedGame = Omit<ArchiveGame, "game" | "last"> & { cause: string; account?: TaggedAccount };

interface ArchiveSettings extends OptionsFor<typeof ARCHIVE_OPTIONS>, Pick<GameFilter, "result" | "position"> {
  /** Where the caller will write. */
  out?: string;
  /** Whether it is a wrong call to name a player who is in no game. */
  needsPlayer?: boolean;
  showsProgress?: boolean;
  /** Whether the caller only passes games on, and so keeps duplicates unless `unique` is given. */
  isListing?: boolean;
  onRejected?: (rejected: RejectedGame) => void;
  /** Gets each game that is left out only because `player` is not in it. */
  onPeers?: (found: ArchiveGame) => void;
}

/** What became of the input. */
export interface InputCounts {
  games: number;
  rejected: number;
  unreadableFiles: number;
}

function isPaths(source: unknown): boolean {
  const first = Array.isArray(source) ? source[0] : source;
  return typeof first === "string" || first instanceof URL;
}

export class Archive implements AsyncIterable<ArchiveGame> {
  readonly paths: string[] = [];
  readonly counts: InputCounts = { games: 0, rejected: 0, unreadableFiles: 0 };
  readonly #found?: ArchiveFiles;
  #selection?: Promise<Selection>;

  /** A path that does not exist is refused here, before any reading. */
  constructor(private readonly source: GameSource, readonly options: ArchiveSettings) {
    if (options.unique && options.keepDuplicates) throw new InputError("give either --unique or --keep-duplicates");
    if (isPaths(source)) {
      this.paths = listOf(PATH).read("the paths", source);
      this.#found = findArchives(this.paths, options);
    } else if (!(Symbol.iterator in Object(source) || Symbol.asyncIterator in Object(source))) {
      refuse("the games", "a path, or a list of paths or of games", source);
    }
  }

  /** The games that can be read, and that the filters keep. */
  async *[Symbol.asyncIterator](): AsyncGenerator<ArchiveGame> {
    using progress = this.options.showsProgress === false ? undefined : new Progress("Reading", Infinity, "games");
    const selection = await this.#open();
    for await (const read of this.#found ? this.#readFiles(this.#found) : this.#checkGames(this.source as Game[])) {
      progress?.advance(1);
      const found = selection.renamed(read);
      const { onPeers } = this.options;
      if (selection.keeps(found)) yield found;
      else if (onPeers && selection.keepsButForPlayer(found)) onPeers(found);
    }
    const { missingPlayer } = selection;
    if (missingPlayer && this.options.needsPlayer) throw new InputError(missingPlayer);
    if (missingPlayer) note(missingPlayer);
    selection.report();
  }

  async *#checkGames(games: Iterable<Game>): AsyncGenerator<ArchiveGame> {
    for await (const given of games) {
      const number = ++this.counts.games;
      const game = checkGame(`game ${number}`, given);
      const { rules = game.start.rules } = this.options;
      if (game.start.rules !== rules) {
        throw new InputError(`game ${number} has rules ${game.start.rules}, not ${rules}`);
      }
      yield { game, last: within(`game ${number}`, () => finalState(game)), file: "", number, line: 0 };
    }
  }

  async *#readFiles({ files, skipped }: ArchiveFiles): AsyncGenerator<ArchiveGame> {
    if (skipped.length > 0) {
      note(`Skipped ${plural(skipped.length, "file")} not named ${ARCHIVE_KINDS}, such as ${skipped[0]}`);
    }
    for (const file of files) {
      try {
        yield* this.#readFile(file);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const harmless = file.optional && error instanceof NoGamesError;
        const remedy = /\.(xlsx?|ods|numbers)$/i.test(file.path) ? ": save the sheet as CSV" : "";
        if (!harmless) this.counts.unreadableFiles++;
        note(`${sourceName(file.path)}: ${harmless ? "skipped" : "rejected"}: ${error.message}${remedy}`);
      }
    }
  }

  async *#readFile({ path, optional }: ArchiveFile): AsyncGenerator<ArchiveGame> {
    const file = sourceName(path), { encoding, onRejected } = this.options;
    const onRemark = ({ line, cause }: Remark): void => note(`${file}:${line}: ${cause}`);
    function onNoHeader(): void {
      if (!isTableName(path)) return;
      // A folder may hold any other table, whose numbers must not pass for moves.
      if (optional) throw new NoGamesError(NO_HEADER);
      note(`${file}: ${NO_HEADER}, so it is read as a score sheet`);
    }
    const options = { ...this.options, onRemark, onNoHeader, tableRules: rulesBeside(path) };
    for await (const reading of readRecords(textPieces(path, encoding), options)) {
      const { line, number } = reading;
      this.counts[reading.game ? "games" : "rejected"]++;
      if (reading.game) yield { game: reading.game, last: reading.last, file, number, line };
      else {
        note(`${file}:${line}: game ${number} rejected: ${reading.cause}`);
        onRejected?.({ ...reading, file });
      }
    }
  }

  #open(): Promise<Selection> {
    const { keepDuplicates, isListing, unique = !keepDuplicates && !isListing } = this.options;
    return this.#selection ??= Selection.open({ ...this.options, unique });
  }

  /** The name that the aliases give a spelling. */
  async nameFor(spelling: string): Promise<string> {
    return (await this.#open()).aliases?.nameFor(spelling) ?? spelling;
  }
}

/** The games in files and folders, one at a time. Each bad game is reported on stderr, and skipped. */
export async function* readGames(
  paths: string | string[],
  options: OptionsFor<typeof ARCHIVE_OPTIONS> = {},
): AsyncGenerator<Game> {
  const settings = checkOptions("readGames", ARCHIVE_OPTIONS, options);
  if (Array.isArray(paths) && paths.length === 0) refuse("the paths", "one or more", undefined);
  const archive = new Archive(listOf(PATH).read("the paths", paths), {
    ...settings,
    showsProgress: false,
    isListing: true,
  });
  for await (const { game } of archive) yield game;
}
