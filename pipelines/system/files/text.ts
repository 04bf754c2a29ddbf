// Text as people really save it: from a file or stdin, gzipped or not, in whichever encoding.
import { decodeText } from "../../../analysis/decode_text.ts";
import { Check, refuse } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { causeOf } from "./errors.ts";

const CHUNK_BYTES = 1 << 16;
const LEAST_BYTES = 1024;

export const ENCODING: Check<string> = new Check((name, given) => {
  try {
    return new TextDecoder(given as string).encoding;
  } catch {
    return refuse(name, "an encoding such as utf-8, utf-16le or windows-1254", given);
  }
});

export const sourceName = (path: string): string => path === "-" ? "stdin" : path;

async function* readChunks(path: string): AsyncGenerator<Uint8Array> {
  try {
    using opened = path === "-" ? undefined : Deno.openSync(path);
    for (let read: number | null = 0; read !== null;) {
      const chunk = new Uint8Array(CHUNK_BYTES);
      let size = 0;
      // A pipe may give a few bytes at a time, too few to tell their encoding by.
      while (size < LEAST_BYTES && (read = await (opened ?? Deno.stdin).read(chunk.subarray(size))) !== null) {
        size += read;
      }
      yield chunk.subarray(0, size);
    }
  } catch (error) {
    throw new InputError(causeOf(error));
  }
}

/** A file's text in pieces, with every line ending in "\n". The path `-` is stdin. */
export const textPieces = (path: string, encoding?: string): AsyncIterable<string> =>
  decodeText(readChunks(path), encoding);

export async function readText(path: string, mostCharacters: number, encoding?: string): Promise<string> {
  let text = "";
  try {
    for await (const piece of textPieces(path, encoding)) {
      if ((text += piece).length > mostCharacters) throw new InputError(`it is over ${mostCharacters / 1e6} MB`);
    }
  } catch (error) {
    throw error instanceof InputError ? new InputError(`cannot read ${sourceName(path)}: ${error.message}`) : error;
  }
  return text;
}
