// Our JSON files. Each begins with its `format` and version, and most then have one long list with an item on each line.
import * as v from "valibot";
import { InputError } from "../engine/errors.ts";
import { fault } from "../engine/messages/faults.ts";
import { START_SIZES } from "../engine/rules/sowing.ts";

/** Stones a pit at the start. A file that leaves it out means 4. */
export const STORED_STONES = v.optional(v.picklist(START_SIZES));

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ""));
  } catch (error) {
    throw new InputError(fault("notJson", (error as Error).message));
  }
}

/** Returns the contents as they are in the file, with any fields that the schema does not know. */
export function parseStored<Contents>(format: string, schema: v.GenericSchema<Contents>, text: string): Contents {
  const contents = parseJson(text);
  if (!v.is(v.object({ format: v.literal(format) }), contents)) throw new InputError(fault("otherFormat", format));
  const [issue] = v.safeParse(schema, contents, { abortEarly: true }).issues ?? [];
  if (!issue) return contents as Contents;
  const field = v.getDotPath(issue)!;
  if (issue.input === undefined) throw new InputError(fault("missingField", field));
  if (/version$/i.test(field)) throw new InputError(fault("otherVersion", issue.received, issue.expected!));
  throw new InputError(fault("wrongField", field, issue.message));
}

/** A format of version 1. The last of its fields is the list. */
export function listFormat<Fields extends v.ObjectEntries>(format: string, fields: Fields) {
  const schema = v.object({ version: v.literal(1), ...fields });
  const list = Object.keys(fields).at(-1)!;
  return {
    format,
    parse: (text: string) => parseStored(format, schema, text),
    write({ [list]: items, ...others }: Record<string, unknown>): string {
      const head = JSON.stringify({ format, version: 1, ...others }).slice(0, -1);
      return `${head},"${list}":[\n${(items as unknown[]).map((item) => JSON.stringify(item)).join(",\n")}\n]}\n`;
    },
  };
}
