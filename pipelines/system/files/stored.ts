// Reading whole files of our own formats.
import { InputError } from "../../../engine/errors.ts";
import { attempt, within } from "../errors.ts";

export const readBytes = (path: string): Uint8Array => attempt("read", path, () => Deno.readFileSync(path));

/** Parses a file of ours, and names it in any error. */
export function readStored<T>(path: string, parse: (text: string) => T): T {
  const text = new TextDecoder().decode(readBytes(path));
  return within(path, () => parse(text));
}

/** What a run wrote before. If that is missing or damaged, the run writes it again from its journal. */
export function readOwnOutput<T>(path: string, parse: (text: string) => T): T | undefined {
  try {
    return readStored(path, parse);
  } catch (error) {
    if (!(error instanceof InputError || error instanceof SyntaxError)) throw error;
  }
}
