// The unchecked rules. A position is two rows as the mover sees them. A row is one word and a pit is
// one byte; byte 5 is next to that row's treasury. Treasuries never affect play, so they are left out.
//
//        12 11 10  9  8  7     theirs, bytes 5 to 0
//                           6  the mover's treasury
//         0  1  2  3  4  5     mine, bytes 0 to 5
import { rootMine, rootTheirs, setRoot, SOWINGS } from "./addresses";

export const MAX_STONES = 72;
export const TREASURY = 6;
export const RING = 13; // sowing skips the opponent's treasury
export const NO_PIT = 7;
export const EVERY_BYTE: u64 = 0x0101010101010101;

const SWEEP_TO_EMPTY_ROW = 0;
const SWEEP_TO_LAST_MOVER = 1;

let sweep = SWEEP_TO_EMPTY_ROW;
export let capturesAlone = false;

/** What sowing a number of stones from a pit does, whatever else is on the board. */
@unmanaged
export class Sowing {
  addToMine: u64;
  addToTheirs: u64;
  /** The last pit's byte, if it is theirs and can be captured when even. */
  evenPit: u64;
  /** The last pit's byte if it is mine, and the byte of the pit that faces it. */
  ownPit: u64;
  facingPit: u64;
  banked: i32;
  /** Where the last stone falls, counted from pit 0 without wrapping. */
  end: i32;
  /** 1 for an extra turn, otherwise -1. */
  sign: i32;
}

@inline export function sowingOf(pit: i32, count: i32): Sowing {
  return changetype<Sowing>(SOWINGS + (<usize>(count * 8 + pit) << 6));
}

@inline export function countIn(row: u64, pit: i32): i32 {
  return <i32>(row >> <u64>(pit << 3)) & 255;
}

@inline export function stonesIn(row: u64): i32 {
  return <i32>((row * EVERY_BYTE) >> 56);
}

/** A bit for each pit that holds stones. */
@inline export function legalPits(row: u64): i32 {
  return i8x16.bitmask(i8x16.gt_s(i64x2.splat(row), i8x16.splat(0))) & 63;
}

function byteOf(pit: i32): u64 {
  return <u64>255 << <u64>(pit << 3);
}

export function useRules(leavesOne: bool, capturesEven: bool, alone: bool, sweepKind: i32): void {
  sweep = sweepKind;
  capturesAlone = alone;
  for (let pit = 0; pit < 6; pit++) {
    for (let count = 1; count <= MAX_STONES; count++) {
      const inHand = leavesOne && count > 1 ? count - 1 : count;
      let mine = <u64>0 - (<u64>inHand << <u64>(pit << 3)), theirs: u64 = 0, banked = 0;
      for (let step = 1; step <= inHand; step++) {
        const slot = (pit + step) % RING;
        if (slot < TREASURY) mine += byteOf(slot) & EVERY_BYTE;
        else if (slot > TREASURY) theirs += byteOf(slot - 7) & EVERY_BYTE;
        else banked++;
      }
      // Every thread writes these same values, so no write may be a partial one.
      const last = (pit + inHand) % RING, sowing = sowingOf(pit, count);
      sowing.addToMine = mine;
      sowing.addToTheirs = theirs;
      sowing.evenPit = capturesEven && last > TREASURY ? byteOf(last - 7) : 0;
      sowing.ownPit = last < TREASURY ? byteOf(last) : 0;
      sowing.facingPit = last < TREASURY ? byteOf(5 - last) : 0;
      sowing.banked = banked;
      sowing.end = pit + inHand;
      sowing.sign = last == TREASURY ? 1 : -1;
    }
  }
}

/** What the sweep is worth to the player who has just moved. */
export function sweepGain(mine: u64, theirs: u64): i32 {
  if (sweep == SWEEP_TO_LAST_MOVER) return stonesIn(mine + theirs);
  const difference = stonesIn(theirs) - stonesIn(mine);
  return sweep == SWEEP_TO_EMPTY_ROW ? difference : -difference;
}

