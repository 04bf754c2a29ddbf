// What the net is shown of a position. Each input is on or off, and few are on, so they are listed.
import { NET_WORK, thread } from "./addresses";
import { captureOf, countIn, RING } from "./rules";

/** Larger captures share the last input. */
const CAPTURES = 15;
/** Larger counts share the last input, and have a second one for where their sowing ends. */
const COUNTS = 20;

// Each kind of input has so many for each of the twelve pits. Nets before version 3 have only the last kind.
const FIRST_CAPTURE = 0;
const FIRST_HOARD = FIRST_CAPTURE + 12 * CAPTURES;
export const FIRST_COUNT = FIRST_HOARD + 12 * RING;
export const INPUTS = FIRST_COUNT + 12 * COUNTS;

/** Where the list lies in the thread's area, and the most that it takes. */
export const INPUT_LIST: usize = NET_WORK;
export const INPUT_LIST_BYTES: usize = 192;

/** Adds the inputs of one pit of `row`, as if that side were to move, and returns the new end of the list. */
@inline function listPit(row: u64, other: u64, pit: i32, slot: i32, end: usize): usize {
  const count = countIn(row, pit), capture = captureOf(row, other, pit);
  store<u32>(end, FIRST_COUNT + slot * COUNTS + min(count, COUNTS - 1), INPUT_LIST);
  store<u32>(end, FIRST_CAPTURE + slot * CAPTURES + min(capture, CAPTURES) - 1, INPUT_LIST + 4);
  end += select<usize>(8, 4, capture);
  if (count >= COUNTS) {
    store<u32>(end, FIRST_HOARD + slot * RING + count % RING, INPUT_LIST);
    end += 4;
  }
  return end;
}

/** Lists the inputs that are on, a word each, and returns the end. From `thread` to there, add `INPUT_LIST` to read. */
@inline export function listInputs(mine: u64, theirs: u64): usize {
  let end = thread;
  for (let pit = 0; pit < 6; pit++) {
    end = listPit(mine, theirs, pit, pit, end);
    end = listPit(theirs, mine, pit, 6 + pit, end);
  }
  return end;
}
