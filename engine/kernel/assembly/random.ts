// A seeded xorshift generator, one per thread.
let state: u64 = 1;

export function seedRandom(seed: u32): void {
  state = (<u64>seed + 1) * 0x9e3779b97f4a7c15;
}

/** A whole number from 0 up to, but not including, `limit`. */
export function randomBelow(limit: u32): u32 {
  state ^= state << 13;
  state ^= state >> 7;
  state ^= state << 17;
  return <u32>(((state * 0x2545f4914f6cdd1d) >> 32) * <u64>limit >> 32);
}

/** One of the pits whose bits are set. */
export function randomPit(pits: i32): i32 {
  for (let skip = randomBelow(popcnt(pits)); skip; skip--) pits &= pits - 1;
  return ctz(pits);
}
