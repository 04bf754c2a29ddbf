// Principal variation search. A score is the mover's final margin in 64ths of a stone.
//
// With the hand-written evaluation, a side that has more than half the stones gets DECIDED on top, so that
// a sure win beats any hope. With the net, hopes are well founded, and it goes by the margin alone: there, at
// 1,000 nodes a move, DECIDED would gain about one Elo and cost a twelfth of a stone a game.
import { FRAMES, FRAMES_END, NET_OUTPUT, SEARCH_WORK, thread } from "./addresses";
import { checkBudget, spendNode, stopped } from "./budget";
import { estimate } from "./evaluation";
import { output, runNet, STONE } from "./net";
import { NUMBER_BITS, numberOf, tableStones, tableValue } from "./numbering";
import { captured, countIn, gain, legalPits, MAX_STONES, nextMine, nextTheirs, NO_PIT, play, sign, stonesIn } from "./rules";
import { AT_LEAST, AT_MOST, claimEntry, clearSearchHash, entryFor, holds } from "./search_hash";

export const MAX_DEPTH = 64;
export const DECIDED = 256 * STONE;
export const INFINITE = 2 * DECIDED - 1;
/** Makes any lead positive. */
const LEAD_BIAS = MAX_STONES + 1;
// Without the net, moves go in order of urgency, then of being a killer, then of history.
const URGENCY_SHIFT = 22;
const KILLER_SHIFT = 20;

@unmanaged
export class Move {
  mine: u64;
  theirs: u64;
  gain: i32;
  sign: i32;
  pit: i32;
  order: i32;
}
export const MOVE_BYTES: usize = 32;

// A frame holds a ply's moves, and then its best line as pits ending in NO_PIT.
export const LINE_AT: usize = 6 * MOVE_BYTES;
export const FRAME_BYTES: usize = 512;
const KILLERS: usize = SEARCH_WORK; // two pits for each ply
const HISTORY: usize = KILLERS + 256; // by pit and count
const HISTORY_BYTES: usize = (MAX_STONES + 1) * 8 * 4;
export const SEARCH_WORK_END: usize = HISTORY + HISTORY_BYTES;

/** With the net come the tablebase, and the reuse of deeper results. Without it, depth means exactly that. */
let usesNet = false;
let quiesces = false;
/** How many estimates have been used. A result is a proof if this did not change on the way to it. */
export let estimates: u32 = 0;

export function resetSearch(net: bool, quiescence: bool): void {
  usesNet = net;
  quiesces = quiescence;
  clearSearchHash();
  for (let at = KILLERS; at < HISTORY; at += 16) v128.store(thread + at, i8x16.splat(<i8>NO_PIT));
  for (let at = HISTORY; at < SEARCH_WORK_END; at += 16) v128.store(thread + at, i8x16.splat(0));
}

@inline function scoreOf(lead: i32, future: i32, stones: i32): i32 {
  const decided = usesNet ? 0 : lead > stones ? DECIDED : lead < -stones ? -DECIDED : 0;
  return lead * STONE + future + decided;
}

@inline export function staticScore(mine: u64, theirs: u64, lead: i32): i32 {
  estimates++;
  return scoreOf(lead, estimate(mine, theirs, usesNet), stonesIn(mine + theirs));
}

@inline function historyOf(mine: u64, pit: i32): usize {
  return thread + HISTORY + <usize>(countIn(mine, pit) * 8 + pit) * 4;
}

/** Notes the move that `play` has just made. */
@inline export function keepMove(at: usize, pit: i32): Move {
  const move = changetype<Move>(at);
  move.mine = nextMine;
  move.theirs = nextTheirs;
  move.gain = gain;
  move.sign = sign;
  move.pit = pit;
  return move;
}

/** Extra turns come first, nearest the treasury first, then captures by size. Other moves get 0. */
@inline function urgency(pit: i32): i32 {
  return sign > 0 ? MAX_STONES + pit : captured;
}

/** Takes the first in order out of a list of moves, and returns it. */
@inline function takeBest(first: usize, end: usize): Move {
  let best = changetype<Move>(first);
  for (let at = first + MOVE_BYTES; at < end; at += MOVE_BYTES) {
    best = select<Move>(changetype<Move>(at), best, changetype<Move>(at).order > best.order);
  }
  best.order = i32.MIN_VALUE;
  return best;
}

/** The move's score for whoever made it; only a bound outside the window. An extra turn keeps the sign. */
export function scoreMove(move: Move, lead: i32, depth: i32, alpha: i32, beta: i32, ply: i32): i32 {
  lead += move.gain;
  if (move.sign > 0) return search(move.mine, move.theirs, lead, depth - 1, alpha, beta, ply + 1);
  return -search(move.mine, move.theirs, -lead, depth - 1, -beta, -alpha, ply + 1);
}

@inline export function frameOf(ply: i32): usize {
  return thread + FRAMES + <usize>ply * FRAME_BYTES;
}

/** Writes a pit, and then the best line of the next ply. */
export function extendLine(to: usize, pit: i32, ply: i32): void {
  store<u8>(to, pit);
  for (let x: usize = 0; x < <usize>MAX_DEPTH + 16; x += 16) v128.store(to + x, v128.load(frameOf(ply + 1) + x, LINE_AT), 1);
}

