// Which files a list of paths stands for.
import { dirname, join } from "node:path";
import {
  ANNOTATED_NAME,
  ARCHIVE_KINDS,
  inNaturalOrder,
  isArchiveName,
  isOwnTable,
  isTableName,
} from "../../analysis/records/file_names.ts";
import { InputError } from "../../engine/errors.ts";
import { commandOfRun } from "../jobs/journal/journal.ts";
import { isBackupName } from "../system/backups.ts";
import { attempt, statOrNull } from "../system/files/errors.ts";
import { startOf } from "../system/files/output_guard.ts";

export interface ArchiveFile {
  path: string;
  /** A text file or a table that was only found in a folder. If it holds no games, that is no fault. */
  optional: boolean;
}

export interface ArchiveFiles {
  files: ArchiveFile[];
  /** Files in folders whose names do not end like an archive's. */
  skipped: string[];
}

/** What our own commands leave beside their games. */
const OWN_FILE = /\.(jsonl?|html|parquet|log)$|^README\.md$/;

const realPath = (path: string): string => attempt("read", path, () => Deno.realPathSync(path));

/** A table of games from an earlier release names no rules, but the MPGN that was written beside it does. */
export function rulesBeside(path: string): string | undefined {
  if (!path.endsWith(".csv")) return undefined;
  return /^\[Rules "(.+)"\]/m.exec(startOf(path.replace(/csv$/, "mpgn")))?.[1];
}

/** Folders are searched to any depth, in name order. Reviews' output, and the call's other files, are never found in them. */
export function findArchives(paths: string[], { out, aliases }: { out?: string; aliases?: string }): ArchiveFiles {
  const found: ArchiveFiles = { files: [], skipped: [] };
  const output = out !== undefined && statOrNull(out) ? realPath(out) : undefined;
  const seen = new Set<string>(aliases !== undefined && statOrNull(aliases) ? [realPath(aliases)] : []);

  /** Links can lead to one file or folder by several paths. */
  function isNew(path: string): boolean {
    const real = realPath(path);
    if (seen.has(real)) return false;
    seen.add(real);
    return true;
  }

  function search(folder: string): void {
    const names = attempt("read", folder, () => [...Deno.readDirSync(folder)].map(({ name }) => name));

    for (const name of names.filter((name) => !name.startsWith(".") && !isBackupName(name)).sort(inNaturalOrder)) {
      const path = join(folder, name), info = statOrNull(path);
      if (info && (realPath(path) === output || (name === ANNOTATED_NAME && realPath(dirname(path)) === output))) {
        continue;
      }
      if (info?.isDirectory) {
        if (commandOfRun(path) !== "review" && isNew(path)) search(path);
      } else if (info?.isFile && isArchiveName(name)) {
        const optional = /\.txt$/i.test(name) || isTableName(name);
        if (!isOwnTable(name, names) && isNew(path)) found.files.push({ path, optional });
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
  if (found.files.length === 0) throw new InputError(`${paths.join(", ")} holds no ${ARCHIVE_KINDS} files`);
  return found;
}
