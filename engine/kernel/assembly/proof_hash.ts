// Proven bounds on positions, shared by all threads of a proof.
//
// An entry is one word, and is read and written atomically. So a race can lose an entry, but cannot attach a bound to
// the wrong position.
//
//   | the low 41 bits of the position's number | work: 6 | best pit: 3 | conceded: 7 | secured: 7 |
//
// A number has 47 bits, and the bucket stands for the other six: see `bucketOf`.
//
// The bounds are kept as the stones in play that the mover is proven to take (secured), and that the opponent is
// (conceded). A free slot is all zeros. It matches a few real positions, and says of them what is true of any.
//
// Most positions of a proof lie just above the tablebase, and cost less to prove again than to fetch from memory. They
// can go to the near hash, which is the thread's own and fits the processor's cache.
import { NEAR_HASH, NEAR_HASH_BYTES, thread } from "./addresses";
import { NUMBER_BITS, scramble } from "./numbering";
import { NO_PIT } from "./rules";

const BUCKET_BYTES: usize = 32;
const CONCEDED_SHIFT = 7, PIT_SHIFT = 14, WORK_SHIFT = 17, KEY_SHIFT: u64 = 23;
const STONES_MASK = 127, PIT_MASK = 7, WORK_MASK = 63;
const FEWEST_BUCKETS: u64 = 64;
const NEAR_BUCKETS: u64 = NEAR_HASH_BYTES / BUCKET_BYTES;

let nearStones = 0;
let hash: usize = 0;
let buckets: u64 = FEWEST_BUCKETS;

/** A smaller hash would confuse positions, so it traps in every build. */
export function useProofHash(address: usize, bytes: usize): void {
  if (<u64>(bytes / BUCKET_BYTES) < FEWEST_BUCKETS) unreachable();
  hash = address;
  buckets = bytes / BUCKET_BYTES;
}

/** Positions with up to this many stones in play go to the near hash. */
export function useNearHash(stones: i32): void {
  nearStones = stones;
}

export function clearNearHash(): void {
  memory.fill(thread + NEAR_HASH, 0, NEAR_HASH_BYTES);
}

/**
 * The scrambled number is a fraction of 2^32, and picks the bucket that far along. Numbers with the same low 41 bits
 * differ by 1 to 51 times 2^41. The scramble multiplies, so it turns those into 51 fixed distances, whatever the
 * number, and the least is a 59th of the way round. So with 64 buckets or more, such numbers never share one.
 */
@inline export function bucketOf(number: u64, stones: i32): usize {
  const isNear = stones <= nearStones;
  const first = select<usize>(thread + NEAR_HASH, hash, isNear), count = select<u64>(NEAR_BUCKETS, buckets, isNear);
  return first + <usize>((scramble(number) * count) >> 32) * BUCKET_BYTES;
}

@inline export function lowOf(entry: i32, stones: i32): i32 {
  return 2 * (entry & STONES_MASK) - stones;
}

@inline export function highOf(entry: i32, stones: i32): i32 {
  return stones - (entry >> (CONCEDED_SHIFT - 1) & 2 * STONES_MASK);
}

@inline export function pitOf(entry: i32): i32 {
  return (entry >> PIT_SHIFT & PIT_MASK) ^ NO_PIT;
}

@inline function workOf(word: u64): i32 {
  return <i32>(word >> WORK_SHIFT) & WORK_MASK;
}

@inline function matches(word: u64, number: u64): bool {
  return (word ^ number << KEY_SHIFT) < <u64>1 << KEY_SHIFT;
}

@inline function matchOr(word: u64, number: u64, otherwise: i32): i32 {
  return select<i32>(<i32>word, otherwise, matches(word, number));
}

/** What is known of a position. */
@inline export function recall(bucket: usize, number: u64): i32 {
  let entry = matchOr(atomic.load<u64>(bucket, 24), number, 0);
  entry = matchOr(atomic.load<u64>(bucket, 16), number, entry);
  entry = matchOr(atomic.load<u64>(bucket, 8), number, entry);
  return matchOr(atomic.load<u64>(bucket), number, entry);
}

/** Adds bounds that took `work` (the logarithm of their nodes), in place of the bucket's cheapest entry. */
@inline export function remember(number: u64, stones: i32, low: i32, high: i32, pit: i32, work: i32): void {
  const bucket = bucketOf(number, stones);
  let slot = bucket, leastWork = WORK_MASK + 1;
  for (let at = bucket; at < bucket + BUCKET_BYTES; at += 8) {
    const word = atomic.load<u64>(at);
    if (matches(word, number)) {
      if (lowOf(<i32>word, stones) >= low) pit = pitOf(<i32>word);
      low = max(low, lowOf(<i32>word, stones));
      high = min(high, highOf(<i32>word, stones));
      work = max(work, workOf(word));
      slot = at;
      break;
    }
    slot = select<usize>(at, slot, workOf(word) < leastWork);
    leastWork = min(leastWork, workOf(word));
  }
  // Bounds that cross would mean that one of two proofs is wrong.
  assert(-stones <= low && low <= high && high <= stones && ((stones + low | stones - high) & 1) == 0);
  assert(number >> NUMBER_BITS == 0 && work <= WORK_MASK);
  const secured = (stones + low) >> 1, conceded = (stones - high) >> 1;
  const entry = secured | conceded << CONCEDED_SHIFT | (pit ^ NO_PIT) << PIT_SHIFT | work << WORK_SHIFT;
  atomic.store<u64>(slot, number << KEY_SHIFT | <u64>entry);
}
