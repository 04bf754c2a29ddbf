// Our own files of lines, which may be too large to hold in memory.
import { attempt } from "../errors.ts";
import { writeAll } from "./atomic.ts";

const CHUNK_BYTES = 1 << 16;
const NEWLINE = 10;

/** A file's complete lines from its start, each with the offset just past it. A last line with no end is left out. */
export function* completeLines(file: Pick<Deno.FsFile, "readSync">): Generator<{ text: string; end: number }, void> {
  const decoder = new TextDecoder();
  const chunk = new Uint8Array(CHUNK_BYTES);
  let text = "";
  for (let offset = 0, read; (read = file.readSync(chunk)) !== null; offset += read) {
    const bytes = chunk.subarray(0, read);
    let from = 0;
    for (let at; (at = bytes.indexOf(NEWLINE, from)) >= 0; from = at + 1, text = "") {
      yield { text: text + decoder.decode(bytes.subarray(from, at)), end: offset + at + 1 };
    }
    text += decoder.decode(bytes.subarray(from), { stream: true });
  }
}

/** Reads until the bytes are full or the file ends, and returns how many were read. */
export function readInto(file: Deno.FsFile, bytes: Uint8Array): number {
  let done = 0;
  for (let read; done < bytes.length && (read = file.readSync(bytes.subarray(done))) !== null;) done += read;
  return done;
}

/** The text in a run of a file's bytes, or in as many as it has. */
export function readAt(file: Deno.FsFile, offset: number, length: number): string {
  const bytes = new Uint8Array(length);
  file.seekSync(offset, Deno.SeekMode.Start);
  return new TextDecoder().decode(bytes.subarray(0, readInto(file, bytes)));
}

/** Lines that are put aside, and read back any number of times once they are all written. */
export class TemporaryLines implements Disposable, Iterable<string> {
  readonly #path = attempt("write to", "the temporary folder", () => Deno.makeTempFileSync({ prefix: "mangala-" }));
  readonly #file = Deno.openSync(this.#path, { read: true, write: true });
  #removed = false;

  constructor() {
    // Where an open file can be removed, it then vanishes even if the process is killed.
    if (Deno.build.os !== "windows") this.#remove();
  }

  #remove(): void {
    if (!this.#removed) Deno.removeSync(this.#path);
    this.#removed = true;
  }

  add(line: string): void {
    attempt("write", this.#path, () => writeAll(this.#file, `${line}\n`));
  }

  *[Symbol.iterator](): Generator<string> {
    let offset = 0;
    // Each reader keeps its own place, so that one may begin while another is under way.
    const readSync = (bytes: Uint8Array): number | null => {
      this.#file.seekSync(offset, Deno.SeekMode.Start);
      const read = this.#file.readSync(bytes);
      offset += read ?? 0;
      return read;
    };
    for (const { text } of completeLines({ readSync })) yield text;
  }

  [Symbol.dispose](): void {
    this.#file.close();
    this.#remove();
  }
}
