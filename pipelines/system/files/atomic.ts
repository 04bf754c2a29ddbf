// Files appear whole or not at all: they are written under another name, and renamed when complete.
import { basename, dirname, join } from "node:path";
import { attempt, statOrNull } from "../errors.ts";

const BUFFERED_CHARACTERS = 1 << 16;
const encoder = new TextEncoder();

/** An exit skips every `using`, so the drafts that are open then are removed here. */
const unfinished = new Set<AtomicFile>();
addEventListener("unload", () => unfinished.forEach((file) => file[Symbol.dispose]()));

export function writeAll(file: { writeSync(bytes: Uint8Array): number }, data: Uint8Array | string): void {
  const bytes = typeof data === "string" ? encoder.encode(data) : data;
  for (let written = 0; written < bytes.length;) written += file.writeSync(bytes.subarray(written));
}

/** A file in the making. Declare it with `using`, so that it is removed unless it was committed. */
export class AtomicFile implements Disposable {
  /** Called with the paths of both files, when the draft is complete and is about to replace one. */
  beforeReplacing?: (earlier: string, draft: string) => void;
  /** Where a link leads, so that the link stays one. */
  readonly #target: string;
  readonly #draft: string;
  #file?: Deno.FsFile;
  #pending = "";

  /** A `cache` does not wait for the disk: after a power cut its checksum is wrong, and it is made again. */
  constructor(readonly path: string, private readonly options: { cache?: boolean } = {}) {
    const existing = statOrNull(path);
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    const direct = existing && !existing.isFile;
    const target = this.#target = existing?.isFile && Deno.lstatSync(path).isSymlink ? Deno.realPathSync(path) : path;
    const draftName = `.${basename(target)}.${crypto.randomUUID().slice(0, 8)}.draft`;
    this.#draft = direct ? path : join(dirname(target), draftName);
    this.#file = attempt("write", path, () => {
      Deno.mkdirSync(dirname(path), { recursive: true });
      return Deno.openSync(this.#draft, { write: true, create: true, mode: existing?.mode ?? undefined });
    });
    unfinished.add(this);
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

  /** Ends the writing. The file stays a draft until `commit`. */
  close(): void {
    const file = this.#file;
    if (!file) return;
    this.#flush();
    attempt("write", this.path, () => {
      // Otherwise a power cut could leave the new name with no contents, and the old ones gone.
      if (this.#draft !== this.#target && !this.options.cache) file.syncSync();
      file.close();
    });
    this.#file = undefined;
  }

  commit(): void {
    this.close();
    if (this.#draft !== this.#target) {
      if (statOrNull(this.#target)) this.beforeReplacing?.(this.#target, this.#draft);
      attempt("write", this.path, () => Deno.renameSync(this.#draft, this.#target));
    }
    unfinished.delete(this);
  }

  [Symbol.dispose](): void {
    this.#file?.close();
    this.#file = undefined;
    unfinished.delete(this);
    if (this.#draft !== this.#target && statOrNull(this.#draft)) Deno.removeSync(this.#draft);
  }
}

export function writeAtomically(path: string, contents: Uint8Array | string): void {
  using file = new AtomicFile(path);
  file.write(contents);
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
