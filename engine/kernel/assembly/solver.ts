// The exact solver: a null-window search that runs until it reaches the tablebase. Estimates only choose
// the order of moves, and nothing is pruned on them, so every result is a proof.
//
// Threads share one proof by searching the same root. Each marks the large subtree that it is in, and the
// others leave that for last, by which time the hash usually has its result.
import { BUSY_MARKS, FRAMES, rootMine, rootTheirs, TABLE, thread } from "./addresses";
import { checkBudget, nodes, spendNode, stopped } from "./budget";
import { lookAhead } from "./look_ahead";
import { EFFORT, output, runNet, STONE } from "./net";
import { numberOf, tableStones, tableValue } from "./numbering";
import { bucketOf, highOf, lowOf, pitOf, recall, remember, scramble } from "./proof_hash";
import { gain, legalPits, MAX_STONES, nextMine, nextTheirs, NO_PIT, play, sign, stonesIn } from "./rules";

/** The result of a search that was stopped, or that another thread made needless. */
export const UNKNOWN = 127;

// Heights are stones in play above the tablebase's.
/** From here up, a subtree is large enough to repay running the net on every child. */
const LOOK_AHEAD_HEIGHT = 9;
/** From here up, threads keep out of each other's way. */
const SHARED_HEIGHT = 7;
/** Moves are not ordered where the net expects all of them to fall this far short. */
const CLEAR_FAILURE = 3 * STONE;
/** Slack below this counts double, since the move may well fail. */
const SAFE_SLACK = 2 * STONE;

@unmanaged
class Child {
  mine: u64;
  theirs: u64;
  number: u64;
  /** Its tablebase entry or hash bucket. */
  address: usize;
  stones: i32;
  gain: i32;
  sign: i32;
  pit: i32;
  promise: i32;
  /** By how much the net expects the move to pass the target. */
  slack: i32;
}

@unmanaged
class Frame {
  number: u64;
  stones: i32;
  target: i32;
  touched: i32;
}

// A frame is followed by the net's outputs, the list of open children, and the children.
const OUTPUTS_AT: usize = 32;
const OPEN_AT: usize = 96;
const CHILDREN_AT: usize = 128;
const CHILD_BYTES: usize = 64;
const FRAME_BYTES: usize = CHILDREN_AT + 6 * CHILD_BYTES;
const DEFERRED = -1 << 20;

let sharing = false;
/** The frame whose position another thread has settled, while deeper frames return to it. */
let settledFrame: usize = 0;
/** A pit that achieves the lower bound that `reaches` last returned. */
export let provingPit = NO_PIT;

export function shareProofs(shares: bool): void {
  sharing = shares;
}

/** The hash's answer to a target: a bound on the right side of it, or UNKNOWN. */
@inline function answerOf(entry: i32, target: i32): i32 {
  return lowOf(entry) >= target ? lowOf(entry) : highOf(entry) < target ? highOf(entry) : UNKNOWN;
}

@inline function recallFrame(frame: Frame): i32 {
  return recall(bucketOf(frame.number), frame.number, frame.stones);
}

function findSettledFrame(deepest: usize): bool {
  for (let at = thread + FRAMES; at < deepest; at += FRAME_BYTES) {
    const frame = changetype<Frame>(at);
    if (answerOf(recallFrame(frame), frame.target) == UNKNOWN) continue;
    settledFrame = at;
    return true;
  }
  return false;
}

@inline function openChild(at: usize, index: i32): Child {
  return changetype<Child>(load<usize>(at + index * 4, OPEN_AT));
}

/** Lists the children, and returns the end of the list. */
@inline function expand(mine: u64, theirs: u64, at: usize): usize {
  let end = at + CHILDREN_AT;
  for (let pits = legalPits(mine); pits; pits &= pits - 1, end += CHILD_BYTES) {
    const child = changetype<Child>(end), pit = ctz(pits);
    play(mine, theirs, pit);
    const own = nextMine, other = nextTheirs, number = numberOf(own, other), stones = stonesIn(own + other);
    child.mine = own;
    child.theirs = other;
    child.number = number;
    child.address = select<usize>(TABLE + <usize>number, bucketOf(number), stones <= tableStones);
    child.stones = stones;
    child.gain = gain;
    child.sign = sign;
    child.pit = pit;
  }
  // WebAssembly has no prefetch. Reading every address in one tight loop overlaps the cache misses instead.
  let touched = 0;
  for (let child = at + CHILDREN_AT; child < end; child += CHILD_BYTES) {
    touched += load<u8>(changetype<Child>(child).address);
  }
  changetype<Frame>(at).touched = touched;
  return end;
}

