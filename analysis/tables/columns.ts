// What each of a table's columns is for: as the user said with `--column`, or else as its name says.
import { InputError } from "../../engine/errors.ts";
import type { Message } from "../../engine/messages/coded.ts";
import { message } from "../../engine/messages/message.ts";
import { headingKey } from "../../engine/notation/mpgn/tags.ts";
import type { Row } from "./table.ts";

/** What one kind of table calls its columns. */
export interface Vocabulary {
  /** Those that `--column` may name. */
  roles: readonly string[];
  roleOf(name: string): string | undefined;
  /** Whether a row whose cells have these roles heads such a table. */
  isHeader(roles: (string | undefined)[], names: string[]): boolean;
  /** Whether a row of these cells, further down, surely heads some table, though perhaps of another kind. */
  endsTable?(cells: string[]): boolean;
}

/** A column by its name, or by its number from 1. An empty one says that no column has the role. */
export interface ColumnChoice {
  role: string;
  column: string;
}

export const isByName = ({ column }: ColumnChoice): boolean => !/^\d+$/.test(column);

export function placeOf(choice: ColumnChoice, names: string[]): number {
  const { column } = choice, exact = names.indexOf(column);
  if (!isByName(choice)) return Number(column) <= names.length ? Number(column) - 1 : -1;
  return exact >= 0 ? exact : names.findIndex((name) => headingKey(name) === headingKey(column));
}

/** A chosen column takes its role from any that is only named for it. */
export function rolesOf(names: string[], vocabulary: Vocabulary, choices: ColumnChoice[]): (string | undefined)[] {
  // pandas calls a second column of one name `NAME.1`.
  const given = new Set(names), asTyped = (name: string): string => name.replace(/\.\d$/, "");
  const roles = names.map((name) => vocabulary.roleOf(given.has(asTyped(name)) ? asTyped(name) : name));
  const usable = choices.filter((choice) => choice.column === "" || placeOf(choice, names) >= 0);
  const chosen = roles.map((role) => usable.some((choice) => choice.role === role) ? undefined : role);
  for (const choice of usable.filter(({ column }) => column !== "")) chosen[placeOf(choice, names)] = choice.role;
  return chosen;
}

/** The share of a column's cells that settles what it holds. The rest may be slips. */
const MOST = 0.8;

export const mostly = <T>(items: T[], holds: (item: T) => unknown): boolean =>
  items.length > 0 && items.filter(holds).length >= MOST * items.length;

/** pandas writes 4 as 4.0 in a column that has a blank, and a list of moves as [4, 11]. */
export function cellAt({ cells }: Row, at?: number): string {
  const cell = cells[at!] ?? "";
  return /^\[?[\d\s,.]*\]?$/.test(cell) ? cell.replace(/[[\]]|\.0(?![\d.])/g, "").trim() : cell;
}

export const textIn = (row: Row, span: number[]): string => span.map((at) => cellAt(row, at)).filter(Boolean).join(" ");

export class Columns {
  readonly roles: (string | undefined)[];

  /** `sample` has the first rows under the header, whose `line` is 0 if it is not in the file. */
  constructor(
    readonly names: string[],
    readonly line: number,
    readonly sample: Row[],
    vocabulary: Vocabulary,
    private readonly choices: ColumnChoice[],
  ) {
    this.roles = rolesOf(names, vocabulary, choices);
  }

  /** Whether the user has said which column has this role, or that none has. */
  isChosen(role: string): boolean {
    return this.choices.some((choice) => choice.role === role && (!choice.column || placeOf(choice, this.names) >= 0));
  }

  all(...roles: (string | undefined)[]): number[] {
    return [...this.roles.keys()].filter((at) => roles.includes(this.roles[at]));
  }

  has(...roles: string[]): boolean {
    return this.all(...roles).length > 0;
  }

  /** Refuses a table in which two columns have the role. */
  one(role: string): number | undefined {
    const [first, second] = this.all(role);
    if (second === undefined) return first;
    const remedy = message("chooseColumn", role, first + 1);
    throw new InputError(message("twoColumns", this.label(first), this.label(second), role, remedy));
  }

  /** Gives a role that no column is named for to the one whose cells fit it, if that has no role or a `vague` one. */
  findByCells(role: string, fits: (cell: string) => boolean, vague?: string): boolean {
    if (this.isChosen(role)) return false;
    for (const at of this.all(undefined, vague)) if (mostly(this.filled(at), fits)) this.roles[at] = role;
    return this.one(role) !== undefined;
  }

  /** A column, with the unnamed ones after it that hold the rest of its cell. Those take its role. */
  span(first: number, isPiece: (cell: string) => boolean): number[] {
    const { names, roles } = this,
      span = [first],
      holdsPieces = (at: number): boolean => this.filled(at).every(isPiece);
    if (names[first + 1] !== "" || !holdsPieces(first)) return span;
    for (let at = first + 1; names[at] === "" && !roles[at] && holdsPieces(at); at++) {
      span.push(at);
      roles[at] = roles[first];
    }
    return span;
  }

  /** The column's cells in the sample, without the blank ones. */
  filled(at: number): string[] {
    return this.sample.map((row) => cellAt(row, at)).filter((cell) => !/^[?*–-]?$/.test(cell));
  }

  label(at: number): Message {
    return message("column", at + 1, this.names[at] ?? "");
  }

  /** The same without its number, if its name is enough. */
  shortLabel(at: number): Message {
    const name = this.names[at];
    return name && this.names.indexOf(name) === this.names.lastIndexOf(name) ? message("name", name) : this.label(at);
  }

  /** Each role with its columns. */
  describe(): Message {
    const groups = Map.groupBy([...this.roles.keys()].filter((at) => this.roles[at]), (at) => this.roles[at]!);
    const named = [...groups].map(([role, places]) =>
      message(
        "role",
        role,
        places.length === 1 ? this.shortLabel(places[0]) : message("columns", places.map((at) => at + 1)),
      )
    );
    return message("list", ...named);
  }
}
