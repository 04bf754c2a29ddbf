// Builds the tablebase, one pair of blocks at a time: the same rows, with either side to move.
//
//   A slice has every position with so many stones in play, in a block for each way to split them.
//
//      slice 5    [ 0,5 ][ 1,4 ][ 2,3 ][ 3,2 ][ 4,1 ][ 5,0 ]      the mover's stones, the opponent's
//                               '-- a pair --'
//
//   A block has a line for each row of the mover's, and a line has a byte for each opposing row. We fill up to 64
//   opposing rows at once, each in a lane. Once the turn has passed, each lane's row is the mover's, so the values
//   that it needs lie along a line of its own. A panel is those lines transposed, so that they are in lanes again.
//
//      a block    lanes                 the lanes' replies            a panel
//                 a  b  c
//         .  .  [ .  .  . ]  .          [ a0 a1 a2 a3 ]               [ a0 b0 c0 ]
//         .  .  [ .  .  . ]  .          [ b0 b1 b2 b3 ]      -->      [ a1 b1 c1 ]
//         .  .  [ .  .  . ]  .          [ c0 c1 c2 c3 ]               [ a2 b2 c2 ]
//         '----- a line -----'                                        [ a3 b3 c3 ]
//
// A move that takes stones out of play leads to a smaller slice, which is finished, so all those moves
// are tried first. A quiet move leads to the other block of the pair, and brings
// stones nearer the treasury. So the fuller side's rows are then finished in order of that distance,
// with only the other block held a second time, transposed.
import { GROUP_COUNT, groupAt, groupMoves, landsAlone, MoveGroup, moveGroupBytes } from "./move_groups";
import { blockAddress, firstRow, nextRow, rankOf, rowCount } from "./numbering";
import { LANES, LINE_LIST_BYTES, panelBytes, transposeLines, transposeMatrix } from "./panels";
import {
  capturesAlone, countIn, gain, legalPits, MAX_STONES, nextMine, nextTheirs, sow, sowingOf, stonesIn, sweepGain,
  TREASURY,
} from "./rules";

/** A gain so low that no value added to it makes the move the best. */
const NEVER: i8 = -128;
const NO_RANK: u32 = u32.MAX_VALUE;

// This thread's scratch space.
let lines: usize = 0;
let laneRows: usize = 0;
let laneGains: usize = 0;
let groups: usize = 0;
let panel: usize = 0;
let best: usize = 0;
let bestByLine: usize = 0;
let facingGains: usize = 0;
let rows: usize = 0;
let firstAtDistance: usize = 0;
let nextAtDistance: usize = 0;
let transposed: usize = 0;
let stride: usize = 0;
let free: usize = 0;

function take(bytes: usize): usize {
  const start = free;
  free += (bytes + 63) & ~63;
  return start;
}

/** Divides the scratch space for a pair of blocks, and returns where it ends. */
export function planScratch(fewer: i32, more: i32, scratch: usize): usize {
  free = scratch;
  stride = (rowCount(fewer) + 15) & ~15;
  lines = take(LINE_LIST_BYTES);
  laneRows = take(LANES * 8);
  laneGains = take(LANES);
  groups = take(moveGroupBytes(more));
  panel = take(panelBytes(rowCount(more)));
  best = take(panelBytes(rowCount(more)));
  bestByLine = take(LANES * stride);
  facingGains = take(7 * stride);
  rows = take(rowCount(more) * 8);
  firstAtDistance = take((5 * MAX_STONES + 1) * 4);
  nextAtDistance = take(rowCount(more) * 4);
  transposed = take((rowCount(more) + 16) * stride);
  return free;
}

@inline function laneRow(lane: u32): u64 {
  return load<u64>(laneRows + lane * 8);
}

/** Plays the group's move against each lane's row: notes the gain, and the line that holds the replies. */
function aimLanes(group: MoveGroup, lanes: u32): void {
  const left = stonesIn(group.sampleResult);
  for (let lane: u32 = 0; lane < lanes; lane++) {
    sow(group.sampleRow, laneRow(lane), group.samplePit);
    store<i8>(laneGains + lane, nextMine == group.sampleResult ? gain : NEVER);
    store<usize>(lines + lane * 4, blockAddress(stonesIn(nextTheirs), left) + rankOf(nextTheirs) * rowCount(left));
  }
}

@inline function raise(at: usize, gains: v128, values: v128, adds: bool): void {
  const worth = adds ? i8x16.add_sat_s(gains, values) : i8x16.sub_sat_s(gains, values);
  v128.store(at, i8x16.max_s(v128.load(at), worth));
}

