// The kernel's fixed addresses. `../memory_map.ts` draws the whole memory, and places the rest.

// The compiler's own static data lies below the first address.
export const SOWINGS: usize = 0x4000;
export const RANK_TERMS: usize = 0x10000;
export const ROW_COUNTS: usize = 0x10c00;
export const BLOCK_STARTS: usize = 0x11000;
export const BUSY_MARKS: usize = 0x20000;
export const NET: usize = 0x30000;
export const TABLE: usize = 0x100000;

// Offsets within a thread's own area.
/** The caller's position: the mover's row, then the opponent's. */
export const ROOT: usize = 0;
export const NET_WORK: usize = 0x100;
export const NET_OUTPUT: usize = 0x800;
export const SEARCH_WORK: usize = 0x1000;
export const FRAMES: usize = 0x8000;
export const FRAMES_END: usize = 0x160000;
export const NEAR_HASH: usize = FRAMES_END;
export const NEAR_HASH_BYTES: usize = 0x20000;

/** This thread's area. Globals belong to one instance, so each thread has its own. */
export let thread: usize = 0;

export function useThreadArea(address: usize): void {
  thread = address;
}

@inline export function rootMine(): u64 {
  return load<u64>(thread, ROOT);
}

@inline export function rootTheirs(): u64 {
  return load<u64>(thread, ROOT + 8);
}

export function setRoot(mine: u64, theirs: u64): void {
  store<u64>(thread, mine, ROOT);
  store<u64>(thread, theirs, ROOT + 8);
}
