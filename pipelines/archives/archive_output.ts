// An archive in the making. Inside an input folder, the file that it replaces is not read as an input, since a second
// run would then double it. So each of that file's games must turn up somewhere else before it may go.
import { gameIdentity } from "../../analysis/game_filter.ts";
import { InputError } from "../../engine/errors.ts";
import type { Game } from "../../engine/notation/game.ts";
import { readMpgn } from "../../engine/notation/mpgn/reader.ts";
import { formatGame } from "../../engine/notation/mpgn/writer.ts";
import { AtomicFile } from "../files/atomic.ts";
import { sha256 } from "../files/data.ts";
import { guardOutput, type OutputKind, startOf } from "../files/output_guard.ts";
import { textPieces } from "../files/text.ts";
import { plural } from "../terminal/format.ts";
import type { Archive, ArchiveGame } from "./archive.ts";

/** It begins with a tag, and has one that chess does not. */
const MPGN: OutputKind = { name: "games in MPGN", start: /^\s*(?=\[)[^]*\[(?:Player[12]|PitNumbers) "/i };

const keyOf = (game: Game, comments = game.comments): string =>
  sha256(gameIdentity(game) + JSON.stringify(comments)).slice(0, 24);

export class ArchiveOutput implements Disposable {
  private constructor(
    private readonly file: AtomicFile,
    /** The line of each game that only the old file is known to hold, by its players, moves and comments. */
    private readonly atRisk: Map<string, number>,
  ) {}

  static async open(path: string, inputs: Archive): Promise<ArchiveOutput> {
    guardOutput(path, MPGN, inputs.paths);
    const atRisk = new Map<string, number>();
    if (inputs.surroundsOutput && startOf(path) !== "") {
      for await (const { game, line } of readMpgn(textPieces(path), inputs.options)) {
        atRisk.set(game ? keyOf(game) : `unreadable ${line}`, line);
      }
    }
    return new ArchiveOutput(new AtomicFile(path), atRisk);
  }

  /** Takes every game that was read, whether or not it is `kept`. */
  add({ game, file }: ArchiveGame, kept: boolean): void {
    if (kept) this.file.write(formatGame(game));
    if (this.atRisk.size === 0 || (!kept && file === "stdin")) return;
    this.atRisk.delete(keyOf(game));
    this.atRisk.delete(keyOf(game, {}));
  }

  commit(): void {
    const { path } = this.file;
    const [line] = this.atRisk.values();
    if (line !== undefined) {
      throw new InputError(
        `${path} is in an input folder, and replacing it would lose ${plural(this.atRisk.size, "game")} or their ` +
          `comments, the first at line ${line}: write to another name, and this file is read with the rest`,
      );
    }
    this.file.commit();
  }

  [Symbol.dispose](): void {
    this.file[Symbol.dispose]();
  }
}
