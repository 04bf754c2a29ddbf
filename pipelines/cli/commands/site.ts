import { join } from "node:path";
import { Option } from "commander";
import { buildSingleFile, buildSite, SINGLE_FILE } from "../../frontends/site/build.ts";
import { writeSite } from "../../frontends/site/write_site.ts";
import { plain, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand } from "../options.ts";

async function run({ out, json }: { out: string; json?: boolean }): Promise<void> {
  const file = join(out, SINGLE_FILE);
  const site = await buildSite();
  const single = new TextEncoder().encode(await buildSingleFile(site));
  writeSite(out, new Map([[SINGLE_FILE, single], ...site]));
  if (json) printJson({ out, files: [...site.keys()], singleFile: file });
  else print(`${plain(out)} is ready for any static host.\n${plain(file)} works by itself, opened from disk.`);
}

export const site = defineCommand("site", {
  summary: "Write the viewer as a folder for a static host, and as one HTML file",
  examples: ["--out public"],
}, [new Option("--out <folder>", "where to write it").default("site"), "json"]).action(run);
