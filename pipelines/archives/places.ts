import type { Message } from "../../engine/messages/coded.ts";
import { message } from "../../engine/messages/message.ts";
import type { ArchiveGame } from "./archive_game.ts";

const MOST_SHOWN = 10;

/** Where some games are, for a message about them all. */
export class Places {
  readonly #shown: string[] = [];
  size = 0;

  add({ file, line, number }: ArchiveGame): void {
    if (this.size++ < MOST_SHOWN) this.#shown.push(file ? `${file}:${line}` : `game ${number}`);
  }

  get list(): Message | string {
    const more = this.size - this.#shown.length, shown = this.#shown.join(", ");
    return more > 0 ? message("andMore", shown, more) : shown;
  }
}
