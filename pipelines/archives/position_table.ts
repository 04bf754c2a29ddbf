// The positions among a text's lines: under a table's header, or one a line under any title.
import { DELIMITERS, findHeader, HEADER_LINES, type TableHeader } from "../../analysis/records/columns.ts";
import type { TableRow } from "../../analysis/records/table_rows.ts";
import { InputError, quote } from "../../engine/errors.ts";
import { headingKey } from "../../engine/notation/mpgn/tags.ts";
import type { LineBatch } from "../system/files/text.ts";
import { note } from "../system/terminal/output.ts";

export type Field = [name: string, value: unknown];

/** All that stands beside a position. A `text` table's cells have no types, unlike the others'. */
export interface OwnRow {
  from: "text" | "json" | "parquet";
  fields: Field[];
}

/** A line's position as it was written, or why it has none. In a table, it has a `row`. */
export type ListEntry = { line: number } & ({ text: string; rules?: string; row?: OwnRow } | { cause: string });

/** Names for the column of positions, the surest first. */
const POSITION_COLUMNS = [
  /^(position|pozisyon|konum|durum)(s|lar)?$/,
  /^(fen|board|tahta)$/,
  /^(moves|hamleler)$/,
  /^(opening|line|acilis|varyant)(s|lar)?$/,
];
const RULES_COLUMN = /^(rules|kural(lar)?)$/;
const ID_COLUMN = /^(id|no|nr|n|number|index|sira(no)?|numara)$/;
/** Those between the counts of a position's text. */
const COMMAS = 10;

/** Those that may hold the positions, the surest first. */
export function positionColumns(names: string[]): number[] {
  const keys = names.map(headingKey);
  return POSITION_COLUMNS.flatMap((pattern) => keys.flatMap((key, at) => pattern.test(key) ? [at] : []));
}

export const rulesColumn = (names: string[]): number => names.findIndex((name) => RULES_COLUMN.test(headingKey(name)));

const BOARD = ["pit0 pit1 pit2 pit3 pit4 pit5", "treasury1", "pit7 pit8 pit9 pit10 pit11 pit12", "treasury2", "side"]
  .map((part) => part.split(" "));

/** A table with a corpus's columns for the board needs none for the position. */
export const namesBoard = (names: string[]): boolean => BOARD.flat().every((name) => names.includes(name));

export const namesOnlyBoard = (names: string[]): boolean => namesBoard(names) && !names.includes("position");

export function positionOnBoard(fields: Field[]): string {
  const cells = new Map(fields);
  return BOARD.map((names) => names.map((name) => cells.get(name))).join("/");
}

/** Some patterns below would take quadratic time over a long run of spaces. */
const narrowed = (text: string): string => text.replace(/ {2,}/g, " ");

/** Blank lines, comments, and the summary that ends `analyze --grade --json`. */
const isSkipped = (text: string): boolean => /^(#|[,;\s]*$|\{"summary":)/.test(text);
/** JSON, `start` and any moves, a position's text, or pits before a comment or a slip. */
const POSITION_FORM = /^["\s]*(\{|start(pos)?\b\W*(\d|#|$))|\d\/\d+\/\d+,|^\d[^\p{L}#]*#|^(\d+\W+){2}/iu;
const isTitle = (text: string): boolean => /\p{L}{2}|^\W*\p{L}/u.test(text) && !POSITION_FORM.test(text);

/** It names a column of positions among others, and is neither a comment nor under a position. */
export function headerOfPositions(lines: string[]): TableHeader | undefined {
  function isHeader(names: string[]): boolean {
    const isComment = /^\s*#\s*\p{L}/u.test(names[0]) && !names.some((name) => ID_COLUMN.test(headingKey(name)));
    const isSentence = names.slice(1).some((name) => /^ .*\b\d+\W*$/.test(name));
    const hasPositions = positionColumns(names).length > 0 || namesBoard(names.map((name) => name.replaceAll('"', "")));
    return hasPositions && names.filter((name) => name.trim()).length > 1 && !isComment && !isSentence;
  }
  const head = lines.slice(0, HEADER_LINES).map(narrowed);
  const firstPosition = head.findIndex((line) => /^[\d\s,/]*$/.test(line) && /\d/.test(line) && !/\d{3}/.test(line));
  return findHeader(head.slice(0, firstPosition < 0 ? undefined : firstPosition), isHeader);
}

type EntryReader = (batch: LineBatch) => ListEntry[];

/** A column with no name, or with an earlier one's, gets its number. */
function distinctNames(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name, at) => {
    while (name === "" || taken.has(name)) name = `${name || "column"}_${at + 1}`;
    taken.add(name);
    return name;
  });
}

