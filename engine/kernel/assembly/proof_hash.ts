// Proven bounds on positions, shared by all threads of a proof.
//
// An entry is one word that holds the whole position number, and is read and written atomically. So a race
// can lose an entry, but cannot attach a bound to the wrong position.
//
//   | position number: 41 bits | work: 6 | best pit: 3 | high bound: 7 | low bound: 7 |
import { NUMBER_BITS } from "./numbering";
import { NO_PIT } from "./rules";

const BUCKET_BYTES: usize = 32;
const HIGH_SHIFT = 7, PIT_SHIFT = 14, WORK_SHIFT = 17, NUMBER_SHIFT: u64 = 64 - NUMBER_BITS;
const BOUND_MASK = 127, PIT_MASK = 7, WORK_MASK = 63;
/** Makes any bound positive. */
const BOUND_BIAS = 64;

let hash: usize = 0;
let buckets: u64 = 1;

export function useProofHash(address: usize, bytes: usize): void {
  hash = address;
  buckets = bytes / BUCKET_BYTES;
}

/** 32 well-mixed bits, by Fibonacci hashing. */
@inline export function scramble(number: u64): u64 {
  return (number * 0x9e3779b97f4a7c15) >> 32;
}

/** The scrambled number is a fraction of 2^32, and picks the bucket that far along. */
@inline export function bucketOf(number: u64): usize {
  return hash + <usize>((scramble(number) * buckets) >> 32) * BUCKET_BYTES;
}

@inline function bounds(low: i32, high: i32, pit: i32): i32 {
  return (low + BOUND_BIAS) | (high + BOUND_BIAS) << HIGH_SHIFT | pit << PIT_SHIFT;
}

@inline export function lowOf(entry: i32): i32 {
  return (entry & BOUND_MASK) - BOUND_BIAS;
}

@inline export function highOf(entry: i32): i32 {
  return (entry >> HIGH_SHIFT & BOUND_MASK) - BOUND_BIAS;
}

@inline export function pitOf(entry: i32): i32 {
  return entry >> PIT_SHIFT & PIT_MASK;
}

@inline function workOf(word: u64): i32 {
  return <i32>(word >> WORK_SHIFT) & WORK_MASK;
}

@inline function matchOr(word: u64, number: u64, otherwise: i32): i32 {
  return select<i32>(<i32>word, otherwise, word >> NUMBER_SHIFT == number);
}

/** What is known of a position with this many stones in play. Its number must not be 0, which marks a free slot. */
@inline export function recall(bucket: usize, number: u64, stones: i32): i32 {
  let entry = matchOr(atomic.load<u64>(bucket, 24), number, bounds(-stones, stones, NO_PIT));
  entry = matchOr(atomic.load<u64>(bucket, 16), number, entry);
  entry = matchOr(atomic.load<u64>(bucket, 8), number, entry);
  return matchOr(atomic.load<u64>(bucket), number, entry);
}

/** Adds bounds that took `work` (the logarithm of their nodes), in place of the bucket's cheapest entry. */
@inline export function remember(bucket: usize, number: u64, low: i32, high: i32, pit: i32, work: i32): void {
  let slot = bucket, leastWork = WORK_MASK + 1;
  for (let at = bucket; at < bucket + BUCKET_BYTES; at += 8) {
    const word = atomic.load<u64>(at);
    if (word >> NUMBER_SHIFT == number) {
      if (lowOf(<i32>word) >= low) pit = pitOf(<i32>word);
      low = max(low, lowOf(<i32>word));
      high = min(high, highOf(<i32>word));
      work = max(work, workOf(word));
      slot = at;
      break;
    }
    slot = select<usize>(at, slot, workOf(word) < leastWork);
    leastWork = min(leastWork, workOf(word));
  }
  // Bounds that cross would mean that one of two proofs is wrong.
  assert(-BOUND_BIAS <= low && low <= high && high < BOUND_BIAS);
  assert(number != 0 && number >> NUMBER_BITS == 0 && work <= WORK_MASK);
  atomic.store<u64>(slot, number << NUMBER_SHIFT | <u64>(bounds(low, high, pit) | work << WORK_SHIFT));
}
