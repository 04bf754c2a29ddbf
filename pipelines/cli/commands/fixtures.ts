import { plain } from "../../../engine/text.ts";
import { checkFixtures, FIXTURE_CHECK_OPTIONS } from "../../batch/fixtures/check.ts";
import { coverageOf, FIXTURE_OPTIONS, generateFixtures } from "../../batch/fixtures/generate.ts";
import { count, plural, table } from "../../system/terminal/format.ts";
import { print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";
import { outFlag } from "../shared_flags.ts";

async function generate({ json, ...options }: Flags<typeof FIXTURE_OPTIONS>): Promise<void> {
  const fixtures = generateFixtures(options);
  const coverage = coverageOf(fixtures);
  const { cases, failed } = await checkFixtures(fixtures, { rules: options.rules });
  if (json) printJson({ cases, failed, coverage: Object.fromEntries(coverage) });
  else print(`${table([["Rule", "Cases"], ...coverage])}\n\nWrote ${plural(cases, "case")} to ${plain(options.out!)}`);
}

async function check(path: string, { json, ...options }: Flags<typeof FIXTURE_CHECK_OPTIONS>): Promise<void> {
  const { cases, failed, failures } = await checkFixtures(path, options);
  if (failed > 0) Deno.exitCode = 1;
  if (json) return printJson({ cases, failed, failures: failures.map(({ boards: _, ...failure }) => failure) });
  for (const failure of failures) {
    print(`Case ${failure.case}: ${failure.differences.join("; ")}\n${failure.boards && `\n${failure.boards}\n`}`);
  }
  print(`${plural(cases, "case")}, ${count(failed)} failed`);
}

const SUBCOMMANDS = [
  defineCommand("generate", {
    summary: "Write cases that cover every rule, in mangala-game's schema",
    examples: ["--out cases.json"],
    checks: FIXTURE_OPTIONS,
    flags: { "--count <n>": "how many" },
    options: [outFlag("where to write them")],
  }).action(generate),

  defineCommand("check", {
    summary: "Check a fixture file, and show each difference on a board",
    examples: ["cases.json"],
    checks: FIXTURE_CHECK_OPTIONS,
  }).argument("<file>").action(check),
];

export const fixturesCommand = defineCommand("fixtures", {
  summary: "Make or check test cases for other Mangala programs",
  examples: ["check data/fixtures.json"],
  subcommands: SUBCOMMANDS,
});
