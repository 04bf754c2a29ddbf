// One number for every position of up to 72 stones. It is both the position's place in the
// tablebase and its hash key, so keys never collide. They run by slice, block and line: see `table_build.ts`.
import { BLOCK_STARTS, RANK_TERMS, ROW_COUNTS, TABLE } from "./addresses";
import { EVERY_BYTE, MAX_STONES, stonesIn } from "./rules";

export const NUMBER_BITS: u64 = 47;
/** Bytes from one pit's terms of a rank to the next pit's. */
const TERMS_BYTES: usize = 512;

function choose(n: i32, k: i32): u32 {
  let ways: u64 = 1;
  for (let i = 0; i < k; i++) ways = ways * <u64>max(n - i, 0) / <u64>(i + 1);
  return <u32>ways;
}

export function numberPositions(): void {
  for (let n = 0; n <= MAX_STONES; n++) {
    store<u32>(ROW_COUNTS + n * 4, choose(n + 5, 5));
    for (let pit = 0; pit < 5; pit++) store<u32>(RANK_TERMS + pit * TERMS_BYTES + n * 4, choose(n + pit, pit + 1));
  }
  let start: u64 = 0;
  for (let stones = 0; stones <= MAX_STONES; stones++) {
    for (let mine = 0; mine <= stones; mine++) {
      store<u64>(blockOffset(mine, stones - mine), start, BLOCK_STARTS);
      start += <u64>rowCount(mine) * <u64>rowCount(stones - mine);
    }
  }
}

/** How many rows hold exactly this many stones. */
@inline export function rowCount(stones: i32): u32 {
  return load<u32>(<usize>stones << 2, ROW_COUNTS);
}

@inline function blockOffset(mine: i32, theirs: i32): usize {
  return <usize>(mine * (MAX_STONES + 1) + theirs) << 3;
}

@inline function blockStart(mine: i32, theirs: i32): u64 {
  return load<u64>(blockOffset(mine, theirs), BLOCK_STARTS);
}

/** Takes a row's running sums, a byte each. Each shift leaves one of them times four, as an offset. */
@inline function rankOfSums(sums: u64): u32 {
  return load<u32>(<usize>(sums << 2) & 0x1fc, RANK_TERMS) +
    load<u32>(<usize>(sums >> 6) & 0x1fc, RANK_TERMS + TERMS_BYTES) +
    load<u32>(<usize>(sums >> 14) & 0x1fc, RANK_TERMS + 2 * TERMS_BYTES) +
    load<u32>(<usize>(sums >> 22) & 0x1fc, RANK_TERMS + 3 * TERMS_BYTES) +
    load<u32>(<usize>(sums >> 30) & 0x1fc, RANK_TERMS + 4 * TERMS_BYTES);
}

/** A row's place among the rows with as many stones. */
@inline export function rankOf(row: u64): u32 {
  return rankOfSums(row * EVERY_BYTE);
}

@inline export function numberOf(mine: u64, theirs: u64): u64 {
  assert(stonesIn(mine + theirs) <= MAX_STONES);
  const own = mine * EVERY_BYTE, other = theirs * EVERY_BYTE;
  const theirStones = <i32>(other >> 56);
  return blockStart(<i32>(own >> 56), theirStones) + <u64>rankOfSums(own) * <u64>rowCount(theirStones) +
    <u64>rankOfSums(other);
}

/** 32 well-mixed bits of a number, by Fibonacci hashing. `bucketOf` needs this very factor to keep keys exact. */
@inline export function scramble(number: u64): u64 {
  return (number * 0x9e3779b97f4a7c15) >> 32;
}

/** The row of the next rank. The first row has all its stones in pit 5. */
export function nextRow(row: u64): u64 {
  // Take a stone from the first pit past pit 0 that has one, and gather it with pit 0's just before it.
  const shift = ctz(row & ~<u64>255) & 56, gathered = (row & 255) + 1;
  return (row & ~<u64>255) - (<u64>1 << shift) + (gathered << (shift - 8));
}

@inline export function firstRow(stones: i32): u64 {
  return <u64>stones << 40;
}

/** Where a block of the tablebase starts in memory. */
@inline export function blockAddress(mine: i32, theirs: i32): usize {
  return TABLE + <usize>blockStart(mine, theirs);
}

/** Positions of up to this many stones are probed. */
export let tableStones = 0;

export function useTable(stones: i32): void {
  tableStones = stones;
}

/** The mover's future gain over the opponent. The empty board, number 0, is worth 0. */
@inline export function tableValue(number: u64): i32 {
  if (!ASC_NO_ASSERT) assert(number < blockStart(0, tableStones + 1));
  return load<i8>(<usize>number, TABLE);
}