/** Raises `best` to what the group's moves are worth, given a row of next values for each resulting row. */
function tryMoves(group: MoveGroup, values: usize, valueStride: usize, sowsAgain: bool): void {
  const gains0 = v128.load(laneGains), gains1 = v128.load(laneGains, 16);
  const gains2 = v128.load(laneGains, 32), gains3 = v128.load(laneGains, 48), target = best;
  for (let move = group.moves, end = move + group.count * 8; move < end; move += 8) {
    const to = target + load<u32>(move) * LANES, from = values + load<u32>(move, 4) * valueStride;
    raise(to, gains0, v128.load(from), sowsAgain);
    raise(to + 16, gains1, v128.load(from, 16), sowsAgain);
    raise(to + 32, gains2, v128.load(from, 32), sowsAgain);
    raise(to + 48, gains3, v128.load(from, 48), sowsAgain);
  }
}

/** An extra turn after a full lap has changed the opposing rows, so their entries are no longer neighbours. */
function gatherAfterLap(group: MoveGroup, lanes: u32): void {
  const left = stonesIn(group.sampleResult);
  for (let lane: u32 = 0; lane < lanes; lane++) {
    sow(group.sampleRow, laneRow(lane), group.samplePit);
    const theirs = stonesIn(nextTheirs), column = blockAddress(left, theirs) + rankOf(nextTheirs);
    for (let rank: u32 = 0; rank < rowCount(left); rank++) {
      store<i8>(panel + rank * LANES + lane, load<i8>(column + rank * rowCount(theirs)));
    }
  }
}

/** Fills `best` for the opposing rows that start at `row`, from moves that take stones out of play. */
function tryBankingMoves(mine: i32, row: u64, lanes: u32): u64 {
  const theirs = stonesIn(row), first = rankOf(row);
  for (let lane: u32 = 0; lane < lanes; lane++, row = nextRow(row)) store<u64>(laneRows + lane * 8, row);
  memory.fill(best, NEVER, panelBytes(rowCount(mine)));
  for (let id = 0; id < GROUP_COUNT; id++) {
    const group = groupAt(groups, id);
    if (!group.count || group.quiet) continue;
    const sowing = sowingOf(group.samplePit, countIn(group.sampleRow, group.samplePit));
    const left = stonesIn(group.sampleResult);
    aimLanes(group, lanes);
    // A finished game is stored for the player who did not end it, so it earns no extra turn.
    if (sowing.sign < 0 || left == 0) {
      transposeLines(lines, lanes, rowCount(left), panel, LANES);
      tryMoves(group, panel, LANES, false);
    } else if (sowing.end == TREASURY) {
      tryMoves(group, blockAddress(left, theirs) + first, rowCount(theirs), true);
    } else {
      gatherAfterLap(group, lanes);
      tryMoves(group, panel, LANES, true);
    }
  }
  return row;
}

/** Copies a panel into a block's columns. Never writes past them: another thread may own the next byte. */
function storeColumns(from: usize, mine: i32, theirs: i32, first: u32, lanes: u32): void {
  const width = rowCount(theirs);
  let to = blockAddress(mine, theirs) + first;
  for (let left = rowCount(mine); left; left--, to += width, from += LANES) {
    let x: usize = 0;
    for (; x + 16 <= lanes; x += 16) v128.store(to + x, v128.load(from + x));
    for (; x < lanes; x++) store<i8>(to + x, load<i8>(from + x));
  }
}

/** Raises each byte of a line to its gain plus or minus its value. */
function raiseLine(line: usize, gains: usize, values: usize, length: usize, adds: bool): void {
  let x: usize = 0;
  for (; x + 16 <= length; x += 16) raise(line + x, v128.load(gains + x), v128.load(values + x), adds);
  for (; x < length; x++) {
    const worth = <i32>load<i8>(gains + x) + (adds ? 1 : -1) * <i32>load<i8>(values + x);
    store<i8>(line + x, max(<i32>load<i8>(line + x), worth));
  }
}

/** Lines of gains for quiet moves: NEVER where the pit facing an empty pit 0-5 has stones, then all zeros. */
function markFacingStones(stones: i32): void {
  memory.fill(facingGains, 0, 7 * stride);
  let row = firstRow(stones);
  for (let rank: u32 = 0; rank < rowCount(stones); rank++, row = nextRow(row)) {
    for (let pit = 0; pit < 6; pit++) if (countIn(row, 5 - pit)) store<i8>(facingGains + pit * stride + rank, NEVER);
  }
}

