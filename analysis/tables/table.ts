// Rows of cells, from CSV, a sheet, JSON Lines or Parquet alike.
import type { Message } from "../../engine/messages/coded.ts";

export interface Row {
  /** Where it begins. In Parquet, the row's number. */
  line: number;
  /** As text, without the blanks around it. */
  cells: string[];
  /** The same with their types, where the format has any. */
  values?: unknown[];
  /** Why it has no cells. */
  fault?: Message;
  /** A line that is not JSON, among JSON Lines. */
  bare?: string;
}

export interface Table {
  /** How it was read, as in "read as Parquet". */
  kind: Message;
  /** Where the format itself names the columns. JSON Lines may add to them as it is read. */
  names?: string[];
  /** Otherwise the row that begins the table, under any titles. */
  header?: Row;
  /** The first is large enough to decide by. */
  batches: AsyncIterable<Row[]>;
}

/** A typed value as a person would have typed it. A list of numbers has spaces between them. */
export function cellText(value: unknown): string {
  if (value === null || value === undefined || Number.isNaN(value)) return "";
  if (value instanceof Uint8Array) return new TextDecoder().decode(value).trim();
  if (Array.isArray(value)) return value.map(cellText).join(" ");
  return typeof value === "object" ? "{…}" : `${value}`.trim();
}

/** A column with no name, or with an earlier one's, gets its number. */
export function distinctNames(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name, at) => {
    while (name === "" || taken.has(name)) name = `${name || "column"}_${at + 1}`;
    taken.add(name);
    return name;
  });
}
