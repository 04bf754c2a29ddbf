import { dirname } from "node:path";
import type { Kernel } from "../../../engine/kernel/kernel.ts";
import { gigabytes, tableBytes } from "../../../engine/kernel/memory_map.ts";
import { bareKernel, loadTable } from "../../host/open_engine.ts";
import { slicePath } from "../../host/table_cache.ts";
import { sliceSums, verifySlice } from "../../host/table_checks.ts";
import { DEFAULT_TABLE } from "../../host/tablebase.ts";
import { Failure } from "../../system/failure.ts";
import { formatCsv } from "../../system/files/csv.ts";
import { count, duration } from "../../system/terminal/format.ts";
import { endWithReader, plain, print, printJson, printRaw } from "../../system/terminal/output.ts";
import { type CommonFlags, defineCommand, integerOption } from "../options.ts";

async function open({ rules, table = DEFAULT_TABLE, threads }: CommonFlags, mustCache = false): Promise<Kernel> {
  const kernel = await bareKernel({ rules, table, threads, hash: 1, sharedHash: true });
  await loadTable(kernel, mustCache);
  return kernel;
}

const slicesOf = ({ tableStones }: Kernel): number[] => Array.from({ length: tableStones - 1 }, (_, i) => i + 2);

async function build(flags: CommonFlags): Promise<void> {
  const began = performance.now();
  const stones = (await open(flags, true)).tableStones;
  const { rules } = flags;
  const seconds = (performance.now() - began) / 1000;
  const positions = tableBytes(stones);
  const folder = dirname(slicePath(rules, 1));
  if (flags.json) return printJson({ rules, stones, positions, seconds, folder });
  print(`The ${stones}-stone tablebase for ${rules} is ready after ${duration(seconds)}.`);
  print(`${count(positions)} positions, ${gigabytes(positions)}, in ${plain(folder)}`);
}

async function stats(flags: CommonFlags): Promise<void> {
  const kernel = await open(flags);
  const rows = slicesOf(kernel).map((stones) => sliceSums(kernel, stones));
  printRaw(formatCsv([["stones", "positions", "sum", "sum_of_squares"], ...rows.map(Object.values)]));
}

async function verify(flags: CommonFlags & { samples: number }): Promise<void> {
  const kernel = await open(flags);
  endWithReader();
  let wrong = 0;
  for (const stones of slicesOf(kernel)) {
    const check = verifySlice(kernel, stones, flags.samples, flags.seed);
    const what = check.complete ? `all ${count(check.checked)} positions` : `a sample of ${count(check.checked)}`;
    wrong += check.wrong;
    const verdict = check.wrong ? `${check.wrong} wrong: ${check.example}` : "right";
    if (flags.json) printJson(check);
    else print(`${String(stones).padStart(2)} stones: ${what}, ${verdict}`);
  }
  if (wrong > 0) throw new Failure(`${count(wrong)} entries are wrong: remove ${dirname(slicePath(flags.rules, 1))}`);
}

const SHARED = ["table", "rules", "threads", "json"] as const;

export const tablebase = defineCommand("tablebase", {
  summary: "Build, check or sum up the endgame tablebase",
  examples: ["build --table 24"],
}, [])
  .addCommand(
    defineCommand("build", {
      summary: "Build and cache the tablebase now, instead of on first use",
      examples: ["--table 24"],
      notes: "MANGALA_CACHE sets the cache folder.",
    }, [...SHARED]).action(build),
  )
  .addCommand(
    defineCommand("verify", {
      summary: "Check every file's checksum, and entries against their children by the readable rules",
      examples: ["--table 16 --samples 100000"],
    }, [
      integerOption("--samples <n>", "entries to check for each number of stones", 1, 2e9).default(20_000),
      "seed",
      ...SHARED,
    ]).action(verify),
  )
  .addCommand(
    defineCommand("stats", {
      summary: "Print the count, sum and sum of squares of the values, as CSV (with --json too)",
      examples: ["--table 12"],
    }, [...SHARED]).action(stats),
  );
