// The playing search's transposition table, private to a thread. Keys are whole, so they never collide.
import { scramble } from "./numbering";

export const AT_LEAST = 1;
export const AT_MOST = 2;

@unmanaged
export class SearchEntry {
  key: u64;
  /** Entries of an earlier search count as empty, so the table is cleared in one step. */
  search: u16;
  score: i16;
  depth: u8;
  bound: u8;
  pit: u8;
  /** Whether the score rests on no estimate. */
  proven: bool;
}

const ENTRY_BYTES: usize = 16;

let hash: usize = 0;
let buckets: u64 = 1;
let currentSearch: u16 = 0;

export function useSearchHash(address: usize, bytes: usize): void {
  hash = address;
  buckets = bytes / (2 * ENTRY_BYTES);
}

export function clearSearchHash(): void {
  if (++currentSearch != 0) return;
  memory.fill(hash, 0, <usize>buckets * 2 * ENTRY_BYTES);
  currentSearch = 1;
}

@inline export function holds(entry: SearchEntry, key: u64): bool {
  return entry.key == key && entry.search == currentSearch;
}

@inline function depthOf(entry: SearchEntry): i32 {
  return entry.search == currentSearch ? entry.depth : 0;
}

/** The entry that holds the key, or else the shallower of the two that could. */
@inline export function entryFor(key: u64): SearchEntry {
  const at = hash + <usize>((scramble(key) * buckets) >> 32) * 2 * ENTRY_BYTES;
  const first = changetype<SearchEntry>(at), second = changetype<SearchEntry>(at + ENTRY_BYTES);
  if (holds(first, key)) return first;
  return holds(second, key) || depthOf(second) < depthOf(first) ? second : first;
}

@inline export function claimEntry(key: u64): SearchEntry {
  const entry = entryFor(key);
  entry.key = key;
  entry.search = currentSearch;
  return entry;
}
