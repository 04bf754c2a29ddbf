// An archive in the making. The file that it replaces is kept, unless every game of it is in the new one, to the letter.
import type { Game } from "../../engine/notation/game.ts";
import { formatGame } from "../../engine/notation/mpgn/writer.ts";
import { commitWithBackup } from "../system/backups.ts";
import { Failure } from "../system/failure.ts";
import { AtomicFile } from "../system/files/atomic.ts";
import { completeLines, readAt } from "../system/files/lines.ts";
import { guardOutput, type OutputKind, startOf } from "../system/files/output_guard.ts";
import { shortHash } from "../system/hashes.ts";
import { plural } from "../system/terminal/format.ts";
import type { Archive } from "./archive.ts";

/** It begins with a tag, and has one that chess does not. */
const MPGN: OutputKind = { name: "games in MPGN", start: /^\s*(?=\[)[^]*\[(?:Player[12]|PitNumbers) "/i };

/** A hash of each game's text, with any notes that stand between it and the next game. */
function* gameHashesIn(path: string): Generator<string, void> {
  using file = Deno.openSync(path);
  let game = "", previous = "", read = 0;
  for (const { text, end } of completeLines(file)) {
    if (game !== "" && previous === "" && text.startsWith("[")) {
      yield shortHash(game.trim());
      game = "";
    }
    previous = text.trimEnd();
    game += `${previous}\n`;
    read = end;
  }
  const unendedLine = readAt(file, read, file.statSync().size - read);
  yield shortHash((game + unendedLine).trim());
}

function gamesLost(earlier: string, draft: string): string | undefined {
  const kept = new Set(gameHashesIn(draft));
  const lost = [...gameHashesIn(earlier).filter((hash) => !kept.has(hash))].length;
  return lost > 0 ? `the new one lacks or changes ${plural(lost, "game")} of it` : undefined;
}

export class ArchiveOutput implements Disposable {
  readonly #file: AtomicFile;
  #isEmpty = true;

  constructor(path: string, inputs: Archive) {
    guardOutput(path, MPGN, [...inputs.paths, inputs.options.aliases]);
    this.#file = new AtomicFile(path);
  }

  add(game: Game): void {
    this.#file.write(formatGame(game));
    this.#isEmpty = false;
  }

  commit(): void {
    const { path } = this.#file;
    if (this.#isEmpty && startOf(path) !== "") throw new Failure(`no game was kept, so ${path} is left as it is`);
    commitWithBackup(this.#file, gamesLost);
  }

  [Symbol.dispose](): void {
    this.#file[Symbol.dispose]();
  }
}
