// An alias file: on each line, a player's name and then its other spellings, with = between.
import { isSameName, People } from "../../analysis/names.ts";
import { InputError, quote } from "../../engine/errors.ts";
import type { Game } from "../../engine/notation/game.ts";
import { readText, sourceName } from "../system/files/text.ts";

const MOST_CHARACTERS = 10e6;
/** A name may hold a comma, so that counts only in a line with none of the others. */
const SEPARATORS = ["=", "\t", ";", ","];

export class Aliases {
  readonly #people = new People();
  /** For each spelling, the name to use and the line that says so. */
  readonly #meanings = new Map<string, { name: string; line: number }>();

  static async read(path: string): Promise<Aliases> {
    const { TableRows, UNMATCHED_QUOTE } = await import("../../analysis/records/table_rows.ts");
    const aliases = new Aliases();
    for (const [index, text] of (await readText(path, MOST_CHARACTERS)).split("\n").entries()) {
      const place = `${sourceName(path)}:${index + 1}`;
      if (/^\s*#/.test(text)) continue;
      const [{ cells }] = new TableRows(SEPARATORS.find((mark) => text.includes(mark)) ?? "=").feed(
        [text.trim()],
        true,
      );
      if (!cells) throw new InputError(`${place}: ${UNMATCHED_QUOTE}`);
      const names = cells.filter(Boolean);
      if (cells.length === 1 && names.length === 1) {
        throw new InputError(`${place}: expected a name and its other spellings, as in Işık Çelik = Isik Celik`);
      }
      for (const spelling of names) aliases.#add(spelling, names[0], index + 1, place);
    }
    return aliases;
  }

  #add(spelling: string, first: string, line: number, place: string): void {
    const name = this.nameFor(first), key = this.#people.meet(spelling), known = this.#meanings.get(key);
    if (!known) this.#meanings.set(key, { name, line });
    else if (known.name !== name) {
      throw new InputError(`${place}: ${quote(spelling)} is already ${quote(known.name)}, on line ${known.line}`);
    }
  }

  nameFor(spelling: string): string {
    return this.#meanings.get(this.#people.find(spelling) ?? spelling)?.name ?? spelling;
  }

  /** A `Termination` that begins with a player's name must go on naming them. */
  rename(game: Game): Game {
    const tags = { ...game.tags };
    for (const seat of ["Player1", "Player2"].filter((seat) => tags[seat])) {
      const spelling = tags[seat], name = tags[seat] = this.nameFor(spelling);
      const words = game.tags.Termination?.trim().split(/\s+/) ?? [], { length } = spelling.trim().split(/\s+/);
      if (name !== spelling && !/^P[12]$/.test(spelling) && isSameName(words.slice(0, length).join(" "), spelling)) {
        tags.Termination = [name, ...words.slice(length)].join(" ");
      }
    }
    return { ...game, tags };
  }
}
