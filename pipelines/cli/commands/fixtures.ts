import { plain } from "../../../engine/text.ts";
import {
  checkFixtures,
  FIXTURE_CHECK_OPTIONS,
  type FixtureFailure,
  type FixtureReport,
} from "../../batch/fixtures/check.ts";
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

const MOST_CAUSES_SHOWN = 12;

function causeText({ cause, isConvention, cases, example }: FixtureReport["causes"][number]): string {
  const heading = `${plural(cases, "case")}${isConvention ? ", by convention" : ""}. ${cause}.`;
  const differences = example.differences.map((text) => `\n  ${text}`).join("");
  const boards = example.boards && !isConvention ? `\n\n${example.boards}` : "";
  return `${heading}\nThe smallest is case ${example.case}:${differences}${boards}\n`;
}

function otherRulesText({ rules, wrongBoards }: NonNullable<FixtureReport["otherRules"]>): string {
  const fit = wrongBoards === 0 ? `match ${rules}` : `are closer to ${rules}, under which ${count(wrongBoards)} differ`;
  return `The file's boards ${fit}. To check it under those rules, add --rules ${rules}`;
}

async function check(path: string, { json, ...options }: Flags<typeof FIXTURE_CHECK_OPTIONS>): Promise<void> {
  const report = await checkFixtures(path, options);
  const { cases, failed, onlyConventions, causes, otherRules, failures } = report;
  if (failed > 0) Deno.exitCode = 1;
  if (json) {
    const bare = ({ boards: _, ...failure }: FixtureFailure): object => failure;
    const shortCauses = causes.map((cause) => ({ ...cause, example: bare(cause.example) }));
    return printJson({ ...report, causes: shortCauses, failures: failures.map(bare) });
  }
  for (const cause of causes.slice(0, MOST_CAUSES_SHOWN)) print(causeText(cause));
  if (causes.length > MOST_CAUSES_SHOWN) {
    print(`--json also has ${plural(causes.length - MOST_CAUSES_SHOWN, "more cause")}.\n`);
  }
  const conventions = onlyConventions > 0
    ? `, ${count(onlyConventions)} of them only by the conventions of a finished game`
    : "";
  print(`${plural(cases, "case")}, ${count(failed)} failed${conventions}`);
  if (otherRules) print(otherRulesText(otherRules));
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
    summary: "Check a fixture file, and group its failures by cause",
    examples: ["cases.json"],
    checks: FIXTURE_CHECK_OPTIONS,
  }).argument("<file>").action(check),
];

export const fixturesCommand = defineCommand("fixtures", {
  summary: "Make or check test cases for other Mangala programs",
  examples: ["check data/fixtures.json"],
  subcommands: SUBCOMMANDS,
});
