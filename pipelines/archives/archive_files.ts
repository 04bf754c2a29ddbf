// Which files a list of paths stands for.
import { dirname, join } from "node:path";
import { type FoundFile, foundFile, inNaturalOrder, worthReading } from "../../analysis/records/run_files.ts";
import { attempt, statOrNull } from "../system/errors.ts";
import { startOf } from "../system/files/output_guard.ts";

export interface ArchiveFiles {
  /** `found` is for one that was in a folder, and not named. */
  files: { path: string; found?: FoundFile }[];
  backups: string[];
}

const realPath = (path: string): string => attempt("read", path, () => Deno.realPathSync(path));

/** A table of games from an earlier release names no rules, but the MPGN that was written beside it does. */
export function rulesBeside(path: string): string | undefined {
  if (!path.endsWith(".csv")) return undefined;
  return /^\[Rules "(.+)"\]/m.exec(startOf(path.replace(/csv$/, "mpgn")))?.[1];
}

/** Every file under a folder, in name order. Links can lead to one by several paths, so `seen` has the real ones. */
export function* filesUnder(folder: string, seen = new Set<string>()): Generator<FoundFile & { path: string }> {
  const names = attempt("read", folder, () => [...Deno.readDirSync(folder)].map(({ name }) => name));
  const siblings = new Set(names);
  for (const name of names.sort(inNaturalOrder)) {
    const path = join(folder, name), info = statOrNull(path);
    if (!info || seen.has(realPath(path))) continue;
    seen.add(realPath(path));
    if (info.isDirectory) yield* filesUnder(path, seen);
    else if (info.isFile) yield { path, ...foundFile(name, siblings) };
  }
}

/** The call's own output and aliases are never found in a folder. */
export function findArchives(paths: string[], { out, aliases }: { out?: string; aliases?: string }): ArchiveFiles {
  const archives: ArchiveFiles = { files: [], backups: [] };
  const seen = new Set([out, aliases].flatMap((path) => path && statOrNull(path)?.isFile ? [realPath(path)] : []));
  const output = out && statOrNull(out) ? realPath(out) : undefined;
  for (const path of paths) {
    if (path === "-" || !attempt("read", path, () => Deno.statSync(path)).isDirectory) archives.files.push({ path });
    else {
      const top = realPath(path), all = filesUnder(path, seen.add(top)).toArray();
      const isAtTop = (file: { path: string }): boolean => top !== output && realPath(dirname(file.path)) === top;
      for (const found of worthReading(all, isAtTop)) archives.files.push({ path: found.path, found });
      for (const found of all) if (found.isBackup) archives.backups.push(found.path);
    }
  }
  return archives;
}
