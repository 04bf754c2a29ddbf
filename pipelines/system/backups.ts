// Nothing that a file held is lost to a command's output. Where the new file lacks any of it, the old one stays beside
// it as NAME.1.bak, NAME.2.bak and so on.
import { attempt, statOrNull } from "./errors.ts";
import { AtomicFile } from "./files/atomic.ts";
import { sha256OfFile } from "./hashes.ts";
import { note } from "./terminal/output.ts";

export function freeBackupPath(path: string): string {
  let number = 1;
  while (statOrNull(`${path}.${number}.bak`)) number++;
  return `${path}.${number}.bak`;
}

/** `why` completes "since …". */
export function moveToBackup(path: string, why: string): void {
  const backup = freeBackupPath(path);
  attempt("keep a copy of", path, () => Deno.renameSync(path, backup));
  note(`The earlier file is kept as ${backup}, since ${why}.`);
}

/** Given the paths of both files, it says why the earlier must be kept, or gives undefined if nothing would be lost. */
export type ReasonToKeep = (earlier: string, draft: string) => string | undefined;

const startsWith = (path: string, start: string): boolean =>
  sha256OfFile(path, Deno.statSync(start).size) === sha256OfFile(start);

/** A file that has only grown needs no backup. */
export function commitWithBackup(file: AtomicFile, reasonToKeep: ReasonToKeep = () => "the new one differs"): void {
  file.beforeReplacing = (earlier, draft) => {
    const why = startsWith(draft, earlier) ? undefined : reasonToKeep(earlier, draft);
    if (why) moveToBackup(earlier, why);
  };
  file.commit();
}

export function writeWithBackup(path: string, contents: Uint8Array | string): void {
  using file = new AtomicFile(path);
  file.write(contents);
  commitWithBackup(file);
}
