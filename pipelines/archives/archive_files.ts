// Which files a list of paths stands for.
import { basename, dirname, join } from "node:path";
import { noteTags } from "../../analysis/builds.ts";
import { type FoundFile, foundFile, inNaturalOrder, worthReading } from "../../analysis/records/run_files.ts";
import { type Game, playerName } from "../../engine/notation/game.ts";
import { buildsOfRun, buildTags } from "../jobs/builds.ts";
import { headerOfRun } from "../jobs/journal.ts";
import { recordOfRun } from "../jobs/run_record.ts";
import { attempt, statOrNull } from "../system/errors.ts";
import { startOf } from "../system/files/output_guard.ts";
import { redactPlayer } from "../system/redaction.ts";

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

/** Gives a function that tags a run's own games with its note, and with its builds, which earlier releases did not write. */
export function runTagger(path: string): (game: Game) => Game {
  const header = /^games(-\d+)?\./.test(basename(path)) ? headerOfRun(dirname(path)) : undefined;
  const builds = header && buildsOfRun(header);
  if (!builds?.size) return (game) => game;
  const { notes, started = header!.date } = recordOfRun(dirname(path));
  const noted = notes.at(-1) ? noteTags(notes.at(-1)!, started) : {};
  return (game) => {
    const names = [playerName(game, 1), playerName(game, 2)].map(redactPlayer);
    return { ...game, tags: { ...game.tags, ...buildTags(builds, names), ...noted } };
  };
}

/** Every file under a folder, in name order. Links can lead to one by several paths, so `seen` has the real ones. */
export function* filesUnder(folder: string, seen = new Set<string>()): Generator<FoundFile & { path: string }> {
  const names = attempt("read", folder, () => [...Deno.readDirSync(folder)].map(({ name }) => name));
  const siblings = new Set(names);
  for (const name of names.sort(inNaturalOrder)) {
    const path = join(folder, name), info = statOrNull(path);
    if (!info || seen.has(realPath(path))) continue;
    seen.add(realPath(path));
    const found = foundFile(name, siblings);
    if (info.isFile || found.isBackup) yield { path, ...found };
    else if (info.isDirectory) yield* filesUnder(path, seen);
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