/** Past the depth limit, follows captures and extra turns for as long as they beat standing still. */
function quiesce(mine: u64, theirs: u64, lead: i32, alpha: i32, beta: i32, ply: i32): i32 {
  let best = staticScore(mine, theirs, lead);
  if (!quiesces || best >= beta) return best;
  const first = frameOf(ply);
  let end = first;
  for (let pits = legalPits(mine); pits; pits &= pits - 1) {
    const pit = ctz(pits);
    play(mine, theirs, pit);
    keepMove(end, pit).order = urgency(pit);
    end += select<usize>(MOVE_BYTES, 0, (captured > 0) | (sign >= 0));
  }
  for (let left = end - first; left && best < beta; left -= MOVE_BYTES) {
    best = max(best, scoreMove(takeBest(first, end), lead, 0, max(alpha, best), beta, ply));
  }
  return best;
}

@inline function listMoves(mine: u64, theirs: u64, hashPit: i32, ply: i32): usize {
  const killers = thread + KILLERS + <usize>ply * 2, outputs = thread + NET_OUTPUT;
  if (usesNet) runNet(mine, theirs, outputs);
  let end = frameOf(ply);
  for (let pits = legalPits(mine); pits; pits &= pits - 1, end += MOVE_BYTES) {
    const pit = ctz(pits);
    play(mine, theirs, pit);
    const killer = 2 * <i32>(pit == load<u8>(killers)) + <i32>(pit == load<u8>(killers, 1));
    const order = usesNet
      ? gain * STONE + output(outputs, pit)
      : urgency(pit) << URGENCY_SHIFT | killer << KILLER_SHIFT | load<i32>(historyOf(mine, pit));
    keepMove(end, pit).order = select<i32>(i32.MAX_VALUE, order, pit == hashPit);
  }
  return end;
}

@inline function rewardCutoff(mine: u64, move: Move, depth: i32, ply: i32): void {
  const killers = thread + KILLERS + <usize>ply * 2, history = historyOf(mine, move.pit);
  store<i32>(history, min(load<i32>(history) + depth * depth, (1 << KILLER_SHIFT) - 1));
  if (move.sign > 0 || load<u8>(killers) == move.pit) return;
  store<u8>(killers, load<u8>(killers), 1);
  store<u8>(killers, move.pit);
}

/** The mover's score, or only a bound on it outside the window. Meaningless once `stopped` is set. */
function search(mine: u64, theirs: u64, lead: i32, depth: i32, alpha: i32, beta: i32, ply: i32): i32 {
  const first = frameOf(ply), stones = stonesIn(mine + theirs);
  assert(alpha < beta && first < thread + FRAMES_END);
  store<u8>(first, NO_PIT, LINE_AT);
  if (!spendNode() && !checkBudget()) return 0;
  if (stones == 0) return scoreOf(lead, 0, 0);
  if (usesNet && stones <= tableStones) return (lead + tableValue(numberOf(mine, theirs))) * STONE;
  if (depth <= 0) return quiesce(mine, theirs, lead, alpha, beta, ply);

  // DECIDED depends on the lead, so then the key does too.
  const key = numberOf(mine, theirs) | <u64>(usesNet ? 0 : lead + LEAD_BIAS) << NUMBER_BITS, known = entryFor(key);
  const onBestLine = beta - alpha > 1;
  let hashPit = NO_PIT;
  if (holds(known, key)) {
    hashPit = known.pit;
    const score = known.score + lead * STONE, knownDepth = <i32>known.depth;
    const applies = usesNet ? known.proven || knownDepth >= depth : knownDepth == depth || (known.proven && knownDepth < depth);
    if (applies && !onBestLine && known.bound & (score >= beta ? AT_LEAST : AT_MOST)) {
      estimates += <u32>!known.proven;
      return score;
    }
  }

  const end = listMoves(mine, theirs, hashPit, ply), estimatesBefore = estimates;
  let best = -INFINITE, bestPit = hashPit;
  for (let left = end - first; left && best < beta; left -= MOVE_BYTES) {
    const move = takeBest(first, end), floor = max(alpha, best), isFirst = best == -INFINITE;
    let score = isFirst ? floor + 1 : scoreMove(move, lead, depth, floor, floor + 1, ply);
    if (isFirst || (score > floor && score < beta)) score = scoreMove(move, lead, depth, floor, beta, ply);
    if (stopped) return 0;
    if (score > floor) {
      bestPit = move.pit;
      if (onBestLine) extendLine(first + LINE_AT, move.pit, ply);
      if (score >= beta) rewardCutoff(mine, move, depth, ply);
    }
    best = max(best, score);
  }

  const entry = claimEntry(key);
  entry.score = <i16>(best - lead * STONE);
  entry.depth = <u8>depth;
  entry.bound = <u8>((best > alpha ? AT_LEAST : 0) | (best < beta ? AT_MOST : 0));
  entry.pit = <u8>bestPit;
  entry.proven = estimates == estimatesBefore;
  return best;
}
