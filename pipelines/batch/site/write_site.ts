import { join } from "node:path";
import { InputError } from "../../../engine/errors.ts";
import { bookAt } from "../../host/engine_files.ts";
import { statOrNull } from "../../system/errors.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { refuseInputs, startOf } from "../../system/files/output_guard.ts";
import { readBytes } from "../../system/files/stored.ts";
import { sha256 } from "../../system/hashes.ts";
import { buildSingleFile, buildSite, finishSite, SERVICE_WORKER, SINGLE_FILE, type Site } from "./build.ts";

/** The files of a site that we wrote here before, as its service worker lists them. */
function earlierFiles(folder: string): string[] {
  const listed = /^const RELEASE = \{"id":"\w+","files":(\[.*?\])/.exec(startOf(join(folder, SERVICE_WORKER)))?.[1];
  return listed ? [...JSON.parse(listed), "index.html", SERVICE_WORKER, SINGLE_FILE] : [];
}

/** Writes all of the site, or none of it if it would replace a file that is not ours. */
export async function writeSite(
  folder: string,
  bookPath?: string,
): Promise<{ out: string; files: string[]; singleFile: string }> {
  const book = bookPath === undefined ? undefined : bookAt(bookPath);
  const hosted = finishSite(await buildSite(), book);
  const site: Site = new Map([[SINGLE_FILE, await buildSingleFile(hosted)], ...hosted]);
  const ours = earlierFiles(folder);
  for (const [name, bytes] of site) {
    const path = join(folder, name);
    refuseInputs(path, [bookPath]);
    if (statOrNull(path) && !ours.includes(name) && sha256(readBytes(path)) !== sha256(bytes)) {
      throw new InputError(`${folder} already holds ${name}, from something else: choose another --out`);
    }
  }
  // The page comes last, so that it never names a script that is not there yet.
  for (const [name, bytes] of [...site].reverse()) writeAtomically(join(folder, name), bytes);
  return { out: folder, files: [...hosted.keys()], singleFile: join(folder, SINGLE_FILE) };
}
