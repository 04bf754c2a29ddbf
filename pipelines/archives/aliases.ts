// An alias file: on each line, a player's name and then its other spellings, with = between.
import { isSameName, People } from "../../analysis/names.ts";
import { csvRows } from "../../analysis/tables/csv_rows.ts";
import { commonestSeparator } from "../../analysis/tables/read_table.ts";
import type { Row } from "../../analysis/tables/table.ts";
import { InputError, withPlace } from "../../engine/errors.ts";
import type { Game } from "../../engine/notation/game.ts";
import { partsOfFile, sourceName, unreadable } from "../system/files/text.ts";
import { commandMessage } from "./messages.ts";

const MOST_LINES = 200_000;
/** A name may hold a comma, so a tie goes to any other. */
const SEPARATORS = ["=", "\t", ";", ","];

const isComment = (line: string): boolean => /^\s*#(?!\d)/.test(line);

async function rowsIn(path: string): Promise<Row[]> {
  let rows: Row[] = [];
  for await (const part of partsOfFile(path)) {
    if (!("head" in part)) throw new InputError(commandMessage("aliasesNotText"));
    const separator = part.sheet
      ? "\t"
      : commonestSeparator(part.head.lines.filter((line) => !isComment(line)), SEPARATORS);
    for await (const batch of csvRows(part.batches, separator)) {
      rows = rows.concat(batch);
      if (rows.length > MOST_LINES) throw new InputError(commandMessage("tooManyLines", MOST_LINES));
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
    for (const row of await rowsIn(path).catch((error) => Promise.reject(unreadable(path, error)))) {
      withPlace(`${sourceName(path)}:${row.line}`, () => aliases.#add(row));
    }
    return aliases;
  }

  #add({ line, cells, fault }: Row): void {
    const names = cells.filter(Boolean);
    if (fault) throw new InputError(fault);
    if (cells.length === 1 && names.length === 1) throw new InputError(commandMessage("loneAlias"));
    for (const spelling of names) {
      const name = this.nameFor(names[0]),
        known = this.#meanings.getOrInsert(this.#people.meet(spelling), { name, line });
      if (known.name !== name) throw new InputError(commandMessage("aliasTaken", spelling, known.name, known.line));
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
