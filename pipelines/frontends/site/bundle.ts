// Bundles a script for the browser. `deno bundle` would download its own esbuild on first use, and so fail offline.
import { createRequire, findPackageJSON } from "node:module";
import { basename, dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildOptions, Plugin } from "esbuild";
import { Failure, messageOf } from "../../system/errors.ts";
import { projectPath } from "../../system/project.ts";

const BARE_NAME = /^(@[\w.-]+\/)?[\w-][\w.-]*$/;

/** Packages are in Deno's cache, not in a `node_modules`. Given the folder, esbuild picks its files for browsers. */
const DENOS_PACKAGES: Plugin = {
  name: "Deno's packages",
  setup(build): void {
    build.onResolve({ filter: BARE_NAME }, ({ path: name, importer, kind, resolveDir }) => {
      const isOurs = importer.endsWith(".ts");
      const main = isOurs ? import.meta.resolve(name) : pathToFileURL(createRequire(importer).resolve(name));
      return build.resolve(dirname(findPackageJSON(main)!), { kind, resolveDir });
    });
  },
};

/** The names and contents of the files that it makes. */
export async function bundle(entry: string, options: BuildOptions): Promise<Map<string, Uint8Array>> {
  const esbuild = await import("esbuild");
  try {
    const { outputFiles } = await esbuild.build({
      ...options,
      entryPoints: [entry],
      absWorkingDir: projectPath("."),
      outdir: ".",
      write: false,
      bundle: true,
      minify: true,
      logLevel: "silent",
      // Otherwise it obeys any tsconfig.json in a folder above ours.
      tsconfigRaw: {},
      plugins: [DENOS_PACKAGES],
    });
    return new Map(outputFiles.map(({ path, contents }) => [basename(path), contents]));
  } catch (error) {
    throw new Failure(`building the viewer failed: ${messageOf(error)}`);
  }
}
