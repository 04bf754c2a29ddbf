// The one table reader. It finds the separator and the header, and hands on every other row.
import { InputError } from "../../engine/errors.ts";
import type { Message } from "../../engine/messages/coded.ts";
import { message } from "../../engine/messages/message.ts";
import type { Remark } from "../../engine/notation/mpgn/written.ts";
import type { TextPart } from "../decoding/lines.ts";
import { type ColumnChoice, Columns, isByName, placeOf, rolesOf, type Vocabulary } from "./columns.ts";
import { cellsIn, csvRows } from "./csv_rows.ts";
import type { Row, Table } from "./table.ts";

/** A tie goes to the earlier, since a comma is the likeliest to be part of a cell. */
const SEPARATORS = ["\t", ";", "|", ","];
/** A header is among a file's first lines. */
const HEADER_LINES = 30;
const SAMPLE_ROWS = 5000;
/** Excel may save a million empty rows under a table, but no more. */
const MOST_IDLE_ROWS = 2e6;

/** A result, moves or a position. */
const isData = (cell: string): boolean => /^\W{0,3}(\d\d?|½) ?[-–:,/ ] ?[\d½][^\p{L}]*$/u.test(cell);

const filledIn = (cells: string[]): number => cells.filter(Boolean).length;

/** The separator that parts the most lines. */
export function commonestSeparator(lines: string[], separators: string[]): string {
  const uses = separators.map((mark) => lines.filter((line) => line.includes(mark)).length);
  return separators[uses.indexOf(Math.max(...uses))];
}

/** How many roles a header names, or 0 if these cells are none. */
function knownNames(cells: string[], vocabulary: Vocabulary, choices: ColumnChoice[]): number {
  if (filledIn(cells) < 2 || cells.some(isData)) return 0;
  const roles = rolesOf(cells, vocabulary, choices);
  return vocabulary.isHeader(roles, cells) ? new Set(roles.filter(Boolean)).size : 0;
}

interface Start {
  /** Among the lines, from 0. */
  index: number;
  separator: string;
  cells: string[];
}

