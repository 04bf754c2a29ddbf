// The shape of our JSON files: `format`, `version`, a few more fields, and one long list with an item on each line.
import { InputError } from "../errors.ts";

export interface ListFormat {
  format: string;
  version: number;
  /** The field that holds the list. */
  list: string;
}

export function formatList({ format, version, list }: ListFormat, contents: object): string {
  const { [list]: items, ...fields } = contents as Record<string, unknown[]>;
  const head = JSON.stringify({ format, version, ...fields }).slice(0, -1);
  return `${head},"${list}":[\n${items.map((item) => JSON.stringify(item)).join(",\n")}\n]}\n`;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ""));
  } catch (error) {
    throw new InputError(`it is not JSON: ${(error as Error).message}`);
  }
}

export function parseList<Contents>({ format, version, list }: ListFormat, text: string): Contents {
  const found = parseJson(text) as Record<string, unknown>;
  if (found?.format !== format || !Array.isArray(found[list])) throw new InputError(`it is not a ${format} file`);
  if (found.version !== version) throw new InputError(`it has version ${found.version}, not ${version}`);
  return found as Contents;
}
