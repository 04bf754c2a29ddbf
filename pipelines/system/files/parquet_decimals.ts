// Parquet's decimals with all their digits. The library reads them as floating point, which keeps only 15.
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

/** A cell that was read `withoutDecimal`, with its decimals parsed, in lists, maps and records too. */
export function parseDecimals(cell: unknown, tree: SchemaTree, parse: DecimalParser): unknown {
  const { element, children } = tree;
  if (cell === null || cell === undefined) return cell;
  if (Array.isArray(cell)) {
    // A list wraps its item in a repeated group, unless an old program wrote it.
    const repeated = element.converted_type === "LIST" ? children[0] : tree;
    const item = repeated !== tree && repeated.children.length === 1 ? repeated.children[0] : repeated;
    return cell.map((one) => parseDecimals(one, item, parse));
  }
  if (children.length === 0) return isDecimal(element) ? parse(unscaledOf(cell), element.scale ?? 0) : cell;
  const fieldTree = (name: string): SchemaTree =>
    element.converted_type === "MAP" ? children[0].children[1] : children.find((child) => child.element.name === name)!;
  const fields = Object.entries(cell).map(([name, field]) => [name, parseDecimals(field, fieldTree(name), parse)]);
  return Object.fromEntries(fields);
}
