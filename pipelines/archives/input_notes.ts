// What the readers have to say, on stderr and in the user's language.
import type { Language } from "../../analysis/review/words.ts";
import type { ColumnChoice } from "../../analysis/tables/columns.ts";
import type { Listeners } from "../../analysis/tables/read_table.ts";
import { InputError } from "../../engine/errors.ts";
import type { Message } from "../../engine/messages/coded.ts";
import { message } from "../../engine/messages/message.ts";
import { note } from "../system/terminal/output.ts";
import { inLanguage } from "./messages.ts";

/** A folder may hold any number of other files. */
const MOST_SKIPS_SHOWN = 10;

export class InputNotes {
  #skipped = 0;
  /** For each `--column`, why it could not be used, or null once some table has had that column. */
  readonly #unused = new Map<ColumnChoice, Message | null>();

  constructor(private readonly settings: { lang?: Language; showsLayouts?: boolean }) {}

  say(said: Message | string): void {
    note(inLanguage(said, this.settings.lang));
  }

  at(place: string, said: Message | string): void {
    this.say(message("at", place, said));
  }

  listenersFor(file: string): Listeners {
    return {
      onRemark: ({ line, cause }) => this.at(`${file}:${line}`, cause),
      onLayout: (layout, isPlain) => (this.settings.showsLayouts || !isPlain) && this.at(file, layout),
      onChoice: (choice, fault) => {
        if (!fault || !this.#unused.has(choice)) this.#unused.set(choice, fault ? message("at", file, fault) : null);
      },
    };
  }

  unread(file: string, cause: Message | string, isFault: boolean): void {
    if (isFault || ++this.#skipped <= MOST_SKIPS_SHOWN) {
      this.at(file, message("at", message(isFault ? "rejected" : "skipped"), cause));
    }
  }

  /** Files may differ in their columns, but a `--column` that fits none of them is a wrong call. */
  finish(backups: string[] = []): void {
    if (this.#skipped > MOST_SKIPS_SHOWN) this.say(message("moreSkipped", this.#skipped - MOST_SKIPS_SHOWN));
    if (backups.length > 0) this.say(message("backupsSkipped", backups.length, backups[0]));
    for (const fault of this.#unused.values()) if (fault) throw new InputError(fault);
  }
}
