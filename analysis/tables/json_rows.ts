// JSON Lines as a table, with a column for each key.
import { InputError } from "../../engine/errors.ts";
import type { Message } from "../../engine/messages/coded.ts";
import { message } from "../../engine/messages/message.ts";
import type { TextPart } from "../decoding/lines.ts";
import { cellText, type Row, type Table } from "./table.ts";

const MOST_DEPTH = 100;
/** Every row has a cell for every key, so a new key in each line would take quadratic time. */
const MOST_LATE_KEYS = 1000;

function withAllDigits(_key: string, value: unknown, { source = "" } = {}): unknown {
  return /^-?\d{16,}$/.test(source) && !Number.isSafeInteger(value) ? BigInt(source) : value;
}

/** Long whole numbers, such as ids, keep all their digits. */
export const parseExactJson = (text: string): unknown =>
  JSON.parse(text, /\d{16}/.test(text) ? withAllDigits : undefined);

const isDeeper = (value: unknown, most: number): boolean =>
  typeof value === "object" && value !== null &&
  (most === 0 || Object.values(value).some((inner) => isDeeper(inner, most - 1)));

function fieldsIn(text: string): [string, unknown][] | Message {
  try {
    const object = parseExactJson(text) as object;
    return isDeeper(object, MOST_DEPTH) ? message("tooDeep", MOST_DEPTH) : Object.entries(object);
  } catch (error) {
    return error instanceof RangeError ? message("tooDeep", MOST_DEPTH) : message("notJsonObject");
  }
}

export const isJsonLines = ({ head }: TextPart): boolean => /^\s*\{\s*"/.test(head.lines.find(Boolean) ?? "");

export const isJsonArray = ({ head }: TextPart): boolean => /^\s*\[\s*\{\s*"/.test(head.lines.slice(0, 3).join(""));

export function jsonTable(part: TextPart): Table {
  const names: string[] = [], places = new Map<string, number>();
  let mostKeys = 0;

  function rowOf(text: string, line: number): Row {
    if (!text.startsWith("{")) return { line, cells: [], bare: text || undefined };
    const fields = fieldsIn(text), values: unknown[] = [];
    if (!Array.isArray(fields)) return { line, cells: [], fault: fields };
    for (const [name, value] of fields) {
      if (!places.has(name)) places.set(name, names.push(name) - 1);
      values[places.get(name)!] = value;
    }
    mostKeys ||= names.length + MOST_LATE_KEYS;
    if (names.length > mostKeys) throw new InputError(message("tooManyKeys", line, MOST_LATE_KEYS));
    return { line, cells: values.map(cellText), values };
  }

  async function* batches(): AsyncGenerator<Row[]> {
    for await (const { lines, first } of part.batches) yield lines.map((text, at) => rowOf(text.trim(), first + at));
  }
  return { kind: message("readAs", "JSON Lines", part.encoding), names, batches: batches() };
}
