// Where training's games begin: at the starts of every size, and on lumpy boards that play from a start seldom reaches.
import { randomBelow } from "./random";
import { countIn, EVERY_BYTE } from "./rules";

/** Stones a pit, a hexadecimal digit each, and all equally likely. Smaller games turn up as the ends of larger ones. */
const START_SIZES: u64 = 0x1233444444455566;
/** Large games bring large piles too, so a net for a single size needs more lumpy boards. */
const LUMPY_PERCENT: u32 = 35, LUMPY_PERCENT_OF_ONE_SIZE: u32 = 60;

// The results of `chooseStart`.
export let startMine: u64 = 0;
export let startTheirs: u64 = 0;
/** From this many stones up, the game's positions recur in many others. */
export let recurringStones = 0;

/** Each stone favours the pits that have some, by a pull that differs from board to board. */
function scatter(stones: i32): void {
  const pull = 1 + <i32>randomBelow(5), base = 2;
  startMine = startTheirs = 0;
  for (let placed = 0; placed < stones; placed++) {
    let slot = -1;
    for (let lot = <i32>randomBelow(12 * base + placed * pull); lot >= 0;) {
      slot++;
      lot -= base + pull * countIn(slot < 6 ? startMine : startTheirs, slot % 6);
    }
    if (slot < 6) startMine += <u64>1 << <u64>(slot * 8);
    else startTheirs += <u64>1 << <u64>((slot - 6) * 8);
  }
}

/** With 0 stones a pit, it picks a size too. */
export function chooseStart(stonesPerPit: i32): void {
  const size = stonesPerPit ? stonesPerPit : <i32>(START_SIZES >> <u64>(4 * randomBelow(16))) & 15;
  if (randomBelow(100) < (stonesPerPit ? LUMPY_PERCENT_OF_ONE_SIZE : LUMPY_PERCENT)) {
    do scatter(12 * size);
    while (startMine == 0 || startTheirs == 0);
    recurringStones = i32.MAX_VALUE;
  } else {
    startMine = startTheirs = (EVERY_BYTE >> 16) * <u64>size;
    recurringStones = 12 * size - 4;
  }
}
