// Where a run goes, and what it may write over there.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { JOURNAL_NAME } from "../../analysis/records/run_files.ts";
import { InputError } from "../../engine/errors.ts";
import { writeAtomically } from "../system/files/atomic.ts";
import { attempt, statOrNull } from "../system/files/errors.ts";
import { refuseInputs } from "../system/files/output_guard.ts";
import { shortHash } from "../system/hashes.ts";
import { differenceOf, type RunIdentity } from "./journal/identity.ts";
import { headerOfRun } from "./journal/journal.ts";

const RUNS = "runs";

const namesIn = (folder: string): string[] =>
  statOrNull(folder)?.isDirectory ? attempt("read", folder, () => readdirSync(folder).sort()) : [];

export const journalBytes = (folder: string): number => statOrNull(join(folder, JOURNAL_NAME))?.size ?? 0;

function prefixOf({ command }: RunIdentity, title: string): string {
  const words = `${command} ${title}`.normalize("NFC").replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 70).replace(/-$/, "");
  return `${words}-`;
}

/** The folders under `runs/` that were begun with these settings and sizes, the fullest first. */
export function earlierFolders(
  identity: RunIdentity,
  title: string,
  sizes?: { table?: number; hash?: number },
): { folder: string; stored: RunIdentity }[] {
  const prefix = prefixOf(identity, title);
  const folders = namesIn(RUNS).filter((name) => name.startsWith(prefix)).map((name) => join(RUNS, name));
  const wanted = { ...identity, sizes: sizes && identity.needs };
  return folders.sort((a, b) => journalBytes(b) - journalBytes(a)).flatMap((folder) => {
    const stored = headerOfRun(folder)?.identity;
    return stored && !differenceOf(stored, wanted) ? [{ folder, stored }] : [];
  });
}

/** A folder under `runs/` that holds no run. Two commands that ask for the same at once get the same. */
export function newFolder(identity: RunIdentity, title: string): string {
  if (!statOrNull(RUNS)) writeAtomically(join(RUNS, ".gitignore"), "*\n");
  const { files: _, ...deciding } = identity;
  const first = join(RUNS, prefixOf(identity, title) + shortHash(JSON.stringify(deciding)).slice(0, 8));
  let folder = first;
  for (let copy = 2; journalBytes(folder) > 0; copy++) folder = `${first}-${copy}`;
  return folder;
}

/** A run writes over no input, and over nothing else unless the folder's journal shows it to be the run's own. */
export function guardFolder(folder: string, outputs: RegExp, inputs: string[] = []): void {
  for (const name of namesIn(folder).filter((name) => outputs.test(name))) {
    refuseInputs(join(folder, name), inputs);
    if (journalBytes(folder) === 0) {
      throw new InputError(`${folder} already holds ${name}, from something else: choose another --out`);
    }
  }
}
