// Files appear whole or not at all: they are written under another name, and renamed when complete.
import { basename, dirname, join } from "node:path";
import { attempt, statOrNull } from "./errors.ts";

const BUFFERED_CHARACTERS = 1 << 16;
const encoder = new TextEncoder();

export function writeAll(file: { writeSync(bytes: Uint8Array): number }, data: Uint8Array | string): void {
  const bytes = typeof data === "string" ? encoder.encode(data) : data;
  for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
}

/** A file in the making. Declare it with `using`, so that it is removed unless it was committed. */
export class AtomicFile implements Disposable {
  readonly #draft: string;
  #file?: Deno.FsFile;
  #pending = "";

  constructor(readonly path: string) {
    const existing = statOrNull(path);
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    const direct = existing && !existing.isFile;
    this.#draft = direct ? path : join(dirname(path), `.${basename(path)}.${crypto.randomUUID().slice(0, 8)}.draft`);
    this.#file = attempt("write", path, () => {
      Deno.mkdirSync(dirname(path), { recursive: true });
      return Deno.openSync(this.#draft, { write: true, create: true });
    });
  }

  write(data: Uint8Array | string): void {
    if (typeof data === "string" && (this.#pending += data).length < BUFFERED_CHARACTERS) return;
    this.#flush();
    if (typeof data !== "string") attempt("write", this.path, () => writeAll(this.#file!, data));
  }

  #flush(): void {
    attempt("write", this.path, () => writeAll(this.#file!, this.#pending));
    this.#pending = "";
  }

  commit(): void {
    this.#flush();
    this.#file!.close();
    this.#file = undefined;
    if (this.#draft !== this.path) attempt("write", this.path, () => Deno.renameSync(this.#draft, this.path));
  }

  [Symbol.dispose](): void {
    this.#file?.close();
    this.#file = undefined;
    if (this.#draft !== this.path && statOrNull(this.#draft)) Deno.removeSync(this.#draft);
  }
}

export function writeAtomically(path: string, ...parts: (Uint8Array | string)[]): void {
  using file = new AtomicFile(path);
  for (const part of parts) file.write(part);
  file.commit();
}

export function writeJson(path: string, value: unknown): void {
  writeAtomically(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** Removes what killed processes left unfinished. Drafts changed more recently may still be in use. */
export function removeDrafts(folder: string, olderThanMilliseconds = 0): void {
  for (const { name } of Deno.readDirSync(folder)) {
    if (!/^\..+\.[0-9a-f]{8}\.draft$/.test(name)) continue;
    const changed = statOrNull(join(folder, name))?.mtime?.getTime() ?? Infinity;
    if (Date.now() - changed >= olderThanMilliseconds) Deno.removeSync(join(folder, name));
  }
}
