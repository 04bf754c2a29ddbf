// Files as people really save them: from a path or stdin, gzipped or not, in whichever encoding, or as a workbook.
import { Buffer } from "node:buffer";
import { type Chunks, decodeText } from "../../../analysis/decoding/decode_text.ts";
import { SAMPLE_CHARACTERS, type TextPart, withFirst } from "../../../analysis/decoding/lines.ts";
import { partsOf, unzipped } from "../../../analysis/decoding/parts.ts";
import type { Table } from "../../../analysis/tables/table.ts";
import { Check, refuse } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { message } from "../../../engine/messages/message.ts";
import { causeOf } from "../errors.ts";
import { settlesWithin } from "../waiting.ts";
import { isParquet } from "./parquet.ts";
import { type ParquetOptions, parquetTable } from "./parquet_table.ts";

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

async function* readChunks(path: string, leastBytes = LEAST_BYTES): AsyncGenerator<Uint8Array> {
  try {
    using opened = path === "-" ? undefined : Deno.openSync(path);
    for (let read: number | null = 0; read !== null;) {
      const chunk = new Uint8Array(CHUNK_BYTES);
      let size = 0;
      // A pipe may give a few bytes at a time, too few to tell their kind by.
      while (size < leastBytes && (read = await (opened ?? Deno.stdin).read(chunk.subarray(size))) !== null) {
        size += read;
      }
      yield chunk.subarray(0, size);
    }
  } catch (error) {
    throw new InputError(causeOf(error));
  }
}

export async function* gunzip(chunks: Chunks): Chunks {
  const [{ pipeline }, { createGunzip }] = await Promise.all([import("node:stream"), import("node:zlib")]);
  const stream = createGunzip({ chunkSize: CHUNK_BYTES });
  let size = 0;
  async function* counted(): Chunks {
    for await (const chunk of chunks) yield (size += chunk.length, chunk);
  }
  // Its faults reach us through the stream.
  pipeline(counted, stream, () => {});
  yield* stream;
  // It stops in silence at anything that follows the gzip data.
  if (stream.bytesWritten < size) throw new InputError(message("badGzip"));
}

/** Stdin, for a caller who may be waiting for an answer before it writes more. */
export interface Pipe {
  /** After its first bytes, it had ended, or had paused, or was still flowing. */
  state: "ended" | "paused" | "flowing";
  chunks: AsyncGenerator<Uint8Array>;
}

/** A writer who is silent for so long after a whole line is taken to be waiting. */
const PAUSE_MILLISECONDS = 100;
const NEWLINE = 10;

/** Its first chunk is the sample that decides how all of it is read. Later chunks are passed on as they come. */
export async function openPipe(): Promise<Pipe> {
  const reads = readChunks("-", 1);
  const sample: Uint8Array[] = [];
  let next = reads.next();
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield Buffer.concat(sample);
    const { done, value } = await next;
    if (!done) yield* withFirst(value, reads);
  }
  for (let size = 0; size < SAMPLE_CHARACTERS; next = reads.next()) {
    const hasLine = sample.at(-1)?.includes(NEWLINE);
    if (hasLine && !await settlesWithin(next, PAUSE_MILLISECONDS)) return { state: "paused", chunks: chunks() };
    const { done, value } = await next.catch((error) => Promise.reject(unreadable("-", error)));
    if (done) return { state: "ended", chunks: chunks() };
    size += value.length;
    sample.push(value);
  }
  return { state: "flowing", chunks: chunks() };
}

/** A file's text, its sheets, or its Parquet table. The path `-` is stdin. */
export async function* partsOfFile(
  path: string,
  options: ParquetOptions & { encoding?: string; pipe?: Pipe } = {},
): AsyncGenerator<TextPart | Table> {
  const { encoding, pipe } = options;
  const sampleLength = pipe && pipe.state !== "ended" ? 0 : SAMPLE_CHARACTERS;
  if (isParquet(path)) yield await parquetTable(path, options);
  else yield* partsOf(pipe?.chunks ?? readChunks(path), { encoding, gunzip, sampleLength });
}

/** Adds a file's name to what keeps all of it from being read. */
export const unreadable = (path: string, error: unknown): unknown =>
  error instanceof InputError ? new InputError(message("cannotRead", sourceName(path), error.reason)) : error;

export async function readText(path: string, mostCharacters: number, encoding?: string): Promise<string> {
  let text = "";
  try {
    for await (const piece of decodeText(unzipped(readChunks(path), gunzip), encoding)) {
      if ((text += piece).length > mostCharacters) throw new InputError(`it is over ${mostCharacters / 1e6} MB`);
    }
  } catch (error) {
    throw unreadable(path, error);
  }
  return text;
}
