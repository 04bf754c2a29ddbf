import { plain } from "../../../engine/text.ts";
import { writeSite } from "../../frontends/site/write_site.ts";
import { PATH } from "../../system/files/errors.ts";
import { print, printJson } from "../../system/terminal/output.ts";
import { defineCommand } from "../define_command.ts";

async function run({ out, book, json }: { out: string; book?: string; json?: boolean }): Promise<void> {
  const written = await writeSite(out, book);
  if (json) return printJson(written);
  print(`${plain(out)} is ready for any static host.\n${plain(written.singleFile)} works by itself, opened from disk.`);
}

export const siteCommand = defineCommand("site", {
  summary: "Write the viewer as a folder for a static host, and as one HTML file",
  examples: ["--out public"],
  checks: { out: PATH.or("site"), book: PATH },
  flags: { "--out <folder>": "where to write it" },
}).action(run);
