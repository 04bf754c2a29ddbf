// The games that a pipeline is given: files, folders and stdin, or games in memory.
// In a file, a bad game is reported and the rest go on.
import { checkOptions, listOf, type OptionsFor, refuse } from "../../engine/checks.ts";
import { InputError } from "../../engine/errors.ts";
import { checkGame, finalState, type Game } from "../../engine/notation/game.ts";
import { READ_OPTIONS } from "../../engine/notation/mpgn/account.ts";
import { NoGamesError, readMpgn } from "../../engine/notation/mpgn/reader.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { PATH, within } from "../system/files/errors.ts";
import { ENCODING, sourceName, textPieces } from "../system/files/text.ts";
import { plural } from "../system/terminal/format.ts";
import { note } from "../system/terminal/output.ts";
import { Progress } from "../system/terminal/progress.ts";
import { type ArchiveFiles, findArchives } from "./archive_files.ts";

/** A path, several paths, or games. */
export type GameSource = string | string[] | Iterable<Game> | AsyncIterable<Game>;

export const ARCHIVE_OPTIONS = { ...READ_OPTIONS, encoding: ENCODING };

export interface ArchiveGame {
  game: Game;
  last: GameState;
  /** It is empty for a game in memory. */
  file: string;
  /** Within its file, from 1. */
  number: number;
  line: number;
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

  /** A path that does not exist is refused here, before any reading. `out` is where the caller will write. */
  constructor(
    private readonly source: GameSource,
    readonly options: OptionsFor<typeof ARCHIVE_OPTIONS> & { out?: string },
  ) {
    if (isPaths(source)) {
      this.paths = listOf(PATH).read("the paths", source);
      this.#found = findArchives(this.paths, options.out);
    } else if (!(Symbol.iterator in Object(source) || Symbol.asyncIterator in Object(source))) {
      refuse("the games", "a path, or a list of paths or of games", source);
    }
  }

  [Symbol.asyncIterator](): AsyncGenerator<ArchiveGame> {
    return this.#found ? this.#readFiles(this.#found) : this.#checkGames(this.source as Iterable<Game>);
  }

  /** The same games, with a count of them on the terminal. */
  async *withProgress(): AsyncGenerator<ArchiveGame> {
    using progress = new Progress("Reading", Infinity, "games");
    for await (const found of this) {
      progress.advance(1);
      yield found;
    }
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
      note(`Skipped ${plural(skipped.length, "file")} not named .mpgn, .pgn, .txt or .gz, such as ${skipped[0]}`);
    }
    for (const { path, optional } of files) {
      const file = sourceName(path);
      try {
        for await (const reading of readMpgn(textPieces(path, this.options.encoding), this.options)) {
          const { line, number } = reading;
          this.counts[reading.game ? "games" : "rejected"]++;
          if (reading.game) yield { game: reading.game, last: reading.last, file, number, line };
          else note(`${file}:${line}: game ${number} rejected: ${reading.cause}`);
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const harmless = optional && error instanceof NoGamesError;
        if (!harmless) this.counts.unreadableFiles++;
        note(`${file}: ${harmless ? "skipped" : "rejected"}: ${error.message}`);
      }
    }
  }

  /** Whether `out` exists in one of the folders, and so is left unread. */
  get surroundsOutput(): boolean {
    return this.#found?.surroundsOutput ?? false;
  }
}

/** The games in files and folders, one at a time. Each bad game is reported on stderr, and skipped. */
export async function* readGames(
  paths: string | string[],
  options: OptionsFor<typeof ARCHIVE_OPTIONS> = {},
): AsyncGenerator<Game> {
  const settings = checkOptions("readGames", ARCHIVE_OPTIONS, options);
  if (Array.isArray(paths) && paths.length === 0) refuse("the paths", "one or more", undefined);
  for await (const { game } of new Archive(listOf(PATH).read("the paths", paths), settings)) yield game;
}
