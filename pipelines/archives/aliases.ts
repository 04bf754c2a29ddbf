// An alias file: on each line, a player's name and then its other spellings, with = between.
import { isSameName, People } from "../../analysis/names.ts";
import { csvRows } from "../../analysis/tables/csv_rows.ts";
import { commonestSeparator } from "../../analysis/tables/read_table.ts";
import type { Row } from "../../analysis/tables/table.ts";
import { InputError } from "../../engine/errors.ts";
import { worded } from "../../engine/messages/coded.ts";
import type { Game } from "../../engine/notation/game.ts";
import { quote } from "../../engine/text.ts";
import { partsOfFile, sourceName, unreadable } from "../system/files/text.ts";

const MOST_LINES = 200_000;
/** A name may hold a comma, so a tie goes to any other. */
const SEPARATORS = ["=", "\t", ";", ","];

const isComment = (line: string): boolean => /^\s*#(?!\d)/.test(line);

async function rowsIn(path: string): Promise<Row[]> {
  let rows: Row[] = [];
  for await (const part of partsOfFile(path)) {
    if (!("head" in part)) throw new InputError("aliases must be text or a workbook");
    const separator = part.sheet
      ? "\t"
      : commonestSeparator(part.head.lines.filter((line) => !isComment(line)), SEPARATORS);
    for await (const batch of csvRows(part.batches, separator)) {
      if ((rows = rows.concat(batch)).length > MOST_LINES) throw new InputError(`it is over ${MOST_LINES} lines`);
    }
  }
  return rows.filter(({ cells }) => !isComment(cells[0] ?? ""));
}

export class Aliases {
  readonly #people = new People();
  /** For each spelling, the name to use and the line that says so. */
  readonly #meanings = new Map<string, { name: string; line: number }>();

  static async read(path: string): Promise<Aliases> {
    const aliases = new Aliases();
    for (const { line, cells, fault } of await rowsIn(path).catch((error) => Promise.reject(unreadable(path, error)))) {
      const place = `${sourceName(path)}:${line}`, names = cells.filter(Boolean);
      if (fault) throw new InputError(`${place}: ${worded(fault)}`);
      if (cells.length === 1 && names.length === 1) {
        throw new InputError(
          `${place}: expected a name and its other spellings, parted as in the other lines: Işık Çelik = Isik Celik`,
        );
      }
      for (const spelling of names) aliases.#add(spelling, names[0], line, place);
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
