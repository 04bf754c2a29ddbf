// The exact solver: a null-window search that runs until it reaches the tablebase. Estimates only choose
// the order of moves, and nothing is pruned on them, so every result is a proof.
//
// Threads share one proof by searching the same root. Each marks the large subtree that it is in, and the
// others leave that for last, by which time the hash usually has its result.
import { BUSY_MARKS, FRAMES, FRAMES_END, rootMine, rootTheirs, TABLE, thread } from "./addresses";
import { checkBudget, checkSoon, nodes, spendNode, stopped } from "./budget";
import { lookAhead, MOST_SOWINGS } from "./look_ahead";
import { EFFORT, output, runNet, STONE } from "./net";
import { numberOf, scramble, tableStones, tableValue } from "./numbering";
import { bucketOf, highOf, lowOf, pitOf, recall, remember, useNearHash } from "./proof_hash";
import { reportBounds, reportedNodes, reportOpenMove, reportUnfinished } from "./reports";
import { gain, legalPits, MAX_STONES, nextMine, nextTheirs, NO_PIT, play, sign, stonesIn } from "./rules";

/** The result of a search that was stopped, or that another thread made needless. */
export const UNKNOWN = 127;
/** Below any gain. */
const NOTHING = -MAX_STONES - 1;
/** Every stone in play ends up with one side or the other, so a position's possible gains are this far apart. */
const STEP = 2;

// Heights are stones in play above the tablebase's.
/** From here up, a subtree is large enough to repay running the net on every child. */
const LOOK_AHEAD_HEIGHT = 9;
/** From here up, threads keep out of each other's way. */
const SHARED_HEIGHT = 7;

// In a race only time counts, so nodes may differ in cost.
/** From here up, a race looks two sowings ahead, and one more for every `STONES_PER_SOWING` of height. */
const DEEP_HEIGHT = 15;
const STONES_PER_SOWING = 3;
/** Up to here, a race keeps its proofs in the near hash. */
const NEAR_HEIGHT = 4;

/** Moves are not ordered where the net expects all of them to fall this far short. */
const CLEAR_FAILURE = 3 * STONE;
/** Slack below this counts double, since the move may well fail. */
const SAFE_SLACK = 2 * STONE;
/** The promise of each stone that a move takes at once. */
const GREED = STONE / 8;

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
  /** The move with the most is searched first. */
  promise: i32;
  /** By how much the net expects the move to pass the target, in 64ths. */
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
/** Added to the promise of a move that another thread is on. */
const DEFERRED = -1 << 20;

let sharing = false;
let racing = false;
/** The frame whose position another thread has settled, while deeper frames return to it. */
let settledFrame: usize = 0;
/** A pit that achieves the lower bound that `reaches` last returned. */
export let provingPit = NO_PIT;

export function shareProofs(shares: bool): void {
  sharing = shares;
}

/** The hash's answer to a target: a bound on the right side of it, or UNKNOWN. */
@inline function answerOf(entry: i32, stones: i32, target: i32): i32 {
  const low = lowOf(entry, stones), high = highOf(entry, stones);
  return low >= target ? low : high < target ? high : UNKNOWN;
}

@inline function workIn(spent: u64): i32 {
  return 64 - <i32>clz(spent);
}