/** Prefers moves that are likely to reach the target, and then those whose proofs are likely to be small. */
@inline function scoreByNet(mine: u64, theirs: u64, at: usize, open: i32): void {
  const frame = changetype<Frame>(at), outputs = at + OUTPUTS_AT;
  if (frame.stones - tableStones >= LOOK_AHEAD_HEIGHT) lookAhead(mine, theirs, 0, outputs);
  else runNet(mine, theirs, outputs);
  for (let i = 0; i < open; i++) {
    const child = openChild(at, i);
    // Values move in steps of two, so the line between success and failure is one below the target.
    const slack = (child.gain - frame.target + 1) * STONE + output(outputs, child.pit);
    child.slack = slack;
    child.promise = slack + min(slack - SAFE_SLACK, 0) - output(outputs, EFFORT + child.pit) + child.gain * (STONE / 8);
  }
}

@inline function busyMark(child: Child): usize {
  return BUSY_MARKS + (<usize>scramble(child.number) & 0xfffc);
}

/**
 * Returns a lower bound of at least the target, or an upper bound below it, on the mover's future gain.
 * The target has the parity of the stones in play, as every value does.
 */
function prove(mine: u64, theirs: u64, number: u64, target: i32, slack: i32, at: usize): i32 {
  const stones = stonesIn(mine + theirs), bucket = bucketOf(number), entry = recall(bucket, number, stones);
  if (answerOf(entry, target) != UNKNOWN) {
    provingPit = pitOf(entry);
    return answerOf(entry, target);
  }
  if (!spendNode() && (!checkBudget() || (sharing && findSettledFrame(at)))) return UNKNOWN;
  const frame = changetype<Frame>(at), nodesBefore = nodes;
  frame.number = number;
  frame.stones = stones;
  frame.target = target;

  // Settle what the table and the hash already know, before searching anything.
  let best = -MAX_STONES - 1, bestPit = NO_PIT, highest = best, open = 0;
  for (let next = at + CHILDREN_AT, end = expand(mine, theirs, at); next < end; next += CHILD_BYTES) {
    const child = changetype<Child>(next);
    let low: i32, high: i32;
    if (child.stones <= tableStones) {
      low = high = child.gain + child.sign * <i32>load<i8>(child.address);
    } else {
      const known = recall(child.address, child.number, child.stones), again = child.sign > 0;
      low = child.gain + select<i32>(lowOf(known), -highOf(known), again);
      high = child.gain + select<i32>(highOf(known), -lowOf(known), again);
    }
    bestPit = select<i32>(child.pit, bestPit, low > best);
    best = max(best, low);
    highest = max(highest, select<i32>(high, low, high < target));
    store<usize>(at + open * 4, next, OPEN_AT);
    open += <i32>(high >= target);
  }
  let surely = best;
  if (best >= target) open = 0;
  else best = highest;

  if (open > 1 && slack > -CLEAR_FAILURE) {
    scoreByNet(mine, theirs, at, open);
  } else {
    for (let i = 0; i < open; i++) {
      const child = openChild(at, i);
      child.slack = slack;
      child.promise = child.gain * 8 + child.pit;
    }
  }

  const shared = sharing && stones - tableStones >= SHARED_HEIGHT;
  while (open && best < target) {
    let pick = 0;
    for (let i = 1; i < open; i++) pick = select<i32>(i, pick, openChild(at, i).promise > openChild(at, pick).promise);
    const child = openChild(at, pick), mark = busyMark(child);
    // A move that may well succeed is worth helping with. One that should fail can wait.
    const mayWait = shared && open > 1 && child.slack < 0 && child.promise > DEFERRED / 2;
    if (mayWait && atomic.load<u32>(mark) == <u32>child.number) {
      child.promise += DEFERRED;
      continue;
    }
    store<usize>(at + pick * 4, changetype<usize>(openChild(at, --open)), OPEN_AT);

    if (shared) atomic.store<u32>(mark, <u32>child.number);
    const needed = child.sign > 0 ? target - child.gain : child.gain - target + 2;
    const result = prove(child.mine, child.theirs, child.number, needed, child.sign * child.slack, at + FRAME_BYTES);
    if (shared) atomic.store<u32>(mark, 0);
    if (result == UNKNOWN) {
      return stopped || settledFrame != at ? UNKNOWN : prove(mine, theirs, number, target, slack, at);
    }
    const value = child.gain + child.sign * result;
    best = max(best, value);
    if (value >= target) {
      surely = value;
      bestPit = child.pit;
    }
  }

  const work = 64 - <i32>clz(nodes - nodesBefore);
  remember(bucket, number, surely, best >= target ? stones : best, bestPit, work);
  provingPit = bestPit;
  return best;
}

/** Whether the root's future gain reaches the target: a bound on the right side of it, or UNKNOWN if stopped. */
export function reaches(target: i32): i32 {
  const mine = rootMine(), theirs = rootTheirs(), number = numberOf(mine, theirs);
  provingPit = NO_PIT;
  if (stonesIn(mine + theirs) <= tableStones) return tableValue(number);
  return prove(mine, theirs, number, target, 0, thread + FRAMES);
}
