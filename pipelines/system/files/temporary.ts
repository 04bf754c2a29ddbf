import { writeAll } from "./atomic.ts";
import { attempt } from "./errors.ts";
import { completeLines } from "./lines.ts";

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
    this.#file.seekSync(0, Deno.SeekMode.Start);
    for (const { text } of completeLines(this.#file)) yield text;
  }

  [Symbol.dispose](): void {
    this.#file.close();
    this.#remove();
  }
}
