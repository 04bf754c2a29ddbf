// From bytes to text, for files and for the viewer alike.
import { InputError } from "../../engine/errors.ts";
import { message } from "../../engine/messages/message.ts";

export type Chunks = AsyncIterable<Uint8Array>;

export class NotTextError extends InputError {}

/** The detector says Windows-1252 for any 8-bit text that has no Turkish letter. */
const ENCODINGS = ["UTF-8", "UTF-16", "windows-1254", "windows-1252"];
/** A Turkish letter of UTF-8, as Windows-1254 shows it. */
const MIXED_IN = /[ÃÄÅ][\x80-\xbfœŸ–‡]/;

const isAscii = (byte: number): boolean => byte > 0 && byte < 128;

async function encodingOf(bytes: Uint8Array): Promise<string> {
  const from = Math.max(0, bytes.findIndex((byte) => !isAscii(byte)) - 100);
  const { encoding } = (await import("jschardet")).detect(bytes.slice(from, from + 4096), {
    detectEncodings: ENCODINGS,
  });
  if (!encoding) throw new NotTextError(message("notText", message("chooseEncoding")));
  return encoding === "UTF-16" && bytes[0] === 0xfe ? "utf-16be" : encoding.replace("1252", "1254");
}

/** The same bytes, with a letter's first and last in one chunk. */
async function* wholeLetters(chunks: Chunks): Chunks {
  let held = new Uint8Array();
  for await (const chunk of chunks) {
    const bytes = held.length === 0 ? chunk : new Uint8Array([...held, ...chunk]);
    const cut = Math.max(bytes.findLastIndex((byte) => byte < 128) + 1, bytes.length - 64);
    yield bytes.subarray(0, cut);
    held = bytes.slice(cut);
  }
  yield held;
}

/**
 * Text in pieces, with every line ending in "\n". ASCII is the same in all that we detect, so the first chunk with
 * anything else decides.
 */
export async function* decodeText(
  chunks: Chunks,
  encoding?: string,
  onDetected?: (encoding: string) => void,
): AsyncGenerator<string> {
  let decoder = new TextDecoder(encoding, { fatal: true }), isKnown = Boolean(encoding), held = "";
  function decode(bytes?: Uint8Array): string {
    try {
      const text = held + decoder.decode(bytes, { stream: bytes !== undefined });
      if (!encoding && decoder.encoding === "windows-1254" && MIXED_IN.test(text)) throw new TypeError();
      held = bytes && text.endsWith("\r") ? "\r" : "";
      return text.slice(0, text.length - held.length).replace(/\r\n?/g, "\n");
    } catch {
      throw new InputError(message("notEncoding", decoder.encoding, message("chooseEncoding")));
    }
  }
  for await (const bytes of wholeLetters(chunks)) {
    if (!isKnown && !bytes.every(isAscii)) {
      [decoder, isKnown] = [new TextDecoder(await encodingOf(bytes), { fatal: true }), true];
      onDetected?.(decoder.encoding);
    }
    yield decode(bytes);
  }
  yield decode();
}