function findSettledFrame(deepest: usize): bool {
  for (let at = thread + FRAMES; at < deepest; at += FRAME_BYTES) {
    const frame = changetype<Frame>(at);
    const entry = recall(bucketOf(frame.number, frame.stones), frame.number);
    if (answerOf(entry, frame.stones, frame.target) == UNKNOWN) continue;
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
    child.address = select<usize>(TABLE + <usize>number, bucketOf(number, stones), stones <= tableStones);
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

/**
 * Gives each open move its promise. The best move to try is one that reaches the target with a small proof, so:
 *
 *   promise = slack - (what the slack lacks of SAFE_SLACK) - (the net's guess at the proof's effort) + GREED * gain
 *
 * `slack` is this position's own. Where every move is expected to fail, all must be refuted and their order hardly
 * matters, so the net is spared: larger gains go first, and then pits nearer the treasury.
 */
@inline function scoreMoves(mine: u64, theirs: u64, slack: i32, at: usize, open: i32): void {
  const frame = changetype<Frame>(at), outputs = at + OUTPUTS_AT;
  if (open == 1 || slack <= -CLEAR_FAILURE) {
    for (let i = 0; i < open; i++) {
      const child = openChild(at, i);
      child.slack = slack;
      child.promise = child.gain * GREED + child.pit;
    }
    return;
  }
  const height = frame.stones - tableStones;
  if (height < LOOK_AHEAD_HEIGHT) {
    runNet(mine, theirs, outputs);
  } else if (racing && height >= DEEP_HEIGHT) {
    lookAhead(mine, theirs, 0, outputs, min(2 + (height - DEEP_HEIGHT) / STONES_PER_SOWING, MOST_SOWINGS));
    checkSoon();
  } else {
    lookAhead(mine, theirs, 0, outputs, 1);
  }
  // An estimate above this line rounds to the target, and one below it to the next gain down.
  const line = (frame.target - STEP / 2) * STONE;
  for (let i = 0; i < open; i++) {
    const child = openChild(at, i), own = child.gain * STONE + output(outputs, child.pit) - line;
    child.slack = own;
    child.promise = own - max(SAFE_SLACK - own, 0) - output(outputs, EFFORT + child.pit) + child.gain * GREED;
  }
}

@inline function mostPromising(at: usize, open: i32): i32 {
  let pick = 0;
  for (let i = 1; i < open; i++) pick = select<i32>(i, pick, openChild(at, i).promise > openChild(at, pick).promise);
  return pick;
}

@inline function removeOpen(at: usize, index: i32, open: i32): void {
  store<usize>(at + index * 4, changetype<usize>(openChild(at, open - 1)), OPEN_AT);
}

/** After a stop, reports every move that is not refuted: the one in hand, and the rest in the order of their turns. */
function reportOpenMoves(at: usize, inHand: Child, open: i32): void {
  reportOpenMove(inHand.pit, inHand.slack);
  for (; open; open--) {
    const pick = mostPromising(at, open), child = openChild(at, pick);
    reportOpenMove(child.pit, child.slack);
    removeOpen(at, pick, open);
  }
}

/** One of 16,384 shared words, which holds the child's number while some thread is proving it. */
@inline function busyMark(child: Child): usize {
  return BUSY_MARKS + (<usize>scramble(child.number) & 0xfffc);
}

/**
 * Does the mover's gain reach the target? Returns a lower bound of at least the target if so, and otherwise an upper
 * bound below it. `at` is the position's frame, and `slack` its parent's guess, which only orders the moves.
 *
 * A move is open while it might reach the target, and refuted once it is proven not to. Throughout:
 *   some move gains at least `lower`, and `bestPit` is that move;
 *   no refuted move gains more than `upper`, which is below the target.
 * So the answer is yes as soon as `lower` reaches the target, and no when no move is left open.
 */
function prove(mine: u64, theirs: u64, number: u64, target: i32, slack: i32, at: usize): i32 {
  const stones = stonesIn(mine + theirs), entry = recall(bucketOf(number, stones), number);
  assert(stones > tableStones && (stones - target) % STEP == 0 && at + FRAME_BYTES <= thread + FRAMES_END);

  // Step 1. The hash may have the answer. Where it has no entry, the stones in play are bounds too.
  if (answerOf(entry, stones, target) != UNKNOWN) {
    provingPit = pitOf(entry);
    return answerOf(entry, stones, target);
  }

  // Step 2. Now and then, see if the budget has ended, or another thread has answered a position above this one.
  if (!spendNode() && (!checkBudget() || (sharing && findSettledFrame(at)))) return UNKNOWN;
  const frame = changetype<Frame>(at), nodesBefore = nodes;
  frame.number = number;
  frame.stones = stones;
  frame.target = target;

  // Step 3. Bound every move from the table or the hash, and list those that stay open. It is free of branches.
  let lower = NOTHING, upper = NOTHING, bestPit = NO_PIT, open = 0;
  for (let next = at + CHILDREN_AT, end = expand(mine, theirs, at); next < end; next += CHILD_BYTES) {
    const child = changetype<Child>(next);
    let low: i32, high: i32;
    if (child.stones <= tableStones) {
      low = high = child.gain + child.sign * <i32>load<i8>(child.address);
    } else {
      const known = recall(child.address, child.number), again = child.sign > 0;
      const least = lowOf(known, child.stones), most = highOf(known, child.stones);
      low = child.gain + select<i32>(least, -most, again);
      high = child.gain + select<i32>(most, -least, again);
    }
    assert(-stones <= low && low <= high && high <= stones);
    bestPit = select<i32>(child.pit, bestPit, low > lower);
    lower = max(lower, low);
    upper = max(upper, select<i32>(high, NOTHING, high < target));
    store<usize>(at + open * 4, next, OPEN_AT);
    open += <i32>(high >= target);
  }

  // Step 4. Order the open moves, if the answer needs them.
  if (open && lower < target) scoreMoves(mine, theirs, slack, at, open);

  // Step 5. Prove them one by one, until one reaches the target or all are refuted.
  const shared = sharing && stones - tableStones >= SHARED_HEIGHT;
  while (open && lower < target) {
    const pick = mostPromising(at, open), child = openChild(at, pick), mark = busyMark(child);
    // Where another thread is on the move: one that may well succeed is worth helping with, and any other can wait.
    const mayWait = shared && open > 1 && child.slack < 0 && child.promise > DEFERRED / 2;
    if (mayWait && atomic.load<u32>(mark) == <u32>child.number) {
      child.promise += DEFERRED;
      continue;
    }
    removeOpen(at, pick, open);
    open--;

    // After an extra turn, we must gain the rest. Otherwise the opponent must be held to at most -rest, and the
    // question that settles it is whether they reach the next gain above that.
    const rest = target - child.gain, needed = child.sign > 0 ? rest : -rest + STEP;
    if (shared) atomic.store<u32>(mark, <u32>child.number);
    const result = prove(child.mine, child.theirs, child.number, needed, child.sign * child.slack, at + FRAME_BYTES);
    if (shared) atomic.store<u32>(mark, 0);
    if (result == UNKNOWN) {
      if (stopped && nodes - nodesBefore >= reportedNodes) {
        reportOpenMoves(at, child, open);
        reportUnfinished(mine, theirs, target, nodes - nodesBefore);
      }
      // If it was this position that another thread answered, step 1 finds that. Should the entry have been replaced
      // meanwhile, we simply prove it again. In any other case, the call that has to hear of it is further up.
      return !stopped && settledFrame == at ? prove(mine, theirs, number, target, slack, at) : UNKNOWN;
    }
    const bound = child.gain + child.sign * result;
    if (bound >= target) {
      lower = bound;
      bestPit = child.pit;
    } else {
      upper = max(upper, bound);
    }
  }

  // Step 6. Remember both bounds. After a yes, some moves were never refuted, so `upper` says nothing of the position.
  const reached = lower >= target, high = reached ? stones : upper, spent = nodes - nodesBefore;
  assert(reached || (lower <= upper && upper < target));
  remember(number, stones, lower, high, bestPit, workIn(spent));
  if (spent >= reportedNodes) reportBounds(mine, theirs, lower, high, bestPit, spent);
  provingPit = bestPit;
  return reached ? lower : upper;
}

/** Adds bounds on the root that were proven elsewhere. `pit` achieves the lower one. */
export function learn(low: i32, high: i32, pit: i32, spent: f64): void {
  const mine = rootMine(), theirs = rootTheirs();
  remember(numberOf(mine, theirs), stonesIn(mine + theirs), low, high, pit, workIn(<u64>spent));
}

/** Whether the root's future gain reaches the target: a bound on the right side of it, or UNKNOWN if stopped. */
export function reaches(target: i32, races: bool): i32 {
  const mine = rootMine(), theirs = rootTheirs(), number = numberOf(mine, theirs);
  provingPit = NO_PIT;
  racing = races;
  useNearHash(races ? tableStones + NEAR_HEIGHT : 0);
  if (stonesIn(mine + theirs) <= tableStones) return tableValue(number);
  return prove(mine, theirs, number, target, 0, thread + FRAMES);
}
