// Text as people really save it: from a file or stdin, gzipped or not, in whichever encoding.
import { InputError } from "../../../engine/errors.ts";
import { decodeText } from "../../../engine/notation/text_decoding.ts";
import { attempt, causeOf } from "./errors.ts";

const CHUNK_BYTES = 1 << 16;

export const sourceName = (path: string): string => path === "-" ? "stdin" : path;

async function* readChunks(path: string): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  using opened = path === "-" ? undefined : attempt("read", path, () => Deno.openSync(path));
  for (;;) {
    const chunk = new Uint8Array(CHUNK_BYTES);
    const read = await (opened ?? Deno.stdin).read(chunk).catch((error) => {
      throw new InputError(causeOf(error));
    });
    if (read === null) return;
    yield chunk.subarray(0, read);
  }
}

/** A file's text in pieces, with every line ending in "\n". The path `-` is stdin. */
export const textPieces = (path: string): AsyncIterable<string> => decodeText(readChunks(path));

export async function readText(path: string, mostCharacters: number): Promise<string> {
  let text = "";
  try {
    for await (const piece of textPieces(path)) {
      if ((text += piece).length > mostCharacters) throw new InputError(`it is over ${mostCharacters / 1e6} MB`);
    }
  } catch (error) {
    if (!(error instanceof InputError) || error.message.startsWith("cannot read")) throw error;
    throw new InputError(`cannot read ${sourceName(path)}: ${error.message}`);
  }
  return text;
}
