import { REMAKE_OPTIONS, remakeData } from "../../dev/manifest/remake.ts";
import { print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";

async function run(names: string[], { json, ...options }: Flags<typeof REMAKE_OPTIONS>): Promise<void> {
  for await (const file of remakeData(names, options)) {
    if (json) printJson(file);
    else print(`${file.path}: ${file.status}`);
  }
}

export const dataCommand = defineCommand("data", {
  summary: "Make the files in data/ again from their manifest, or check them",
  examples: ["--check", "fixtures.json"],
  checks: REMAKE_OPTIONS,
  flags: {
    "--all": "the slow files too, which take over an hour",
    "--check": "change nothing, and fail if a file has drifted",
    "--folder <folder>": "a copy of data/ to work on instead",
  },
}).argument("[file...]").action(run);
