// Reads the games in files, folders and stdin. A bad game or file is reported, and the rest go on.
import { InputError } from "../../engine/errors.ts";
import type { Game } from "../../engine/notation/game.ts";
import type { ReadOptions } from "../../engine/notation/mpgn/interpret.ts";
import { readMpgn } from "../../engine/notation/mpgn/reader.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { sourceName, textPieces } from "../system/files/text.ts";
import { count, plural } from "../system/terminal/format.ts";
import { note } from "../system/terminal/output.ts";
import { type ArchiveFiles, findArchives } from "./archive_files.ts";

export interface ArchiveGame {
  game: Game;
  last: GameState;
  file: string;
  /** Within its file, from 1. */
  number: number;
  line: number;
}

export class Archive implements AsyncIterable<ArchiveGame> {
  readonly #found: ArchiveFiles;
  #good = 0;
  #rejected = 0;
  #badFiles = 0;

  /** A path that does not exist is refused here, before any reading. `out` is where the caller will write. */
  constructor(readonly paths: string[], readonly options: ReadOptions & { out?: string } = {}) {
    this.#found = findArchives(paths, options.out);
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<ArchiveGame> {
    const { files, skipped } = this.#found;
    if (skipped.length > 0) {
      note(`Skipped ${plural(skipped.length, "file")} not named .mpgn, .pgn, .txt or .gz, such as ${skipped[0]}`);
    }
    for (const { path, optional } of files) {
      const file = sourceName(path);
      try {
        for await (const reading of readMpgn(textPieces(path), this.options)) {
          const { line, number } = reading;
          if (reading.game) {
            this.#good++;
            yield { game: reading.game, last: reading.last, file, number, line };
          } else {
            this.#rejected++;
            note(`${file}:${line}: game ${number} rejected: ${reading.cause}`);
          }
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const harmless = optional && /no MPGN|empty/.test(error.message);
        this.#badFiles += Number(!harmless);
        note(`${file}: ${harmless ? "skipped" : "rejected"}: ${error.message}`);
      }
    }
  }

  /** Whether `out` exists in one of the folders, and so is left unread. */
  get surroundsOutput(): boolean {
    return this.#found.surroundsOutput;
  }

  /** Whether any game so far could be read. If none could, a command writes nothing. */
  get hasGames(): boolean {
    return this.#good > 0;
  }

  /** Whether every game and file so far could be read. */
  get clean(): boolean {
    return this.#rejected + this.#badFiles === 0;
  }

  /** The counts in words. `kept` is fewer than the good games if the caller left some out. */
  summary(kept: number = this.#good): string {
    return [
      `${plural(this.#good + this.#rejected, "game")} read`,
      `${count(kept)} kept`,
      `${count(this.#rejected)} rejected`,
      kept < this.#good && `${count(this.#good - kept)} left out`,
      this.#badFiles > 0 && `${plural(this.#badFiles, "file")} unreadable`,
    ].filter(Boolean).join(", ");
  }
}