function columnOfPositions(names: string[], rows: TableRow[], place: string): number | undefined {
  if (namesOnlyBoard(names)) return undefined;
  // A column called Board or Position may only number the rows.
  const holdsNumbers = (at: number): boolean => rows.every(({ cells = [] }) => /^\d*$/.test(cells[at] ?? ""));
  const isUnquoted = rows.some(({ cells = [] }) => cells.length >= names.length + COMMAS);
  const candidates = positionColumns(names);
  const column = candidates.find((at) => isUnquoted || !holdsNumbers(at)) ?? candidates[0];
  if (holdsNumbers(column) && !isUnquoted && candidates.length > 1) {
    throw new InputError(
      `${place}: ${names[candidates[0]]} and ${names[candidates[1]]} could each hold the positions: rename one`,
    );
  }
  return column;
}

/** People leave out the quotes round a position, whose commas then part it into cells. */
function joinUnquoted(cells: string[], column: number): void {
  const unquoted = cells.slice(column, column + COMMAS + 1).join();
  if (/^(\d+,){5}\d+\/\d+\/(\d+,){5}\d+\/\d+\/\d$/.test(unquoted)) cells.splice(column, COMMAS + 1, unquoted);
}

async function tableReader(head: LineBatch, { index, delimiter }: TableHeader, place: string): Promise<EntryReader> {
  const { TableRows, UNMATCHED_QUOTE } = await import("../../analysis/records/table_rows.ts");
  const table = new TableRows(delimiter, index + 1);
  const [{ cells: header = [] }, ...firstRows] = table.feed(head.lines.slice(index), head.isLast);
  const column = columnOfPositions(header, firstRows, place), rulesAt = rulesColumn(header);
  const names = distinctNames(header);

  function entriesOf({ line, cells }: TableRow): ListEntry[] {
    if (!cells) return [{ line, cause: UNMATCHED_QUOTE }];
    // An id such as #12 or #N/A begins no comment.
    const isComment = (column && cells[column] ? /^#(\s|$)/ : /^#(?!\d+$)/).test(cells[0] ?? "");
    if (isComment || !cells.some(Boolean) || `${cells}` === `${header}`) return [];
    if (delimiter === "," && column !== undefined) joinUnquoted(cells, column);
    if (cells.slice(names.length).some(Boolean)) {
      return [{
        line,
        cause: `it has more cells than the header: put quotes round any that holds ${quote(delimiter)}`,
      }];
    }
    if (column !== undefined && !cells[column]) return [{ line, cause: `its ${names[column]} is empty` }];
    // A spreadsheet may end its rows with columns that have neither a name nor contents.
    const fields = names.flatMap((name, at): Field[] => header[at] || cells[at] ? [[name, cells[at] ?? ""]] : []);
    const text = column === undefined ? positionOnBoard(fields) : narrowed(cells[column]);
    return [{ line, text, rules: cells[rulesAt] || undefined, row: { from: "text", fields } }];
  }
  return (batch) => (batch === head ? firstRows : [...table.feed(batch.lines, batch.isLast)]).flatMap(entriesOf);
}

/** A header that we cannot use must not pass for a title, or its other columns would be played as moves. */
function refuseUnknownHeader(title: string, first: string, place: string): void {
  const cellsIn = (text: string, delimiter: string): number =>
    text.split(delimiter).filter((cell) => cell.trim()).length;
  const isTable = DELIMITERS.some((mark) => cellsIn(title, mark) > 1 && cellsIn(title, mark) === cellsIn(first, mark));
  const words = title.split(/\s+/);
  if (isTable || (words.length > 1 && ID_COLUMN.test(headingKey(words[0])))) {
    throw new InputError(
      `${place}: this seems to be a header: name one column position, with commas, semicolons or tabs between the names`,
    );
  }
}

function listEntries({ lines, first }: LineBatch): (ListEntry & { text: string })[] {
  const entries = lines.map((text, index) => ({ line: first + index, text: text.trim() }));
  return entries.map((entry) => entry.text.startsWith("{") ? entry : { ...entry, text: narrowed(entry.text) })
    .filter(({ text }) => !isSkipped(text));
}

function listReader(head: LineBatch, source: string): EntryReader {
  const entries = listEntries(head);
  const titles = entries.splice(0, entries.findIndex(({ text }) => !isTitle(text)));
  const [lastTitle] = titles.slice(-1);
  if (lastTitle) refuseUnknownHeader(lastTitle.text, entries[0].text, `${source}:${lastTitle.line}`);
  for (const { line, text } of titles) {
    if (positionColumns(text.split(/[,;\t]/)).length === 0) {
      note(`${source}:${line}: skipped ${quote(text)} as a title`);
    }
  }
  return (batch) => batch === head ? entries : listEntries(batch);
}

/** The first batch shows how all are laid out. `source` is the file's name. */
export async function entryReader(head: LineBatch, source: string): Promise<EntryReader> {
  const header = headerOfPositions(head.lines);
  return header ? await tableReader(head, header, `${source}:${header.index + 1}`) : listReader(head, source);
}
