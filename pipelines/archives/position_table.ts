// What the columns of a table of positions hold, decided once from their names and all the first rows.
import { cellAt, type Columns, mostly, textIn, type Vocabulary } from "../../analysis/tables/columns.ts";
import { distinctNames, type Row } from "../../analysis/tables/table.ts";
import { InputError } from "../../engine/errors.ts";
import type { Message } from "../../engine/messages/coded.ts";
import { message } from "../../engine/messages/message.ts";
import { finalState } from "../../engine/notation/game.ts";
import { headingKey, meaningOf } from "../../engine/notation/mpgn/tags.ts";
import { isRules } from "../../engine/rules/rule_sets.ts";
import { commandMessage } from "./messages.ts";
import {
  type Field,
  legalCount,
  lineOfEntry,
  type ListSettings,
  type OwnRow,
  type PositionEntry,
  type Unused,
} from "./position_entry.ts";

/** Each role's names. Of several columns that could be the position, the one that is first here is. */
const NAMES: [string, RegExp][] = [
  ["Position", /^(position|pozisyon|konum)(s|lar)?$/],
  ["Position", /^(fen|board|tahta|durum)$/],
  ["Moves", /^(moves|hamleler)$/],
  ["Moves", /^(opening|line|acilis|varyant)(s|lar)?$/],
  ["Start", /^(start(ing)?|initial|baslangic)(pos|position|fen|konumu)?$/],
  ["Move", /^(move|hamle)$/],
  ["Board", /^(pit\d\d?|treasury[12]|side)$/],
];
const BOARD = ["pit0 pit1 pit2 pit3 pit4 pit5", "treasury1", "pit7 pit8 pit9 pit10 pit11 pit12", "treasury2", "side"]
  .map((part) => part.split(" "));
const POSITION_TEXT = /^(\d+,){5}\d+\/\d+\/(\d+,){5}\d+\/\d+\/\d$/;
/** Those between the counts of a position's text. */
const COMMAS = 10;
/** So many rows are played, to see whether a column that we do not know is their start. */
const START_ROWS = 100;

const rankOf = (name: string): number => NAMES.findIndex(([, pattern]) => pattern.test(headingKey(name)));

/** A table with a corpus's columns for the board needs none for the position. */
function boardIn(names: string[]): number[][] | undefined {
  const keys = names.map((name) => name.toLowerCase()),
    places = BOARD.map((part) => part.map((name) => keys.indexOf(name)));
  return places.flat().includes(-1) ? undefined : places;
}

export const namesOnlyBoard = (names: string[]): boolean => Boolean(boardIn(names)) && !names.includes("position");

export const POSITION_VOCABULARY: Vocabulary = {
  roles: ["Position", "Start", "Moves", "Rules", "Move"],
  roleOf: (name) => NAMES[rankOf(name)]?.[0] ?? (meaningOf(name) === "Rules" ? "Rules" : undefined),

  isHeader(roles: (string | undefined)[], names: string[]): boolean {
    const isComment = /^#\s*\p{L}+ /u.test(names[0]), isSentence = names.some((name) => /^\p{L}+ \d+\W*$/u.test(name));
    const hasPositions = roles.some((role) => role === "Position" || role === "Moves" || role === "Start");
    return Boolean(boardIn(names)) || (hasPositions && !isComment && !(isSentence && names.length === 2));
  },
};

/** People leave out the quotes round a position, whose commas then part it into cells. */
function joinUnquoted({ cells }: Row, width: number): void {
  for (let at = 0; cells.length >= width + COMMAS && at + COMMAS < cells.length; at++) {
    const unquoted = cells.slice(at, at + COMMAS + 1).join();
    if (POSITION_TEXT.test(unquoted)) cells.splice(at, COMMAS + 1, unquoted);
  }
}

/** The column of the positions, or of the moves that lead to them. One called Board may only number the rows. */
function columnOfPositions(columns: Columns): number | undefined {
  const { names, roles } = columns, named = columns.all("Position", "Moves");
  const chosen = ["Position", "Moves"].filter((role) => columns.isChosen(role)).map((role) => columns.one(role));
  if (chosen.some((at) => at !== undefined)) return chosen.find((at) => at !== undefined);
  const ranked = named.sort((a, b) => rankOf(names[a]) - rankOf(names[b]));
  const full = ranked.filter((at) => columns.filled(at).some((cell) => /\d[\s,]+\d|^start/.test(cell)));
  const [best, second] = full.length > 0
    ? full
    : ranked.filter((at) => columns.filled(at).some((cell) => /\d/.test(cell)));
  if (boardIn(names) && (!full.includes(best) || roles[best] === "Moves")) return undefined;
  if (second !== undefined && (full.length === 0 || rankOf(names[best]) === rankOf(names[second]))) {
    const remedy = message("chooseColumn", "Position", best + 1);
    throw new InputError(message("twoColumns", columns.label(best), columns.label(second), "position", remedy));
  }
  return best ?? ranked[0];
}

const faultAt = ({ line }: Row, cause: Message | string): Unused => ({ line, cause, isFault: true });