/** Each of the first lines with each separator that parts both it and some line below. MPGN and JSON have none. */
function* possibleStarts({ head: { lines }, sheet }: TextPart): Generator<Start> {
  for (const [index, line] of lines.slice(0, HEADER_LINES).entries()) {
    const below = lines.slice(index + 1, index + HEADER_LINES).filter((other) => other.trim() !== "");
    if ([line, below[0] ?? ""].some((text) => /^\s*(\{|\[\s*\p{L})/u.test(text))) return;
    for (const separator of sheet ? ["\t"] : SEPARATORS) {
      const isUsed = line.includes(separator) && (below.length === 0 || below.some((text) => text.includes(separator)));
      if (isUsed) yield { index, separator, cells: cellsIn(line, separator) };
    }
  }
}

/** A line of words, whose cells are as many as those of most lines below. It may be a header that we cannot read. */
export function unknownHeader(part: TextPart): Start | undefined {
  return possibleStarts(part).find(({ index, separator, cells }) => {
    const below = part.head.lines.slice(index + 1, index + HEADER_LINES).filter((line) => line.trim() !== "");
    const alike = below.filter((line) => cellsIn(line, separator).length === cells.length);
    const isWords = filledIn(cells) > 1 && cells.some((cell) => /\p{L}/u.test(cell)) && !/^[#%]/.test(cells[0]);
    return isWords && 2 * alike.length > below.length;
  });
}

/** The text as a table, if one of its first lines is a header that we know, or if the user has numbered its columns. */
export function csvTable(part: TextPart, vocabulary: Vocabulary, choices: ColumnChoice[]): Table | undefined {
  const byName = choices.filter(isByName);
  const starts = possibleStarts(part).toArray();
  const known = starts.map(({ cells }) => knownNames(cells, vocabulary, byName));
  const first = starts.find((_, at) => known[at] > 0)?.index;
  const best = Math.max(...known.filter((_, at) => starts[at].index === first));
  const isChosen = ({ cells }: Start): boolean =>
    vocabulary.isHeader(rolesOf(cells, vocabulary, choices), cells) &&
    choices.every((choice) => !choice.column || cells[placeOf(choice, cells)]);
  const start = starts.find(({ index }, at) => index === first && known[at] === best) ??
    (byName.length < choices.length ? starts.find(isChosen) : undefined);
  if (!start) return undefined;
  const kind = message("readAs", part.sheet ? message("sheet") : message("table", start.separator), part.encoding);
  return {
    kind,
    header: { line: start.index + 1, cells: start.cells },
    batches: csvRows(part.batches, start.separator),
  };
}

/** What a kind of table makes of its rows. */
interface RowFormat<T> {
  vocabulary: Vocabulary;
  choices: ColumnChoice[];
  /** For each row above the header. */
  title(row: Row): T[];
  /** Decides what the columns hold, and returns the reader of the rows under them. */
  open(columns: Columns): (row: Row) => T[];
}

/** Markdown has a rule under its header. */
const isBlank = ({ cells, fault, bare }: Row): boolean =>
  !fault && !bare && cells.every((cell) => !cell || /^:?-{3,}:?$/.test(cell));

/** Files may have been joined, so a later header is decided anew unless it repeats the last. */
export async function* readTable<T>(table: Table, format: RowFormat<T>): AsyncGenerator<T[]> {
  const { vocabulary, choices } = format;
  let columns: Columns | undefined, read: (row: Row) => T[] = () => [], idleRows = 0;

  function isHeader({ cells }: Row): boolean {
    if (table.names || cells.some(isData)) return false;
    // Players may be called White and Black, so two names that we know make a header only in two columns.
    return `${cells}` === `${columns?.names}` || vocabulary.endsTable?.(cells) ||
      knownNames(cells, vocabulary, []) >= Math.max(2, Math.min(cells.length, 3));
  }

  /** A table whose columns the user has numbered may have no header. Then its first row's names come again. */
  function beginsWithData([{ cells }, ...below]: Row[]): boolean {
    if (cells.some(isData)) return true;
    if (knownNames(cells, vocabulary, choices.filter(isByName)) > 0) return false;
    const others = below.filter((row) => `${row.cells}` !== `${cells}`).flatMap((row) => row.cells);
    return cells.some((cell, at) => cell && (cells.indexOf(cell) < at || others.includes(cell)));
  }

  function open(names: string[], line: number, below: Row[]): void {
    const rows = below.slice(0, SAMPLE_ROWS), repeats = ({ cells }: Row): boolean => `${cells}` === `${names}`;
    const end = rows.findIndex((row) => isHeader(row) && !repeats(row));
    const sample = rows.slice(0, end < 0 ? undefined : end).filter((row) => row.cells.length > 0 && !repeats(row));
    read = format.open(columns = new Columns(names, line, sample, vocabulary, choices));
  }

  for await (const batch of table.batches) {
    const rows = batch.filter((row) => !isBlank(row));
    if (table.names && table.names.length !== columns?.names.length) {
      open([...table.names], 0, [...columns?.sample.slice(0, SAMPLE_ROWS / 2) ?? [], ...rows]);
    }
    const found = rows.flatMap((row, at) => {
      if (row.line < (table.header?.line ?? 0)) return format.title(row);
      if (!columns && beginsWithData(rows.slice(at, at + HEADER_LINES))) {
        open(row.cells.map(() => ""), 0, rows.slice(at));
      } else if (!columns || isHeader(row)) {
        if (`${row.cells}` !== `${columns?.names}`) open(row.cells, row.line, rows.slice(at + 1, at + 1 + SAMPLE_ROWS));
        return [];
      }
      return read(row);
    });
    idleRows = found.length > 0 ? 0 : idleRows + batch.length;
    if (idleRows > MOST_IDLE_ROWS) throw new InputError(message("nothingIn", MOST_IDLE_ROWS, batch.at(-1)!.line));
    yield found;
  }
}

/** What a reader tells its caller, beside what it has read. */
export interface Listeners {
  onRemark?: (remark: Remark) => void;
  /** Hears how the file is read. `isPlain` if the names of its columns said it all. */
  onLayout?: (layout: Message, isPlain: boolean) => void;
  /** Hears of each chosen column, with a fault if the table lacks it. */
  onChoice?: (choice: ColumnChoice, fault?: Message) => void;
}

/** Tells of a table's layout. `clauses` are what was decided from its cells. */
export function announce(table: Table, columns: Columns, clauses: Message[], isPlain: boolean, to: Listeners): void {
  const header = table.names ? [] : [message("header", columns.line)];
  to.onLayout?.(message("clauses", table.kind, ...header, columns.describe(), ...clauses), isPlain);
}

export function checkChoices(names: string[], choices: ColumnChoice[], { onChoice }: Listeners): void {
  for (const choice of choices.filter(({ column }) => column !== "")) {
    onChoice?.(choice, placeOf(choice, names) < 0 ? message("noSuchColumn", choice.column, names) : undefined);
  }
}
