import { makeSuite, SUITE_OPTIONS } from "../../batch/suite.ts";
import { plural } from "../../system/terminal/format.ts";
import { note, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { ARCHIVE_FLAGS, ARCHIVE_STONES, ARCHIVES_HELP, outFlag } from "../shared_flags.ts";
import { noteOnInput } from "../text/input.ts";

async function run(
  paths: string[],
  { json, out, ...options }: Flags<typeof SUITE_OPTIONS> & { out: string },
): Promise<void> {
  const { positions, input } = await makeSuite(paths, out, options);
  if (json) printJson({ positions, out: positions > 0 ? out : null });
  else if (positions > 0) note(`Wrote ${plural(positions, "position")} to ${out}`);
  noteOnInput(input, input.games, options.lang);
  if (positions === 0) Deno.exitCode ||= 1;
}

export const suiteCommand = defineCommand("suite", {
  summary: "Make a test suite of proven positions from games, grouped by phase and difficulty",
  examples: ["data/sample.mpgn --count 1 --out own-suite.jsonl"],
  notes: ARCHIVES_HELP,
  checks: SUITE_OPTIONS,
  flags: { ...ARCHIVE_STONES, ...ARCHIVE_FLAGS, "--count <n>": "positions in each group" },
  options: [outFlag("where to write it")],
}).argument("<file...>").action(run);
