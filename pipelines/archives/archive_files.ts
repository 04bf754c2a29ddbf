// Which files a list of paths stands for.
import { basename, dirname, join, sep } from "node:path";
import { InputError } from "../../engine/errors.ts";
import { commandOfRun } from "../jobs/journal/journal.ts";
import { attempt, statOrNull } from "../system/files/errors.ts";

export interface ArchiveFile {
  path: string;
  /** A text file that was only found in a folder. If it holds no games, that is no fault. */
  optional: boolean;
}

export interface ArchiveFiles {
  files: ArchiveFile[];
  /** Files in folders whose names do not end like an archive's. */
  skipped: string[];
  /** Whether the path `out` exists in one of the folders. */
  surroundsOutput: boolean;
}

const ARCHIVE_NAME = /\.(mpgn|pgn|txt)(\.gz)?$|^[^.]*\.gz$/i;
/** What our own commands leave beside their games. */
const OWN_FILE = /\.(csv|jsonl?|html|parquet|log)$/;
export const ANNOTATED_NAME = "annotated.mpgn";

const realPath = (path: string): string => attempt("read", path, () => Deno.realPathSync(path));

/** Folders are searched to any depth, in name order. Reviews' output, and the path `out`, are never found in them. */
export function findArchives(paths: string[], out?: string): ArchiveFiles {
  const found: ArchiveFiles = { files: [], skipped: [], surroundsOutput: false };
  const output = out !== undefined && statOrNull(out) ? realPath(out) : undefined;
  const seen = new Set<string>();

  /** Links can lead to one file or folder by several paths. */
  function isNew(path: string): boolean {
    const real = realPath(path);
    if (seen.has(real)) return false;
    seen.add(real);
    return true;
  }

  function search(folder: string): void {
    if (output?.startsWith(join(realPath(folder), sep))) found.surroundsOutput = true;
    const names = attempt("read", folder, () => [...Deno.readDirSync(folder)].map(({ name }) => name));
    const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;
    for (const name of names.filter((name) => !name.startsWith(".")).sort(inNaturalOrder)) {
      const path = join(folder, name), info = statOrNull(path);
      if (info && (realPath(path) === output || (name === ANNOTATED_NAME && realPath(dirname(path)) === output))) {
        found.surroundsOutput = true;
        continue;
      }
      if (info?.isDirectory) {
        if (commandOfRun(path) !== "review" && isNew(path)) search(path);
      } else if (info?.isFile && ARCHIVE_NAME.test(name)) {
        if (isNew(path)) found.files.push({ path, optional: /\.txt$/i.test(basename(path)) });
      } else if (!(OWN_FILE.test(name) && commandOfRun(folder))) {
        found.skipped.push(path);
      }
    }
  }

  for (const path of paths) {
    if (path === "-" || !attempt("read", path, () => Deno.statSync(path)).isDirectory) {
      found.files.push({ path, optional: false });
    } else if (isNew(path)) search(path);
  }
  if (found.files.length === 0) throw new InputError(`${paths.join(", ")} holds no .mpgn, .pgn, .txt or .gz files`);
  return found;
}
