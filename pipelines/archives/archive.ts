// The games that a pipeline is given: files, folders and stdin, or games in memory.
// In a file, a bad game is reported and the rest go on.
import type { GameFilter } from "../../analysis/game_filter.ts";
import { GAME_VOCABULARY } from "../../analysis/records/game_columns.ts";
import { readFile } from "../../analysis/records/read_file.ts";
import { LANGUAGE } from "../../analysis/review/words.ts";
import { checkOptions, listOf, type OptionsFor, refuse, SWITCH } from "../../engine/checks.ts";
import { InputError } from "../../engine/errors.ts";
import type { Message } from "../../engine/messages/coded.ts";
import { message } from "../../engine/messages/message.ts";
import { checkGame, finalState, type Game } from "../../engine/notation/game.ts";
import { READ_OPTIONS, type TaggedAccount } from "../../engine/notation/mpgn/account.ts";
import { PATH, within } from "../system/errors.ts";
import { ENCODING, partsOfFile, sourceName } from "../system/files/text.ts";
import { Progress } from "../system/terminal/progress.ts";
import { type ArchiveFiles, findArchives, rulesBeside, runTagger } from "./archive_files.ts";
import { choicesFor, COLUMN } from "./column_option.ts";
import { InputNotes } from "./input_notes.ts";
import { inLanguage } from "./messages.ts";
import { type ArchiveGame, Selection, SELECTION_OPTIONS } from "./selection.ts";

/** A path, several paths, or games. */
export type GameSource = string | string[] | Iterable<Game> | AsyncIterable<Game>;

export const ARCHIVE_OPTIONS = {
  ...READ_OPTIONS,
  encoding: ENCODING,
  column: COLUMN,
  /** Of the messages about the input. */
  lang: LANGUAGE,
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
  /** Says how every file is read, and not only those whose columns took more than their names to tell. */
  showsLayouts?: boolean;
  /** Whether the caller only passes games on, and so takes any rules, and duplicates unless `unique` is given. */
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
  readonly #notes: InputNotes;
  #selection?: Promise<Selection>;

  /** A path that does not exist is refused here, before any reading. */
  constructor(private readonly source: GameSource, readonly options: ArchiveSettings) {
    if (options.unique && options.keepDuplicates) throw new InputError("give either --unique or --keep-duplicates");
    this.#notes = new InputNotes(options);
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
    const { missingPlayer } = selection, notes = this.#notes;
    if (missingPlayer && this.options.needsPlayer) throw new InputError(missingPlayer);
    for (const said of [...missingPlayer ? [missingPlayer] : [], ...selection.report()]) notes.say(said);
  }

  async *#checkGames(games: Iterable<Game>): AsyncGenerator<ArchiveGame> {
    for await (const given of games) {
      const number = ++this.counts.games;
      const game = checkGame(`game ${number}`, given);
      const { isListing, rules = isListing ? game.start.rules : "mangala" } = this.options;
      if (game.start.rules !== rules) {
        throw new InputError(`game ${number} has rules ${game.start.rules}, not ${rules}`);
      }
      yield { game, last: within(`game ${number}`, () => finalState(game)), file: "", number, line: 0 };
    }
  }

  async *#readFiles({ files, backups }: ArchiveFiles): AsyncGenerator<ArchiveGame> {
    const { counts, options } = this, { encoding, isListing, onRejected } = options, notes = this.#notes;
    const reading = { ...options, needsOneRuleSet: !isListing, columns: choicesFor(GAME_VOCABULARY, options.column) };
    function onUnread(file: string, cause: Message | string, isFault: boolean): void {
      if (isFault) counts.unreadableFiles++;
      notes.unread(file, cause, isFault);
    }
    for (const { path, found } of files) {
      const optionsFor = (file: string) => ({ ...reading, ...notes.listenersFor(file), tableRules: rulesBeside(path) });
      const source = { name: sourceName(path), parts: partsOfFile(path, { encoding }), found };
      const withRunTags = runTagger(path);
      for await (const read of readFile(source, { optionsFor, onUnread })) {
        const { file, line, number } = read;
        counts[read.game ? "games" : "rejected"]++;
        if (read.game) yield { game: withRunTags(read.game), last: read.last, file, number, line };
        else {
          notes.at(`${file}:${line}`, message("at", message("rejected", number), read.cause));
          onRejected?.({ ...read, cause: inLanguage(read.cause, options.lang) });
        }
      }
    }
    notes.finish(backups);
    if (counts.games + counts.rejected + counts.unreadableFiles === 0) {
      throw new InputError(message("at", this.paths.join(", "), message("noGamesInFolder")));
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
