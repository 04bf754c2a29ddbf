// Builds the cached tablebase, sums it up to compare with other programs, or verifies it by the readable rules.
import { dirname } from "node:path";
import { type Checked, checkOptions, type OptionsFor, whole } from "../../engine/checks.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { rowCount, sliceRegion, tableBytes } from "../../engine/kernel/memory_map.ts";
import { everySpread } from "../../engine/kernel/table_walk.ts";
import { SEED } from "../../engine/random.ts";
import { fromMoverPits, type GameState, marginFor } from "../../engine/rules/game_state.ts";
import { randomPositions } from "../../engine/rules/random_positions.ts";
import { RULES, type RulesName } from "../../engine/rules/rule_sets.ts";
import { bareKernel, loadTable, THREADS } from "../host/open_engine.ts";
import { sizeFor, TABLE } from "../host/sizes.ts";
import { slicePath } from "../host/table_cache.ts";
import { Failure } from "../system/errors.ts";
import { count } from "../system/terminal/format.ts";

export interface SliceSums {
  stones: number;
  positions: number;
  sum: number;
  sum_of_squares: number;
}

/** Over the positions in which neither row is empty. The others are the slice's first and last blocks. */
export function sliceSums(kernel: Kernel, stones: number): SliceSums {
  const { address, bytes } = sliceRegion(stones);
  const positions = bytes - 2 * rowCount(stones);
  const sumOf = (power: 1 | 2): number =>
    kernel.sumOfValues({ address: address + rowCount(stones), bytes: positions }, power);
  return { stones, positions, sum: sumOf(1), sum_of_squares: sumOf(2) };
}

export interface SliceCheck {
  stones: number;
  checked: number;
  /** Whether that was every position, and not a sample. */
  complete: boolean;
  wrong: number;
  /** The first wrong entry. */
  example: string | null;
}

/** Checks that entries are the best of their children, as the readable rules generate them. */
export function verifySlice(kernel: Kernel, stones: number, samples: number, seed: number): SliceCheck {
  const valueOf = (state: GameState): number => kernel.tableValue(state)!;
  const complete = sliceRegion(stones).bytes <= samples;
  const check: SliceCheck = { stones, checked: 0, complete, wrong: 0, example: null };
  const { rules } = kernel.shared.plan;
  const every = everySpread(stones, 12).map((pits) => fromMoverPits(pits, rules));
  const states = complete ? every : randomPositions(stones, { rules, seed }).take(samples);
  for (const state of states.filter(({ gameOver }) => !gameOver)) {
    const children = state.legal.map((pit) => state.after(pit));
    const best = Math.max(...children.map((next) => marginFor(state, next, valueOf(next))));
    check.checked++;
    if (valueOf(state) === best) continue;
    check.wrong++;
    check.example ??= `${state} is stored as ${valueOf(state)}, but its best move is worth ${best}`;
  }
  return check;
}

export const TABLE_OPTIONS = { rules: RULES.or("mangala"), table: TABLE, threads: THREADS };
export const VERIFY_OPTIONS = { ...TABLE_OPTIONS, samples: whole(1, 2e9).or(20_000), seed: SEED };

type TableOptions = OptionsFor<typeof TABLE_OPTIONS>;

async function openTable(settings: Checked<typeof TABLE_OPTIONS>, mustCache = false): Promise<Kernel> {
  const { rules, threads } = settings;
  const { table, hash } = sizeFor("tablebase", settings);
  const kernel = await bareKernel({ rules, table, threads, hash, sharedHash: true });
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
