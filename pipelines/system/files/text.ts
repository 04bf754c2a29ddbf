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

const unreadable = (path: string, error: unknown): unknown =>
  error instanceof InputError ? new InputError(`cannot read ${sourceName(path)}: ${error.message}`) : error;

export async function readText(path: string, mostCharacters: number, encoding?: string): Promise<string> {
  let text = "";
  try {
    for await (const piece of textPieces(path, encoding)) {
      if ((text += piece).length > mostCharacters) throw new InputError(`it is over ${mostCharacters / 1e6} MB`);
    }
  } catch (error) {
    throw unreadable(path, error);
  }
  return text;
}

export interface LineBatch {
  lines: string[];
  /** The first line's number, from 1. */
  first: number;
  isLast: boolean;
}

const BATCH_LINES = 10_000;
/** What is held at once: a batch's lines, or one line with no end. */
const BATCH_CHARACTERS = 16e6, MOST_CHARACTERS = 64e6;

/** There is always a last batch, though it may be empty. */
export async function* lineBatches(pieces: AsyncIterable<string> | Iterable<string>): AsyncGenerator<LineBatch> {
  let text = "", ends = 0, first = 1;
  for await (const piece of pieces) {
    text += first === 1 && text === "" ? piece.replace(/^\ufeff/, "") : piece;
    ends += piece.split("\n").length - 1;
    if (ends === 0 && text.length > MOST_CHARACTERS) {
      throw new InputError(`line ${first} is over ${MOST_CHARACTERS / 1e6} MB`);
    }
    if (ends === 0 || (ends < BATCH_LINES && text.length < BATCH_CHARACTERS)) continue;
    const lines = text.split("\n");
    [text, ends] = [lines.pop()!, 0];
    yield { lines, first, isLast: false };
    first += lines.length;
  }
  yield { lines: text.split("\n"), first, isLast: true };
}

/** As `lineBatches`, with the file's name in any error. */
export async function* fileLineBatches(path: string, encoding?: string): AsyncGenerator<LineBatch> {
  try {
    yield* lineBatches(textPieces(path, encoding));
  } catch (error) {
    throw unreadable(path, error);
  }
}
