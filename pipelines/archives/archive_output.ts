// An archive in the making. Inside an input folder, the file that it replaces is not read as an input, since a second
// run would then double it. So each of that file's games must turn up somewhere else before it may go.
import { gameIdentity } from "../../analysis/game_filter.ts";
import { InputError } from "../../engine/errors.ts";
import type { Game } from "../../engine/notation/game.ts";
import { readMpgn } from "../../engine/notation/mpgn/reader.ts";
import { formatGame } from "../../engine/notation/mpgn/writer.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { plain } from "../../engine/text.ts";
import { Failure } from "../system/failure.ts";
import { AtomicFile } from "../system/files/atomic.ts";
import { guardOutput, type OutputKind, startOf } from "../system/files/output_guard.ts";
import { textPieces } from "../system/files/text.ts";
import { shortHash } from "../system/hashes.ts";
import { plural } from "../system/terminal/format.ts";
import type { Archive } from "./archive.ts";
import type { ArchiveGame } from "./archive_game.ts";

/** It begins with a tag, and has one that chess does not. */
const MPGN: OutputKind = { name: "games in MPGN", start: /^\s*(?=\[)[^]*\[(?:Player[12]|PitNumbers) "/i };

/** The writer makes these from the moves. */
const DERIVED_TAGS = ["PitNumbers", "Rules", "Position", "Result"];

/** A game of the old file. One that cannot be read is under a key that no game has. */
interface OldGame {
  line: number;
  details: string[];
}

const keyOf = (game: Game, last: GameState): string => shortHash(gameIdentity(game, last));

/** All that a game says besides its players, moves and result, as the writer would leave it. */
function detailsOf({ tags, comments, glyphs = {}, variations = {} }: Game): string[] {
  const ownTags = Object.entries(tags).filter(([name]) => !DERIVED_TAGS.includes(name));
  const lines = Object.entries(variations).map(([ply, lines]) => [ply, JSON.stringify(lines)]);
  return [...ownTags, ...Object.entries(comments), ...Object.entries(glyphs), ...lines].map((detail) =>
    plain(detail.join(" "))
  );
}

export class ArchiveOutput implements Disposable {
  #written = 0;

  private constructor(
    private readonly file: AtomicFile,
    /** The games that only the old file is known to hold, by their players and moves. */
    private readonly atRisk: Map<string, OldGame[]>,
  ) {}

  static async open(path: string, inputs: Archive): Promise<ArchiveOutput> {
    guardOutput(path, MPGN, [...inputs.paths, inputs.options.aliases]);
    const atRisk = new Map<string, OldGame[]>();
    if (inputs.surroundsOutput && startOf(path) !== "") {
      for await (const reading of readMpgn(textPieces(path), { ...inputs.options, keepLegal: false })) {
        const { game, line } = reading, key = reading.game ? keyOf(reading.game, reading.last) : "unreadable";
        if (!atRisk.has(key)) atRisk.set(key, []);
        atRisk.get(key)!.push({ line, details: game ? detailsOf(game) : [] });
      }
    }
    return new ArchiveOutput(new AtomicFile(path), atRisk);
  }

  /** Takes every game that was read, whether or not it is `kept`. */
  add({ game, last, file }: ArchiveGame, kept: boolean): void {
    if (kept) {
      this.file.write(formatGame(game));
      this.#written++;
    }
    if (this.atRisk.size === 0 || (!kept && file === "stdin")) return;
    const key = keyOf(game, last), details = detailsOf(game);
    const left = this.atRisk.get(key)?.filter((old) => !old.details.every((detail) => details.includes(detail)));
    if (left?.length) this.atRisk.set(key, left);
    else this.atRisk.delete(key);
  }

  commit(): void {
    const { path } = this.file;
    const lost = [...this.atRisk.values()].flat();
    if (lost.length > 0) {
      throw new InputError(
        `${path} is in an input folder, and replacing it would lose ${plural(lost.length, "game")} or their tags or ` +
          `comments, as at line ${lost[0].line}: write to another name, and this file is read with the rest`,
      );
    }
    if (this.#written === 0 && startOf(path) !== "") throw new Failure(`no game was kept, so ${path} is left as it is`);
    this.file.commit();
  }

  [Symbol.dispose](): void {
    this.file[Symbol.dispose]();
  }
}
