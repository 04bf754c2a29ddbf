// From bytes to text, whatever saved them: gzip, UTF-8, Notepad's UTF-16, or Turkish Windows' own code page.
import { InputError } from "../errors.ts";

type Bytes = Uint8Array<ArrayBuffer>;
type Chunks = AsyncIterable<Bytes>;

const SNIFFED_BYTES = 1024;
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function join(first: Uint8Array, second: Bytes): Bytes {
  if (first.length === 0) return second;
  const joined = new Uint8Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}

/** The first bytes of a stream, and the stream again from its start. */
async function peek(chunks: Chunks): Promise<[Bytes, Chunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  let head: Bytes = new Uint8Array();
  for (let next; head.length < SNIFFED_BYTES && !(next = await iterator.next()).done;) head = join(head, next.value);
  async function* again(): Chunks {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [head.subarray(0, SNIFFED_BYTES), again()];
}

async function* gunzip(chunks: Chunks): Chunks {
  const iterator = chunks[Symbol.asyncIterator]();
  const source = new ReadableStream<BufferSource>({
    async pull(controller) {
      const { done, value } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void await iterator.return?.(),
  });
  const reader = source.pipeThrough(new DecompressionStream("gzip")).getReader();
  try {
    for (let next; !(next = await reader.read()).done;) yield next.value;
  } catch (error) {
    throw error instanceof InputError ? error : new InputError("the gzip data is damaged or cut short");
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** By its mark, or else by the zero byte that UTF-16 gives to nearly every Latin letter. */
function utf16Kind(head: Bytes): string | undefined {
  const zeros = (parity: number): number => head.filter((byte, at) => at % 2 === parity && byte === 0).length;
  if ((head[0] === 0xff && head[1] === 0xfe) || (zeros(1) > head.length / 4 && zeros(0) < 4)) return "utf-16le";
  if ((head[0] === 0xfe && head[1] === 0xff) || (zeros(0) > head.length / 4 && zeros(1) < 4)) return "utf-16be";
}

function isBinary(head: Bytes): boolean {
  return head.filter((byte) => byte < 9 || (byte > 13 && byte < 26)).length > head.length / 50;
}

/** Joined files may mix encodings, so each line that is not UTF-8 is read as Windows-1254. */
function decodeLines(bytes: Bytes): string {
  try {
    return utf8.decode(bytes);
  } catch {
    const middle = bytes.indexOf(10, bytes.length / 2 - 1) + 1;
    const cut = middle > 0 && middle < bytes.length ? middle : bytes.lastIndexOf(10, -2) + 1;
    if (cut === 0) return new TextDecoder("windows-1254").decode(bytes);
    return decodeLines(bytes.subarray(0, cut)) + decodeLines(bytes.subarray(cut));
  }
}

async function* decodeEightBit(chunks: Chunks): AsyncGenerator<string> {
  let rest: Bytes = new Uint8Array();
  for await (const chunk of chunks) {
    const bytes = join(rest, chunk);
    // Cut after a line, or in a very long line after a byte that is a whole character.
    let cut = bytes.lastIndexOf(10) + 1;
    if (cut === 0 && bytes.length > 1 << 16) cut = bytes.findLastIndex((byte) => byte < 128) + 1 || bytes.length;
    yield decodeLines(bytes.subarray(0, cut));
    rest = bytes.subarray(cut);
  }
  yield decodeLines(rest);
}

async function* decodeUtf16(chunks: Chunks, kind: string): AsyncGenerator<string> {
  const decoder = new TextDecoder(kind);
  for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

/** Text in pieces, with every line ending in "\n". */
export async function* decodeText(source: Chunks): AsyncGenerator<string> {
  let [head, chunks] = await peek(source);
  if (head[0] === 0x1f && head[1] === 0x8b) [head, chunks] = await peek(gunzip(chunks));
  const kind = utf16Kind(head);
  let afterReturn = false;
  for await (const piece of kind ? decodeUtf16(chunks, kind) : decodeEightBit(chunks)) {
    if (!kind && isBinary(head)) throw new InputError("it is a binary file, not text");
    head = head.subarray(0, 0);
    yield (afterReturn && piece[0] === "\n" ? piece.slice(1) : piece).replace(/\r\n?/g, "\n");
    if (piece) afterReturn = piece.endsWith("\r");
  }
}
