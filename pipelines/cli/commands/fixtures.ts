import { Option } from "commander";
import { checkFixtures } from "../../batch/fixtures/check.ts";
import { generateFixtures } from "../../batch/fixtures/generate.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { within } from "../../system/files/errors.ts";
import { guardOutput } from "../../system/files/output_guard.ts";
import { readText, sourceName } from "../../system/files/text.ts";
import { count, plural, table } from "../../system/terminal/format.ts";
import { plain, print, printJson } from "../../system/terminal/output.ts";
import { type CommonFlags, defineCommand, integerOption } from "../options.ts";

const MOST_FILE_BYTES = 100e6;
const FIXTURES = { name: "fixtures", start: /^\s*\[\s*\{[^]*"expected_state"/ };

function generate(flags: CommonFlags & { out: string; count: number }): void {
  guardOutput(flags.out, FIXTURES);
  const { fixtures, coverage } = generateFixtures(flags.rules, flags.count, flags.seed);
  const text = `[\n${fixtures.map((fixture) => JSON.stringify(fixture)).join(",\n")}\n]\n`;
  writeAtomically(flags.out, text);
  const features = [...coverage].sort(([a], [b]) => a < b ? -1 : 1);
  const { cases, failures } = checkFixtures(text, flags.rules);
  if (flags.json) return printJson({ cases, failed: failures.length, coverage: Object.fromEntries(features) });
  print(`${table([["Rule", "Cases"], ...features])}\n\nWrote ${plural(cases, "case")} to ${plain(flags.out)}`);
}

async function check(path: string, flags: CommonFlags): Promise<void> {
  const text = await readText(path, MOST_FILE_BYTES);
  const { cases, failures } = within(sourceName(path), () => checkFixtures(text, flags.rules));
  if (failures.length > 0) Deno.exitCode = 1;
  if (flags.json) {
    return printJson({
      cases,
      failed: failures.length,
      failures: failures.map(({ boards: _, ...failure }) => failure),
    });
  }
  for (const failure of failures) {
    print(`Case ${failure.case}: ${failure.differences.join("; ")}\n${failure.boards && `\n${failure.boards}\n`}`);
  }
  print(`${plural(cases, "case")}, ${count(failures.length)} failed`);
}

export const fixtures = defineCommand("fixtures", {
  summary: "Make or check test cases for other Mangala programs",
  examples: ["check data/fixtures.json"],
}, [])
  .addCommand(
    defineCommand("generate", {
      summary: "Write cases that cover every rule, in mangala-game's schema",
      examples: ["--out cases.json"],
    }, [
      new Option("--out <file>", "where to write them").makeOptionMandatory(),
      integerOption("--count <n>", "how many", 2000, 200_000).default(2400),
      "rules",
      "seed",
      "json",
    ]).action(generate),
  )
  .addCommand(
    defineCommand("check", {
      summary: "Check a fixture file, and show each difference on a board",
      examples: ["cases.json"],
    }, [
      "rules",
      "json",
    ]).argument("<file>").action(check),
  );
