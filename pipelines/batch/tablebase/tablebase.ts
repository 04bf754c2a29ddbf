// Builds, sums up or verifies the cached tablebase.
import { dirname } from "node:path";
import { type Checked, checkOptions, type OptionsFor, whole } from "../../../engine/checks.ts";
import type { Kernel } from "../../../engine/kernel/kernel.ts";
import { tableBytes } from "../../../engine/kernel/memory_map.ts";
import { SEED } from "../../../engine/random.ts";
import { RULES, type RulesName } from "../../../engine/rules/rule_sets.ts";
import { tableSize } from "../../host/memory.ts";
import { bareKernel, loadTable, TABLE, THREADS } from "../../host/open_engine.ts";
import { slicePath } from "../../host/table_cache.ts";
import { Failure } from "../../system/failure.ts";
import { count } from "../../system/terminal/format.ts";
import { type SliceCheck, type SliceSums, sliceSums, verifySlice } from "./checks.ts";

export const TABLE_OPTIONS = { rules: RULES.or("mangala"), table: TABLE, threads: THREADS };
export const VERIFY_OPTIONS = { ...TABLE_OPTIONS, samples: whole(1, 2e9).or(20_000), seed: SEED };

type TableOptions = OptionsFor<typeof TABLE_OPTIONS>;

async function openTable(settings: Checked<typeof TABLE_OPTIONS>, mustCache = false): Promise<Kernel> {
  const { rules, threads } = settings;
  const kernel = await bareKernel({ rules, table: tableSize(settings), threads, hash: 1, sharedHash: true });
  await loadTable(kernel, { mustCache });
  return kernel;
}

const slicesOf = ({ tableStones }: Kernel): number[] => Array.from({ length: tableStones - 1 }, (_, i) => i + 2);
const folderOf = (rules: RulesName): string => dirname(slicePath(rules, 1));

export async function buildTable(
  options: TableOptions,
): Promise<{ rules: RulesName; stones: number; positions: number; seconds: number; folder: string }> {
  const began = performance.now();
  const settings = checkOptions("buildTable", TABLE_OPTIONS, options);
  const { rules } = settings;
  const { tableStones: stones } = await openTable(settings, true);
  const seconds = (performance.now() - began) / 1000;
  return { rules, stones, positions: tableBytes(stones), seconds, folder: folderOf(rules) };
}

export async function sumUpTable(options: TableOptions): Promise<SliceSums[]> {
  const kernel = await openTable(checkOptions("sumUpTable", TABLE_OPTIONS, options));
  return slicesOf(kernel).map((stones) => sliceSums(kernel, stones));
}

/** Gives each slice's check, and then fails if any entry was wrong. */
export async function* verifyTable(options: OptionsFor<typeof VERIFY_OPTIONS>): AsyncGenerator<SliceCheck> {
  const settings = checkOptions("verifyTable", VERIFY_OPTIONS, options);
  const kernel = await openTable(settings);
  let wrong = 0;
  for (const stones of slicesOf(kernel)) {
    const check = verifySlice(kernel, stones, settings.samples, settings.seed);
    wrong += check.wrong;
    yield check;
  }
  if (wrong > 0) throw new Failure(`${count(wrong)} entries are wrong: remove ${folderOf(settings.rules)}`);
}
