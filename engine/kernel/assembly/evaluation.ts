// What a position is worth where the search stops looking.
import { NET_OUTPUT, thread } from "./addresses";
import { output, runNet, STONE, VALUE } from "./net";
import { legalPits, stonesIn } from "./rules";

/** The mover's future gain in 64ths of a stone. It never exceeds the stones in play. */
export function estimate(mine: u64, theirs: u64, usesNet: bool): i32 {
  const most = stonesIn(mine + theirs) * STONE;
  let guess: i32;
  if (usesNet) {
    runNet(mine, theirs, thread + NET_OUTPUT);
    guess = output(thread + NET_OUTPUT, VALUE);
  } else {
    // The move is worth two stones, and each choice that the opponent lacks a quarter.
    guess = 2 * STONE + (popcnt(legalPits(mine)) - popcnt(legalPits(theirs))) * (STONE / 4);
  }
  return min(max(guess, -most), most);
}
