// What the library loses of a Parquet cell: it keeps 15 digits of a decimal, and turns a map's keys into text.
import type { SchemaElement, SchemaTree } from "hyparquet";

/** What a decimal becomes, given its digits as a whole number and how many of them follow the point. */
export type DecimalParser = (unscaled: bigint, scale: number) => unknown;

export const isDecimal = ({ converted_type }: SchemaElement): boolean => converted_type === "DECIMAL";

/** With this in its place, the library gives a decimal as it is stored: a whole number, or its bytes. */
export const withoutDecimal = (element: SchemaElement): SchemaElement =>
  isDecimal(element) ? { ...element, converted_type: undefined, logical_type: undefined } : element;

export function decimalText(unscaled: bigint, scale: number): string {
  const digits = `${unscaled < 0n ? -unscaled : unscaled}`.padStart(scale + 1, "0"), point = digits.length - scale;
  return `${unscaled < 0n ? "-" : ""}${digits.slice(0, point)}${scale > 0 ? "." : ""}${digits.slice(point)}`;
}

function unscaledOf(stored: unknown): bigint {
  if (!(stored instanceof Uint8Array)) return BigInt(stored as number);
  return BigInt.asIntN(8 * stored.length, BigInt(`0x0${stored.toHex()}`));
}

export interface CellParsers {
  decimal: DecimalParser;
  /** Gives a map as a `Map` with its keys' own type, which it needs in order to be written back. */
  keepsKeys?: boolean;
}

export const needsRestoring = (element: SchemaElement): boolean =>
  isDecimal(element) || element.converted_type === "MAP";

function storedKey(text: string, { type, converted_type, logical_type }: SchemaElement): unknown {
  if (converted_type === "UTF8" || ["STRING", "UUID", "JSON", "ENUM"].includes(logical_type?.type ?? "")) return text;
  if (type === "INT64" || type === "INT96") return BigInt(text);
  if (type?.endsWith("BYTE_ARRAY")) return Uint8Array.from(text.split(",").filter(Boolean), Number);
  return type === "BOOLEAN" ? text === "true" : Number(text);
}

/** A cell that was read `withoutDecimal`, with all of it restored, in lists, maps and records too. */
export function restored(cell: unknown, tree: SchemaTree, parsers: CellParsers): unknown {
  const { element, children } = tree;
  if (cell === null || cell === undefined) return cell;
  if (Array.isArray(cell)) {
    // A list wraps its item in a repeated group, unless an old program wrote it.
    const repeated = element.converted_type === "LIST" ? children[0] : tree;
    const item = repeated !== tree && repeated.children.length === 1 ? repeated.children[0] : repeated;
    return cell.map((one) => restored(one, item, parsers));
  }
  if (children.length === 0) return isDecimal(element) ? parsers.decimal(unscaledOf(cell), element.scale ?? 0) : cell;
  const [key, value] = element.converted_type === "MAP" ? children[0].children : [];
  const fieldTree = (name: string): SchemaTree => value ?? children.find((child) => child.element.name === name)!;
  const fields = Object.entries(cell).map(([name, field]) =>
    [name, restored(field, fieldTree(name), parsers)] as const
  );
  if (!key || !parsers.keepsKeys) return Object.fromEntries(fields);
  return new Map(fields.map(([name, field]) => [restored(storedKey(name, key.element), key, parsers), field]));
}
