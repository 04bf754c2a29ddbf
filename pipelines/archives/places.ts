import { count } from "../system/terminal/format.ts";
import type { ArchiveGame } from "./archive_game.ts";

const MOST_SHOWN = 10;

/** Where some games are, for a message about them all. */
export class Places {
  readonly #shown: string[] = [];
  size = 0;

  add({ file, line, number }: ArchiveGame): void {
    if (this.size++ < MOST_SHOWN) this.#shown.push(file ? `${file}:${line}` : `game ${number}`);
  }

  toString(): string {
    const more = this.size - this.#shown.length;
    return `${this.#shown.join(", ")}${more > 0 ? ` and ${count(more)} more` : ""}`;
  }
}
