// Iterative deepening at the root. Its state outlives a stop, so a search can carry on in slices.
import { rootMine, rootTheirs, thread } from "./addresses";
import { stopped } from "./budget";
import { randomPit, seedRandom } from "./random";
import { legalPits, NO_PIT, play } from "./rules";
import {
  DECIDED, estimates, extendLine, INFINITE, keepMove, Move, MOVE_BYTES, resetSearch, scoreMove,
  SEARCH_WORK_END, staticScore,
} from "./search";

// All that must last is kept clear of the frames, since a proof may use those between two slices.
const MOVES: usize = SEARCH_WORK_END;
// For each pit: its score in this iteration, then its score in the last finished one.
const SCORES: usize = MOVES + 6 * MOVE_BYTES;
const FINISHED_SCORES: usize = SCORES + 32;
const BEST_LINE: usize = FINISHED_SCORES + 32;

let lead = 0;
let scoresEveryMove = false;
let moveCount = 0;
let nextMove = 0;
let alpha = 0;
let estimatesBefore: u32 = 0;

/** The deepest finished iteration, and whether it reached the end of every line that mattered. */
export let searchDepth = 0;
export let searchProven = false;
let bestScore = 0;

function rootMove(index: i32): Move {
  return changetype<Move>(thread + MOVES + index * MOVE_BYTES);
}

function setRootMove(index: i32, pit: i32): void {
  play(rootMine(), rootTheirs(), pit);
  keepMove(changetype<usize>(rootMove(index)), pit);
}

/** Of equally good moves the first found is kept, so the seed's shuffle chooses among them. */
export function beginSearch(rootLead: i32, usesNet: bool, quiesces: bool, everyMove: bool, seed: u32): void {
  resetSearch(usesNet, quiesces);
  seedRandom(seed);
  lead = rootLead;
  scoresEveryMove = everyMove;
  moveCount = nextMove = searchDepth = 0;
  for (let pits = legalPits(rootMine()); pits; moveCount++) {
    setRootMove(moveCount, randomPit(pits));
    pits ^= 1 << rootMove(moveCount).pit;
  }
  searchProven = false;
  bestScore = staticScore(rootMine(), rootTheirs(), lead);
  store<u16>(thread, rootMove(0).pit | NO_PIT << 8, BEST_LINE);
  alpha = -INFINITE;
  estimatesBefore = estimates;
}

function promote(index: i32): void {
  const pit = rootMove(index).pit;
  for (; index > 0; index--) setRootMove(index, rootMove(index - 1).pit);
  setRootMove(0, pit);
}

/** Works on the next iteration, and returns whether it finished before the budget ran out. */
export function deepen(): bool {
  const depth = searchDepth + 1;
  for (; nextMove < moveCount; nextMove++) {
    const move = rootMove(nextMove), fullWindow = nextMove == 0 || scoresEveryMove;
    let score = fullWindow ? INFINITE : scoreMove(move, lead, depth, alpha, alpha + 1, 0);
    if (score > alpha) score = scoreMove(move, lead, depth, fullWindow ? -INFINITE : alpha, INFINITE, 0);
    if (stopped) return false;
    store<i32>(thread + move.pit * 4, score, SCORES);
    if (score <= alpha) continue;
    bestScore = alpha = score;
    extendLine(thread + BEST_LINE, move.pit, 0);
    promote(nextMove);
  }
  for (let x = thread; x < thread + 32; x += 16) v128.store(x, v128.load(x, SCORES), FINISHED_SCORES);
  searchDepth = depth;
  searchProven = estimates == estimatesBefore;
  nextMove = 0;
  alpha = -INFINITE;
  estimatesBefore = estimates;
  return true;
}

function marginOf(score: i32): i32 {
  return score > DECIDED / 2 ? score - DECIDED : score < -DECIDED / 2 ? score + DECIDED : score;
}

/** The best move's final margin so far, in 64ths of a stone. */
export function bestMargin(): i32 {
  return marginOf(bestScore);
}

/** A pit's final margin in the last finished iteration of a search that scores every move. */
export function pitMargin(pit: i32): i32 {
  return marginOf(load<i32>(thread + pit * 4, FINISHED_SCORES));
}

/** A pit of the best line, as its own mover sees it, or NO_PIT at the end. */
export function bestLinePit(ply: i32): i32 {
  return load<u8>(thread + ply, BEST_LINE);
}
