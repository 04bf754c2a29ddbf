// The folder of a season's site. It is published whole, so it never holds a stale page or a backup: what must be kept
// goes to a folder beside it. Nothing changes until `commit`.
import { copyFileSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { OWN_PAGE } from "../../../../analysis/records/run_files.ts";
import { OutputRecord } from "../../../jobs/output_record.ts";
import { freeBackupPath } from "../../../system/backups.ts";
import { attempt, statOrNull } from "../../../system/errors.ts";
import { AtomicFile, removeDrafts } from "../../../system/files/atomic.ts";
import { sha256, sha256OfFile } from "../../../system/hashes.ts";
import { note } from "../../../system/terminal/output.ts";

export const PAGE_FOLDERS = { games: "games", players: "players" };

export class SiteFolder implements Disposable {
  readonly #record: OutputRecord;
  /** By name, with no draft for a file that is already as it should be. */
  readonly #files = new Map<string, { checksum: string; draft?: AtomicFile }>();

  /** `items` are as for an `OutputRecord`. */
  constructor(private readonly folder: string, items: Iterable<unknown>) {
    this.#record = new OutputRecord(join(folder, ".mangala-site.json"), items, "game");
    for (const name of this.#pageFolders()) attempt("write to", folder, () => removeDrafts(join(folder, name)));
  }

  #pageFolders(): string[] {
    return Object.values(PAGE_FOLDERS).filter((name) => statOrNull(join(this.folder, name))?.isDirectory);
  }

  #checksumOf(name: string): string | undefined {
    const path = join(this.folder, name);
    return statOrNull(path)?.isFile ? sha256OfFile(path) : undefined;
  }

  write(name: string, contents: Uint8Array | string): void {
    // Two copies of a game have one page.
    if (this.#files.has(name)) return;
    const checksum = sha256(contents);
    // Thousands of pages cannot each wait for the disk. One that a power cut damages is made again by the next call.
    const draft = checksum === this.#checksumOf(name)
      ? undefined
      : new AtomicFile(join(this.folder, name), { cache: true });
    this.#files.set(name, { checksum, draft });
    draft?.write(contents);
    draft?.close();
  }

  #stalePages(): string[] {
    const pagesIn = (folder: string): string[] =>
      readdirSync(join(this.folder, folder)).filter((name) => OWN_PAGE.test(name)).map((name) => `${folder}/${name}`);
    return this.#pageFolders().flatMap(pagesIn).filter((name) => !this.#files.has(name));
  }

  /** Of the files that are about to go, copies those that were edited, or all of them if a game has gone too. */
  #backUp(names: string[]): void {
    const backup = freeBackupPath(resolve(this.folder));
    let why: string | undefined;
    for (const name of names) {
      const checksum = this.#checksumOf(name), reason = checksum && this.#record.reasonToKeep(name, checksum);
      if (!reason) continue;
      why = reason;
      attempt("write to", backup, () => {
        mkdirSync(dirname(join(backup, name)), { recursive: true });
        copyFileSync(join(this.folder, name), join(backup, name));
      });
    }
    if (why) note(`What changed in the earlier site is kept in ${relative(".", backup)}, since ${why}.`);
  }

  commit(): void {
    const stale = this.#stalePages(), changed = [...this.#files].filter(([, { draft }]) => draft);
    this.#backUp([...stale, ...changed.map(([name]) => name)]);
    for (const [name, { checksum, draft }] of this.#files) {
      draft?.commit();
      this.#record.add(name, checksum);
    }
    for (const name of stale) attempt("write to", this.folder, () => rmSync(join(this.folder, name)));
    this.#record.save();
  }

  [Symbol.dispose](): void {
    for (const { draft } of this.#files.values()) draft?.[Symbol.dispose]();
  }
}
