// Puts an engine together: kernel, net, tablebase, book and threads.
import { type Check, type Checked, checkOptions, type OptionsFor, whole } from "../../engine/checks.ts";
import { Engine, type EngineParts } from "../../engine/engine.ts";
import { Kernel, shareKernel } from "../../engine/kernel/kernel.ts";
import type { MemoryPlan } from "../../engine/kernel/memory_map.ts";
import { importNet } from "../../engine/kernel/net_file.ts";
import { Team } from "../../engine/kernel/team.ts";
import { STONES } from "../../engine/rules/game_state.ts";
import { nearestNamedRules } from "../../engine/rules/nearest_rules.ts";
import { RULES, type RulesName } from "../../engine/rules/rule_sets.ts";
import { messageOf, PATH, within } from "../system/errors.ts";
import { readBytes } from "../system/files/stored.ts";
import { warn } from "../system/terminal/output.ts";
import { netPath, noteBorrowedNet, OwnFiles, readBook, shippedProofNets } from "./engine_files.ts";
import { fitted, reclaimKernels } from "./memory.ts";
import { HASH, sizeFor, TABLE } from "./sizes.ts";
import { type FillOptions, fillTable } from "./tablebase.ts";
import { ThreadPool } from "./thread_pool.ts";

/** The default is every core, up to 64. Fewer are used if the memory has no room for them. */
export const THREADS: Check<number, number> = whole(1, 256).or(Math.min(navigator.hardwareConcurrency, 64));

/** Up to this size, a table is ready sooner than workers are. */
export const SMALL_TABLE = 17;

/** A kernel in a new memory, with no net or table yet. Its plan may have fewer threads, and hashes down to `leastHash`. */
export async function bareKernel(plan: MemoryPlan, leastHash?: number): Promise<Kernel> {
  await reclaimKernels(plan);
  return new Kernel(await shareKernel(fitted(plan, leastHash)));
}

/** A kernel for work that needs no table and no shipped net. */
export const plainKernel = (rules: RulesName): Promise<Kernel> =>
  bareKernel({ ...sizeFor("plainPlay", { rules }), threads: 1, sharedHash: true });

/** Loads the user's `own` net, which must be for the kernel's rules, or else the nearest shipped one. */
export function loadNet(kernel: Kernel, own?: string): void {
  const { rules } = kernel.shared.plan;
  const path = own ?? netPath(rules);
  const file = readBytes(path);
  within(path, () => importNet(kernel, file, own === undefined ? nearestNamedRules(rules) : rules));
}

/** Fills the tablebase, with workers that are gone when it returns. */
export async function loadTable(kernel: Kernel, options: Omit<FillOptions, "pool"> = {}): Promise<void> {
  const { table, threads } = kernel.shared.plan;
  const { upTo = table } = options;
  using pool = upTo > SMALL_TABLE && threads > 1 ? new ThreadPool(kernel) : undefined;
  await fillTable(kernel, { ...options, pool });
}

export const ENGINE_OPTIONS = {
  rules: RULES.or("mangala"),
  /** In each pit of `start`, from which lists of pits are played too: 1 to 6, and 4 by default. */
  stones: STONES,
  /** Stones in the tablebase: 0 to 26, and by default 23 if there is room. It is built on first use, and cached. */
  table: TABLE,
  /** Megabytes for remembering proofs. The default is 64. */
  hash: HASH,
  /** Threads on each proof. The default is 1; with more, call `close()` so that the program can end. */
  threads: THREADS.or(1),
  /** The path of a net to use in place of the shipped one. */
  net: PATH,
  /** The path of an opening book to add to the shipped one, or false for none. */
  book: PATH.orSwitch(false),
};

export type EngineOptions = OptionsFor<typeof ENGINE_OPTIONS>;
type EngineSettings = Checked<typeof ENGINE_OPTIONS>;

/** Opens every part of an engine but its tablebase. */
async function openWithoutTable(settings: EngineSettings, threads: number, growsInUse = false): Promise<EngineParts> {
  const { rules, stones, net } = settings;
  const { table, hash } = sizeFor("library", settings);
  const book = readBook(rules, settings.book);
  const kernel = await bareKernel({ rules, table, hash, threads, sharedHash: true, growsInUse });
  loadNet(kernel, net);
  if (net === undefined && table > 0) noteBorrowedNet(rules);
  const proofNets = net === undefined ? shippedProofNets(kernel) : undefined;
  return { kernel, book, stones, proofNets, files: new OwnFiles() };
}

/** The nodes that all of an engine's threads have searched, ever. */
export const nodesSearched = ({ kernel, team }: EngineParts): number => kernel.nodes + (team?.nodes ?? 0);

export interface GrowingEngine {
  engine: Engine;
  /** Settles when the tablebase has stopped growing. */
  complete: Promise<void>;
}

/** An engine that can answer at once, while other threads load or build its tablebase. */
export async function openGrowingEngine(options: EngineOptions): Promise<GrowingEngine> {
  const settings = checkOptions("openEngine", ENGINE_OPTIONS, options);
  const parts = await openWithoutTable(settings, Math.max(THREADS.fallback! - 1, 1), true);
  const { kernel } = parts;
  const pool = new ThreadPool(kernel);
  const onClose = (): void => pool[Symbol.dispose]();
  const complete = fillTable(kernel, { pool }).catch((error) => warn(messageOf(error))).finally(onClose);
  return { engine: new Engine({ ...parts, onClose }), complete };
}

/**
 * `builders` is how many threads may load or build the table: by default `threads`, or else every core. With
 * `empty`, none of it is loaded, and the caller does that, even between two slices of a proof.
 */
export async function openParts(
  options: EngineOptions,
  builders?: number,
  { empty = false } = {},
): Promise<EngineParts> {
  const settings = checkOptions("openEngine", ENGINE_OPTIONS, options);
  builders ??= options?.threads ? settings.threads : THREADS.fallback!;
  const parts = await openWithoutTable(settings, Math.max(settings.threads, builders), empty);
  const { kernel } = parts;
  const threads = Math.min(settings.threads, kernel.shared.plan.threads);
  if (!empty) await loadTable(kernel);

  const team = threads > 1 ? new Team(kernel) : undefined;
  const helpers = team && new ThreadPool(kernel);
  for (let thread = 1; thread < threads; thread++) {
    helpers!.call(thread, "help", null).catch((error) => warn(`proofs go on with a thread fewer: ${messageOf(error)}`));
  }
  const onClose = (): void => {
    team?.dismiss();
    helpers?.[Symbol.dispose]();
  };
  return { ...parts, team, onClose };
}

/**
 * Opens an engine with its tablebase, net and book.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * using engine = await openEngine({ table: 12 });
 * const { value, exact } = engine.solve("1,6,1,1,2,0/13/0,1,2,2,1,1/17/1");
 * assert.deepEqual({ value, exact }, { value: 2, exact: true });
 * ```
 */
export async function openEngine(options: EngineOptions = {}): Promise<Engine> {
  return new Engine(await openParts(options));
}