/** Links the rows into one list for each total distance of their stones from pit 5. */
function linkByDistance(stones: i32): void {
  memory.fill(firstAtDistance, 255, (5 * MAX_STONES + 1) * 4);
  let row = firstRow(stones);
  for (let rank: u32 = 0; rank < rowCount(stones); rank++, row = nextRow(row)) {
    let head = firstAtDistance;
    for (let pit = 0; pit < 5; pit++) head += (5 - pit) * countIn(row, pit) * 4;
    store<u64>(rows + rank * 8, row);
    store<u32>(nextAtDistance + rank * 4, load<u32>(head));
    store<u32>(head, rank);
  }
}

/** Finishes the line where `row` is to move. Rows that are nearer the treasury are finished already. */
function finishLine(line: usize, row: u64, length: u32): void {
  for (let pits = legalPits(row); pits; pits &= pits - 1) {
    const pit = ctz(pits), sowing = sowingOf(pit, countIn(row, pit)), alone = landsAlone(row, pit);
    if (sowing.end >= TREASURY || (alone && capturesAlone)) continue;
    const replies = transposed + rankOf(row + sowing.addToMine) * stride;
    raiseLine(line, facingGains + (alone ? sowing.end : 6) * stride, replies, length, false);
  }
}

/** Finishes both blocks for the lanes' rows, which are equally far from their treasury. */
function tryQuietMoves(fewer: i32, more: i32, lanes: u32): void {
  const length = rowCount(fewer);
  for (let lane: u32 = 0; lane < lanes; lane++) {
    const line = blockAddress(more, fewer) + rankOf(laneRow(lane)) * length;
    finishLine(line, laneRow(lane), length);
    store<usize>(lines + lane * 4, line);
  }
  transposeLines(lines, lanes, length, panel, LANES);
  memory.fill(best, NEVER, panelBytes(length));
  for (let id = 0; id < GROUP_COUNT; id++) {
    const group = groupAt(groups, id);
    if (!group.count || !group.quiet) continue;
    aimLanes(group, lanes);
    tryMoves(group, panel, LANES, false);
  }
  transposeMatrix(best, LANES, length, lanes, bestByLine, stride, lines);
  for (let lane: u32 = 0; lane < lanes; lane++) {
    const line = transposed + rankOf(laneRow(lane)) * stride;
    raiseLine(line, facingGains + 6 * stride, bestByLine + lane * stride, stride, true);
  }
}

@inline function lanesFrom(first: u32, stones: i32): u32 {
  return min<u32>(LANES, rowCount(stones) - first);
}

/** Fills the two blocks where one row has `fewer` stones and the other `more`. Smaller slices must be built. */
export function buildBlocks(fewer: i32, more: i32, scratch: usize): void {
  assert(fewer <= more);
  if (fewer == 0) {
    memory.fill(blockAddress(0, more), <u8>-sweepGain(firstRow(more), 0), rowCount(more));
    memory.fill(blockAddress(more, 0), <u8>-sweepGain(0, firstRow(more)), rowCount(more));
    return;
  }
  planScratch(fewer, more, scratch);

  groupMoves(groups, more);
  for (let first: u32 = 0, row = firstRow(fewer); first < rowCount(fewer); first += LANES) {
    row = tryBankingMoves(more, row, lanesFrom(first, fewer));
    storeColumns(best, more, fewer, first, lanesFrom(first, fewer));
  }
  groupMoves(groups, fewer);
  for (let first: u32 = 0, row = firstRow(more); first < rowCount(more); first += LANES) {
    row = tryBankingMoves(fewer, row, lanesFrom(first, more));
    transposeMatrix(best, LANES, rowCount(fewer), lanesFrom(first, more), transposed + first * stride, stride, lines);
  }

  markFacingStones(fewer);
  linkByDistance(more);
  for (let distance = 0; distance <= 5 * more; distance++) {
    let rank = load<u32>(firstAtDistance + distance * 4);
    while (rank != NO_RANK) {
      let lanes: u32 = 0;
      for (; lanes < <u32>LANES && rank != NO_RANK; lanes++, rank = load<u32>(nextAtDistance + rank * 4)) {
        store<u64>(laneRows + lanes * 8, load<u64>(rows + rank * 8));
      }
      tryQuietMoves(fewer, more, lanes);
    }
  }

  for (let first: u32 = 0; first < rowCount(more); first += LANES) {
    transposeMatrix(transposed + first * stride, stride, lanesFrom(first, more), rowCount(fewer), panel, LANES, lines);
    storeColumns(panel, fewer, more, first, lanesFrom(first, more));
  }
}