// The results of `sow` and `play`. A move is worth gain + sign * (the value of the next position).
export let nextMine: u64 = 0;
export let nextTheirs: u64 = 0;
export let gain = 0;
/** 1 for an extra turn, -1 when the turn passes, 0 when the game is over. */
export let sign = 0;
export let captured = 0;

// The two captures, given the rows once they are sown.
@inline function takesFacing(sowing: Sowing, mine: u64, theirs: u64): i32 {
  const landedAlone = (mine & sowing.ownPit) == (sowing.ownPit & EVERY_BYTE);
  return <i32>landedAlone & (<i32>((theirs & sowing.facingPit) != 0) | <i32>capturesAlone);
}

@inline function takenIfEven(sowing: Sowing, theirs: u64): u64 {
  const landed = theirs & sowing.evenPit;
  return select<u64>(0, landed, (landed & EVERY_BYTE) != 0);
}

/** The stones that sowing a pit would capture, which for an empty pit is none. */
@inline export function captureOf(mine: u64, theirs: u64, pit: i32): i32 {
  const sowing = sowingOf(pit, countIn(mine, pit));
  mine += sowing.addToMine;
  theirs += sowing.addToTheirs;
  const pair = (mine & sowing.ownPit) + (theirs & sowing.facingPit);
  return stonesIn(takenIfEven(sowing, theirs) + select<u64>(pair, 0, takesFacing(sowing, mine, theirs)));
}

/** Sows and captures, without passing the turn or ending the game. Free of branches, which would mispredict. */
@inline export function sow(mine: u64, theirs: u64, pit: i32): void {
  assert(countIn(mine, pit) > 0);
  const sowing = sowingOf(pit, countIn(mine, pit));
  mine += sowing.addToMine;
  theirs += sowing.addToTheirs;
  const takesPair = takesFacing(sowing, mine, theirs);
  const fromMine = select<u64>(mine & sowing.ownPit, 0, takesPair);
  const fromTheirs = takenIfEven(sowing, theirs) | select<u64>(theirs & sowing.facingPit, 0, takesPair);
  nextMine = mine - fromMine;
  nextTheirs = theirs - fromTheirs;
  captured = stonesIn(fromMine + fromTheirs);
  gain = sowing.banked + captured;
  sign = sowing.sign;
}

/** Plays a move, and leaves the next position as its own mover sees it. A finished game has empty rows. */
@inline export function play(mine: u64, theirs: u64, pit: i32): void {
  sow(mine, theirs, pit);
  const own = nextMine, other = nextTheirs;
  nextMine = select<u64>(own, other, sign > 0);
  nextTheirs = select<u64>(other, own, sign > 0);
  if (own == 0 || other == 0) {
    gain += sweepGain(own, other);
    sign = 0;
    nextMine = 0;
    nextTheirs = 0;
  }
}

/** Plays a move at the root and puts the next position there. Returns gain * 4 + sign + 1. */
export function playAtRoot(pit: i32): i32 {
  play(rootMine(), rootTheirs(), pit);
  setRoot(nextMine, nextTheirs);
  return gain * 4 + sign + 1;
}

function countLines(mine: u64, theirs: u64, depth: i32): u64 {
  let lines: u64 = 0;
  for (let pits = legalPits(mine); pits; pits &= pits - 1) {
    play(mine, theirs, ctz(pits));
    if (depth == 2) lines += popcnt(legalPits(nextMine));
    else lines += countLines(nextMine, nextTheirs, depth - 1);
  }
  return lines;
}

/** Lines of exactly `depth` sowings from the root, for a depth of 1 or more. */
export function perft(depth: i32): f64 {
  return depth == 1 ? <f64>popcnt(legalPits(rootMine())) : <f64>countLines(rootMine(), rootTheirs(), depth);
}
