// From bytes to text, for files and for the viewer alike.
import type { Inflate } from "pako";
import { InputError } from "../engine/errors.ts";

type Chunks = AsyncIterable<Uint8Array>;
/** It is called with no bytes at the end. */
type Decoder = (bytes?: Uint8Array) => string;

const HEAD_BYTES = 1024;
const NEWLINE = 10;
/**
 * ISO-8859-9 has a letter for every byte, so that a mix of the first two fits something. Windows-1252 is what the
 * detector says when it cannot tell, and it prints a warning if that is left out.
 */
const ENCODINGS = ["UTF-8", "windows-1254", "ISO-8859-9", "windows-1252", "UTF-16"];

/** Gzip files may have been joined, so whatever follows the end of one must be another. */
async function* unzipped(chunks: Chunks): Chunks {
  let isGzip, member: Inflate | undefined;
  for await (let chunk of chunks) {
    isGzip ??= chunk[0] === 0x1f && chunk[1] === 0x8b;
    if (!isGzip) yield chunk;
    while (isGzip && chunk.length > 0 && !member?.err) {
      const { Inflate, Z_SYNC_FLUSH } = await import("pako");
      const parts: Uint8Array[] = [];
      if (!member || member.ended) member = new Inflate();
      member.onData = (part) => parts.push(part);
      member.push(chunk, Z_SYNC_FLUSH);
      chunk = chunk.subarray(member["strm"].next_in);
      yield* parts;
    }
  }
  if (member && (member.err || !member.ended)) throw new InputError("the gzip data is damaged or cut short");
}

/** Joined files may mix UTF-8 and Windows-1254, and a detector has one answer for a file. So each line has its own. */
function decodeLines(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    const cut = bytes.lastIndexOf(NEWLINE, bytes.length / 2 - 1) + 1 || bytes.indexOf(NEWLINE) + 1;
    if (cut === 0 || cut === bytes.length) return new TextDecoder("windows-1254").decode(bytes);
    return decodeLines(bytes.subarray(0, cut)) + decodeLines(bytes.subarray(cut));
  }
}

function lineDecoder(): Decoder {
  let rest = new Uint8Array();
  return (more) => {
    if (!more) return decodeLines(rest);
    const bytes = new Uint8Array(rest.length + more.length);
    bytes.set(rest);
    bytes.set(more, rest.length);
    const cut = bytes.lastIndexOf(NEWLINE) + 1 || bytes.findLastIndex((byte) => byte < 128) + 1 || bytes.length;
    rest = bytes.subarray(cut);
    return decodeLines(bytes.subarray(0, cut));
  };
}

function plainDecoder(encoding: string, fatal = false): Decoder {
  const decoder = new TextDecoder(encoding, { fatal });
  return (bytes) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new InputError(`it is not ${encoding} text: try another --encoding, or none`);
    }
  };
}

async function detectedDecoder(head: Uint8Array): Promise<Decoder> {
  const { encoding } = (await import("jschardet")).detect(head, { detectEncodings: ENCODINGS });
  if (encoding === "UTF-16") return plainDecoder(head[0] === 0xfe ? "utf-16be" : "utf-16le");
  if (encoding) return lineDecoder();
  // Two kinds of text are beyond it: UTF-16 with no mark, whose byte order it often mistakes, and a short text with a
  // Ctrl-Z or a few zeros.
  const [even, odd] = [0, 1].map((parity) => head.filter((byte, at) => at % 2 === parity && byte === 0).length);
  if (even < 4 && odd > head.length / 4) return plainDecoder("utf-16le");
  if (odd < 4 && even > head.length / 4) return plainDecoder("utf-16be");
  if (head.filter((byte) => byte < 9).length <= head.length / 50) return lineDecoder();
  throw new InputError("it is a binary file, not text");
}

/** Text in pieces, with every line ending in "\n". The first chunk shows the encoding, so it must not be tiny. */
export async function* decodeText(chunks: Chunks, encoding?: string): AsyncGenerator<string> {
  let decode = encoding === undefined ? undefined : plainDecoder(encoding, true);
  let held = "";
  for await (const bytes of unzipped(chunks)) {
    decode ??= await detectedDecoder(bytes.subarray(0, HEAD_BYTES));
    const text = held + decode(bytes);
    held = text.endsWith("\r") ? "\r" : "";
    yield text.slice(0, text.length - held.length).replace(/\r\n?/g, "\n");
  }
  yield (held + (decode?.() ?? "")).replace(/\r\n?/g, "\n");
}
