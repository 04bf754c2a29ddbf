import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Book } from "../../../engine/search/book.ts";
import { statOrNull } from "../../system/errors.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { readBytes } from "../../system/files/stored.ts";
import { sha256 } from "../../system/hashes.ts";
import { cacheFolder, projectPath } from "../../system/project.ts";
import { showStatus } from "../../system/terminal/output.ts";
import { buildSingleFile, buildSite, finishSite, SINGLE_FILE, type Site, siteDataPaths } from "./build.ts";

function sourcesHash(): string {
  const filesIn = (folder: string): string[] =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).sort().map((name) => join(folder, name));
  const sources = ["engine", "analysis", "pipelines/batch/site"].map(projectPath).flatMap(filesIn);
  const paths = [...sources, ...siteDataPaths(), projectPath("data/chances.json"), projectPath("deno.lock")];
  return sha256(paths.filter((path) => statOrNull(path)?.isFile).map((path) => sha256(readBytes(path))).join());
}

/** Files from the cache, unless their sources have changed. A cache that cannot be read or written only costs a build. */
async function cached(name: string, build: () => Promise<Site>): Promise<Site> {
  const path = join(cacheFolder(), name);
  const sources = sourcesHash();
  try {
    const stored: { sources: string; files: [string, string][] } = JSON.parse(Deno.readTextFileSync(path));
    if (stored.sources === sources) {
      return new Map(stored.files.map(([name, contents]) => [name, Uint8Array.fromBase64(contents)]));
    }
  } catch { /* built below */ }
  showStatus("Building the viewer");
  const site = await build();
  const files = [...site].map(([name, contents]) => [name, contents.toBase64()]);
  try {
    writeAtomically(path, JSON.stringify({ sources, files }));
  } catch { /* built again next time */ }
  return site;
}

export const cachedSite = async (book?: Book): Promise<Site> => finishSite(await cached("site.json", buildSite), book);

export async function cachedSingleFile(): Promise<Uint8Array> {
  const build = async (): Promise<Site> => new Map([[SINGLE_FILE, await buildSingleFile(await cachedSite())]]);
  return (await cached("single-file.json", build)).get(SINGLE_FILE)!;
}