export class PositionRows {
  /** Whether the names of the columns said it all. */
  readonly isPlain: boolean;
  readonly hasPositions: boolean;
  readonly #names: string[];
  /** The column of the text, and those that its moves run on into. */
  readonly #span: number[];
  readonly #board?: number[][];
  readonly #at: Partial<Record<"text" | "start" | "rules" | "move" | "path", number>>;

  constructor(private readonly columns: Columns, asked: ListSettings) {
    const { names, roles, sample } = columns;
    for (const row of sample) joinUnquoted(row, names.length);
    const text = columnOfPositions(columns), others = columns.all("Position", "Moves").filter((at) => at !== text);
    this.#board = text === undefined ? boardIn(names) : undefined;
    for (const at of [...others, ...columns.all(this.#board ? "Start" : "Board")]) roles[at] = undefined;
    const foundRules = !columns.has("Rules") && columns.findByCells("Rules", isRules);
    const [start, rules, move] = ["Start", "Rules", "Move"].map((role) => columns.one(role));
    this.#at = { text, start, rules, move, path: names.indexOf("line") };
    this.#span = text === undefined ? [] : columns.span(text, (cell) => /^\d\d?$/.test(cell));
    this.#names = distinctNames(names);
    this.hasPositions = (text ?? start ?? this.#board) !== undefined;
    const moves = others.find((at) => /^(moves|hamleler)$/.test(headingKey(names[at])));
    this.isPlain = !foundRules && (columns.line === 0 || moves === undefined);
    if (moves !== undefined && !columns.isChosen("Position")) this.#refuseMovesOnward(moves, asked);
    if (start === undefined && !columns.isChosen("Start")) this.#refuseUnknownStart(asked);
  }

  /** Moves beside a position usually lead to it. If they can be played from it, it may be only their start. */
  #refuseMovesOnward(moves: number, asked: ListSettings): void {
    if (this.#board) return;
    const rows = this.columns.sample.slice(0, START_ROWS).filter((row) => /\d/.test(cellAt(row, moves)));
    const goesOn = mostly(rows, (row) => {
      const entry = this.read(row), path = cellAt(row, moves);
      if ("cause" in entry || !entry.text.includes("/")) return false;
      const isOnward = legalCount([{ ...entry, start: entry.text, text: path }], asked) === 1;
      return isOnward && lineOfEntry({ ...entry, path }, asked).moves.length === 0;
    });
    const column = this.#at.text! + 1;
    if (goesOn) throw new InputError(commandMessage("mayBeStart", column, `Position=${column}`));
  }

  /** Moves must not be played from the usual start while another column holds positions that they do not lead to. */
  #refuseUnknownStart(asked: ListSettings): void {
    const { roles, sample } = this.columns;
    for (const row of sample.slice(0, START_ROWS)) {
      const entry = this.read(row),
        column = 1 + row.cells.findIndex((cell, at) => !roles[at] && POSITION_TEXT.test(cell));
      if (column === 0 || "cause" in entry || entry.text.includes("/")) continue;
      if (legalCount([entry], asked) === 1 && row.cells.includes(`${finalState(lineOfEntry(entry, asked))}`)) continue;
      throw new InputError(commandMessage("mayBeStart", column, "Start="));
    }
  }

  /** A spreadsheet may end its rows with columns that have neither a name nor contents. */
  #ownRow({ cells, values }: Row): OwnRow {
    const isThere = (at: number): unknown => values ? at in values : this.columns.names[at] || cells[at];
    const fields = this.#names.flatMap((name, at): Field[] =>
      isThere(at) ? [[name, values ? values[at] : cells[at] ?? ""]] : []
    );
    return { from: values ? "typed" : "text", fields };
  }

  #textOf(row: Row): string {
    const { text, start } = this.#at;
    if (this.#board) return this.#board.map((part) => part.map((at) => cellAt(row, at))).join("/");
    // No moves from a start are that start, but a blank position is a fault.
    const mayBeBlank = this.columns.roles[text!] !== "Position" && cellAt(row, start) !== "";
    return textIn(row, this.#span) || (mayBeBlank ? "start" : "");
  }

  read(row: Row): PositionEntry | Unused {
    const { line, cells } = row, { names } = this.columns, at = this.#at;
    if (row.fault) return faultAt(row, row.fault);
    joinUnquoted(row, names.length);
    const text = this.#textOf(row), isComment = cells[0]?.startsWith("#") && !/^(\d|start)/.test(text);
    // `analyze --grade --json` ends in such lines.
    const isSummary = text === "" && cells[names.indexOf("summary")] === "true";
    if (isComment || isSummary) return { line, cause: commandMessage("skippedLine") };
    if (cells.slice(names.length).some(Boolean)) return faultAt(row, message("extraCells"));
    if (text === "") return faultAt(row, commandMessage("noPositionCell", names[at.text!] ?? "position"));
    const [start, rules, path] = [at.start, at.rules, at.path].map((place) => cellAt(row, place));
    const move = at.move === undefined ? undefined : cellAt(row, at.move);
    return { line, text, start, rules, path, move, row: this.#ownRow(row) };
  }
}
