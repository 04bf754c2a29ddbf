// A book as plain rows, for programs that know nothing of our keys or formats.
import { checkOptions, choice, type OptionsFor, whole } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { positionKey, positionOfKey } from "../../../engine/notation/position.ts";
import { rounded } from "../../../engine/numbers.ts";
import { GameState, STONES } from "../../../engine/rules/game_state.ts";
import { RULES, type RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Book } from "../../../engine/search/book.ts";
import { bookAt, readBookFile } from "../../host/engine_files.ts";
import { commitWithBackup } from "../../system/backups.ts";
import { PATH } from "../../system/errors.ts";
import { AtomicFile } from "../../system/files/atomic.ts";
import { formatCsv } from "../../system/files/csv.ts";
import { guardOutput } from "../../system/files/output_guard.ts";
import { withRules } from "../../system/terminal/output.ts";

export interface BookRow {
  position: string;
  /** The mover's final margin. It is an estimate unless it is `exact`. */
  value: number;
  exact: boolean;
  /** All the best pits, and every legal pit's value. Both are null unless the book proves every move. */
  best: number[] | null;
  moves: Record<number, number> | null;
  /** Left out for `mangala`. */
  rules?: RulesName;
}

const ROW_OPTIONS = {
  /** The path of a book to export in place of the shipped one. */
  book: PATH,
  /** The default is that book's own, or else `mangala`. */
  rules: RULES,
  stones: STONES,
  /** Only the positions up to so many sowings from the start. */
  depth: whole(0, 1000),
};

export const EXPORT_OPTIONS = { ...ROW_OPTIONS, format: choice(["jsonl", "csv"] as const) };

function rowOf(book: Book, state: GameState): BookRow {
  const { value, exact } = book.lookUp(state)!;
  const { legal, rules } = state;
  const found = legal.map((pit) => book.lookUpMove(state, pit));
  const values = found.every((move) => move?.exact) ? found.map((move) => move!.value) : undefined;
  return withRules(rules, {
    position: `${state}`,
    value: rounded(value, 1),
    exact,
    best: values ? legal.filter((_, index) => values[index] === Math.max(...values)) : null,
    moves: values ? Object.fromEntries(legal.map((pit, index) => [pit, values[index]])) : null,
  });
}

/**
 * A book stores no treasuries and no side to move, so its positions are found by playing from the start. With no
 * `depth`, any that it cannot reach so come last, with P1 to move and empty treasuries.
 */
function* rowsFrom(start: GameState, book: Book, depth?: number): Generator<BookRow> {
  const seen = new Set<string>();
  const keys = new Set<string>();
  let level = [start];
  for (let sowings = 0; level.length > 0 && sowings <= (depth ?? Infinity); sowings++) {
    const next: GameState[] = [];
    for (const state of level) {
      if (state.gameOver || !book.lookUp(state) || seen.has(`${state}`)) continue;
      seen.add(`${state}`);
      keys.add(positionKey(state));
      next.push(...state.legal.map((pit) => state.after(pit)).filter((child) => book.lookUp(child)));
      yield rowOf(book, state);
    }
    level = next;
  }
  for (const [key] of depth === undefined ? book.entries() : []) {
    if (!keys.has(key)) yield rowOf(book, positionOfKey(key, book.rules));
  }
}

/** The rows that `book export` writes, one at a time, from the start outwards. */
export function bookRows(options: OptionsFor<typeof ROW_OPTIONS> = {}): Generator<BookRow> {
  const { book: path, rules, stones, depth } = checkOptions("bookRows", ROW_OPTIONS, options);
  const book = path !== undefined && !rules ? bookAt(path) : readBookFile(rules ?? "mangala", path);
  if (!book) {
    throw new InputError(`no book is shipped for ${rules}: make one with \`book solve\`, and give it as --book`);
  }
  const start = GameState.start(book.rules, stones);
  if (depth !== undefined && !book.lookUp(start)) {
    throw new InputError("--depth counts from the start, which this book lacks: leave it out, or give --stones");
  }
  return rowsFrom(start, book, depth);
}

function csvLine({ position, value, exact, best, moves, rules = "mangala" }: BookRow): string {
  const values = moves && Object.entries(moves).map(([pit, value]) => `${pit}:${value}`);
  return formatCsv([[position, value, exact, best?.join(" "), values?.join(" "), rules]]);
}

/** Gives the text to `write`, and returns the number of rows. */
export function writeBookRows(write: (text: string) => void, options: OptionsFor<typeof EXPORT_OPTIONS>): number {
  const { format, ...others } = checkOptions("exportBook", EXPORT_OPTIONS, options);
  const rows = bookRows(others);
  if (format === "csv") write("position,value,exact,best,moves,rules\n");
  let count = 0;
  for (const row of rows) {
    write(format === "csv" ? csvLine(row) : `${JSON.stringify(row)}\n`);
    count++;
  }
  return count;
}

const EXPORT_FILE = {
  name: "an exported book",
  start: /^(position,value,exact,best,|\{"position":[^\n]*"exact":\w+,"best":(\[|null,"moves"))/,
};

/** Writes a book as `book export` does. The default format is CSV for a name that ends in `.csv`, and otherwise JSON Lines. */
export function exportBook(
  out: string,
  options: OptionsFor<typeof EXPORT_OPTIONS> = {},
): { positions: number; out: string } {
  out = PATH.read("the output's path", out);
  const settings = checkOptions("exportBook", EXPORT_OPTIONS, options);
  const { format = /\.csv$/i.test(out) ? "csv" : "jsonl" } = settings;
  guardOutput(out, EXPORT_FILE, [settings.book]);
  using file = new AtomicFile(out);
  const positions = writeBookRows((text) => file.write(text), { ...settings, format });
  commitWithBackup(file);
  return { positions, out };
}
