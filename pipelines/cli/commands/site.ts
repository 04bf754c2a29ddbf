import { join } from "node:path";
import { Option } from "commander";
import { InputError } from "../../../engine/errors.ts";
import { writeAtomically } from "../../files/atomic.ts";
import { statOrNull } from "../../files/errors.ts";
import { buildSingleFile, buildSite, SINGLE_FILE } from "../../site/build.ts";
import { plain, print, printJson } from "../../terminal/output.ts";
import { defineCommand } from "../options.ts";

async function run({ out, json }: { out: string; json?: boolean }): Promise<void> {
  const file = join(out, SINGLE_FILE);
  if (statOrNull(join(out, "index.html")) && !statOrNull(join(out, "kernel.wasm"))) {
    throw new InputError(`${out} already holds another site's index.html: choose another --out`);
  }
  const site = await buildSite();
  const single = await buildSingleFile(site);
  // The page comes last, so that it never names a script that is not there yet.
  for (const [name, bytes] of [...site].reverse()) writeAtomically(join(out, name), bytes);
  writeAtomically(file, single);
  if (json) printJson({ out, files: [...site.keys()], singleFile: file });
  else print(`${plain(out)} is ready for any static host.\n${plain(file)} works by itself, opened from disk.`);
}

export const site = defineCommand("site", {
  summary: "Write the viewer as a folder for a static host, and as one HTML file",
  examples: ["--out public"],
}, [new Option("--out <folder>", "where to write it").default("site"), "json"]).action(run);
