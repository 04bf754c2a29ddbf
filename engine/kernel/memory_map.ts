// The map of the kernel's memory, which all threads share. It holds 4 GiB at most, and never shrinks.
// The system supplies a page only when it is first touched, so room for a table that is not loaded costs nothing.
//
//   0         constants and the net (assembly/addresses.ts), then the words that helper threads watch
//   1 MiB     the tablebase: a slice for each number of stones in play, a byte for each position
//   threads   for each thread: its root position, stack and near hash, its search hash, then a player's own net
//   pool      the proof hashes, which are the scratch space while a slice is built
import { InputError } from "../errors.ts";
import type { RulesName } from "../rules/rule_sets.ts";

export const MIB = 2 ** 20;
export const TEAM_ADDRESS = 0xf0000;
export const MAX_TABLE_STONES = 26;
const TABLE_ADDRESS = MIB;
/** With the near hash. No line of play has more than 36 sowings a stone, and a frame takes 512 bytes. */
const STACK_BYTES = 1.5 * MIB;
const SEARCH_HASH_BYTES = 4 * MIB;
const OWN_NET_BYTES = MIB / 2;
const THREAD_BYTES = STACK_BYTES + SEARCH_HASH_BYTES + OWN_NET_BYTES;
const PAGE_BYTES = 65536;
const MOST_BYTES = 4096 * MIB - PAGE_BYTES;

/** What a memory must have room for. */
export interface MemoryPlan {
  rules: RulesName;
  /** The most stones that the tablebase may grow to. */
  table: number;
  threads: number;
  /** MiB of proof hash: for each thread, or for all of them if they work on one proof. */
  hash: number;
  sharedHash: boolean;
  /** Set if the table is built while proofs run. The scratch space then comes after the hashes, and not over them. */
  growsInUse?: boolean;
}

export interface Region {
  address: number;
  bytes: number;
}

function choose(n: number, k: number): number {
  let ways = 1;
  for (let i = 0; i < k; i++) ways = Math.round(ways * (n - i) / (i + 1));
  return ways;
}

/** How many rows of six pits hold exactly this many stones. */
export const rowCount = (stones: number): number => choose(stones + 5, 5);

/** How many positions have up to this many stones in play. */
export const tableBytes = (stones: number): number => choose(stones + 12, 12);

export function sliceRegion(stones: number): Region {
  return { address: TABLE_ADDRESS + tableBytes(stones - 1), bytes: tableBytes(stones) - tableBytes(stones - 1) };
}

const roundUp = (bytes: number): number => Math.ceil(bytes / PAGE_BYTES) * PAGE_BYTES;

/** Enough for any pair of blocks: one block transposed, and panels and move lists for the fuller row. */
export function scratchBytes(table: number): number {
  let most = 0;
  for (let fewer = 1; fewer <= table / 2; fewer++) {
    most = Math.max(most, (rowCount(table - fewer) + 128) * (rowCount(fewer) + 256));
  }
  return roundUp(most + PAGE_BYTES);
}

function threadAddress(plan: MemoryPlan, thread: number): number {
  // The build reads up to 64 bytes past a line.
  return roundUp(TABLE_ADDRESS + tableBytes(plan.table) + 64) + thread * THREAD_BYTES;
}

const poolAddress = (plan: MemoryPlan): number => threadAddress(plan, plan.threads);
const hashesEnd = (plan: MemoryPlan): number =>
  poolAddress(plan) + plan.hash * MIB * (plan.sharedHash ? 1 : plan.threads);
const scratchAddress = (plan: MemoryPlan): number => plan.growsInUse ? hashesEnd(plan) : poolAddress(plan);

/** How many threads can build a slice at once. */
export function builderCount(plan: MemoryPlan): number {
  const roomFor = Math.floor((MOST_BYTES - scratchAddress(plan)) / scratchBytes(plan.table));
  return Math.max(Math.min(plan.threads, Math.floor(plan.table / 2), roomFor), 1);
}

export interface ThreadRegions {
  area: number;
  searchHash: Region;
  ownNet: number;
  proofHash: Region;
  scratch: number;
}

export function threadRegions(plan: MemoryPlan, thread: number): ThreadRegions {
  const area = threadAddress(plan, thread);
  const pool = poolAddress(plan);
  const bytes = plan.hash * MIB;
  return {
    area,
    searchHash: { address: area + STACK_BYTES, bytes: SEARCH_HASH_BYTES },
    ownNet: area + STACK_BYTES + SEARCH_HASH_BYTES,
    proofHash: { address: pool + (plan.sharedHash ? 0 : thread * bytes), bytes },
    scratch: scratchAddress(plan) + thread * scratchBytes(plan.table),
  };
}

function memoryBytes(plan: MemoryPlan): number {
  return roundUp(Math.max(hashesEnd(plan), scratchAddress(plan) + builderCount(plan) * scratchBytes(plan.table)));
}

export const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(bytes < 1e10 ? 2 : 0)} GB`;

/** Whether WebAssembly can address it, and the machine has room for it and for `otherBytes` too. */
export function fits(plan: MemoryPlan, machineBytes: number, otherBytes: number): boolean {
  return memoryBytes(plan) <= Math.min(MOST_BYTES, machineBytes - otherBytes);
}

export function checkFit(plan: MemoryPlan, machineBytes = Infinity, otherBytes = 0): void {
  if (fits(plan, machineBytes, otherBytes)) return;
  const isAddressable = fits(plan, Infinity, 0);
  const needed = memoryBytes(plan) + (isAddressable ? otherBytes : 0);
  const limit = !isAddressable
    ? `the kernel can address ${gigabytes(MOST_BYTES)} (tables go up to ${MAX_TABLE_STONES} stones)`
    : `this machine has ${gigabytes(machineBytes)}`;
  const hashes = plan.sharedHash || plan.threads === 1 ? "" : ` for each of ${plan.threads} threads`;
  throw new InputError(
    `a tablebase of ${plan.table} stones with ${plan.hash} MB of hash${hashes} needs ${gigabytes(needed)} of memory, ` +
      `but ${limit}`,
  );
}

export function createMemory(plan: MemoryPlan): WebAssembly.Memory {
  checkFit(plan);
  const pages = memoryBytes(plan) / PAGE_BYTES;
  return new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
}
