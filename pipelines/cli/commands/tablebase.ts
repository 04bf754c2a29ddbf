import { gigabytes } from "../../../engine/kernel/memory_map.ts";
import { plain } from "../../../engine/text.ts";
import { buildTable, sumUpTable, TABLE_OPTIONS, VERIFY_OPTIONS, verifyTable } from "../../batch/tablebase.ts";
import { formatCsv } from "../../system/files/csv.ts";
import { count, duration } from "../../system/terminal/format.ts";
import { endWithReader, print, printJson, printRaw } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";

async function build({ json, ...options }: Flags<typeof TABLE_OPTIONS>): Promise<void> {
  const built = await buildTable(options);
  const { rules, stones, positions, seconds, folder } = built;
  if (json) return printJson(built);
  print(`The ${stones}-stone tablebase for ${rules} is ready after ${duration(seconds)}.`);
  print(`${count(positions)} positions, ${gigabytes(positions)}, in ${plain(folder)}`);
}

async function stats({ json: _, ...options }: Flags<typeof TABLE_OPTIONS>): Promise<void> {
  const rows = await sumUpTable(options);
  printRaw(formatCsv([["stones", "positions", "sum", "sum_of_squares"], ...rows.map(Object.values)]));
}

async function verify({ json, ...options }: Flags<typeof VERIFY_OPTIONS>): Promise<void> {
  endWithReader();
  for await (const check of verifyTable(options)) {
    const what = check.complete ? `all ${count(check.checked)} positions` : `a sample of ${count(check.checked)}`;
    const verdict = check.wrong ? `${check.wrong} wrong: ${check.example}` : "right";
    if (json) printJson(check);
    else print(`${String(check.stones).padStart(2)} stones: ${what}, ${verdict}`);
  }
}

const SUBCOMMANDS = [
  defineCommand("build", {
    summary: "Build and cache the tablebase now, instead of on first use",
    examples: ["--table 24"],
    notes: "MANGALA_CACHE sets the cache folder.",
    checks: TABLE_OPTIONS,
  }).action(build),

  defineCommand("verify", {
    summary: "Check every file's checksum, and entries against their children by the readable rules",
    examples: ["--table 16 --samples 100000"],
    checks: VERIFY_OPTIONS,
    flags: { "--samples <n>": "entries to check for each number of stones" },
  }).action(verify),

  defineCommand("stats", {
    summary: "Print the count, sum and sum of squares of the values, as CSV (with --json too)",
    examples: ["--table 12"],
    checks: TABLE_OPTIONS,
  }).action(stats),
];

export const tablebaseCommand = defineCommand("tablebase", {
  summary: "Build, check or sum up the endgame tablebase",
  examples: ["build --table 24"],
  subcommands: SUBCOMMANDS,
});
