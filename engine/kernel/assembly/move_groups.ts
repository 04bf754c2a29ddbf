// Every move of every row with a given number of stones, grouped by what it does to the opposing row.
// One group's moves all read the same panel, so the tablebase build runs them without a branch.
import { firstRow, nextRow, rankOf, rowCount } from "./numbering";
import { captured, capturesAlone, countIn, legalPits, nextMine, RING, sow, sowingOf, TREASURY } from "./rules";

/** How a move ends. One into an own empty pit is listed twice, since the facing pit decides what it does. */
export const PLAIN = 0;
export const TAKES_FACING = 1;
export const FACES_NOTHING = 2;
const MAX_END = 32;
export const GROUP_COUNT = 3 * MAX_END;
const FULL_ROW: u64 = 0x010101010101;

@unmanaged
export class MoveGroup {
  /** One of the moves, to try against opposing rows. */
  sampleRow: u64;
  samplePit: i32;
  /** The mover's row after that move. All in the group leave as many stones. */
  sampleResult: u64;
  /** Pairs of ranks: the mover's row before and after. */
  moves: usize;
  count: u32;
  /** Whether all stones stay in play, so that the next position is in the slice being built. */
  quiet: bool;
}

const GROUP_BYTES: usize = 64;

@inline export function groupAt(groups: usize, id: i32): MoveGroup {
  return changetype<MoveGroup>(groups + id * GROUP_BYTES);
}

export function moveGroupBytes(stones: i32): usize {
  return GROUP_COUNT * GROUP_BYTES + <usize>rowCount(stones) * 11 * 8;
}

/** Whether the last stone falls in an empty pit of the mover. Leaves the row after that capture in `nextMine`. */
export function landsAlone(row: u64, pit: i32): bool {
  sow(row, FULL_ROW, pit);
  return sowingOf(pit, countIn(row, pit)).end % RING < TREASURY && captured > 0;
}

@inline function add(groups: usize, kind: i32, row: u64, rank: u32, pit: i32, result: u64): void {
  const end = sowingOf(pit, countIn(row, pit)).end, group = groupAt(groups, kind * MAX_END + end);
  assert(end < MAX_END);
  if (group.moves) {
    store<u32>(group.moves + group.count * 8, rank);
    store<u32>(group.moves + group.count * 8, rankOf(result), 4);
  } else {
    group.sampleRow = row;
    group.samplePit = pit;
    group.sampleResult = result;
    group.quiet = end < TREASURY && kind != TAKES_FACING;
  }
  group.count++;
}

function addRow(groups: usize, row: u64, rank: u32): void {
  for (let pits = legalPits(row); pits; pits &= pits - 1) {
    const pit = ctz(pits), sowing = sowingOf(pit, countIn(row, pit)), alone = landsAlone(row, pit);
    add(groups, alone ? TAKES_FACING : PLAIN, row, rank, pit, nextMine);
    if (alone && sowing.end < TREASURY && !capturesAlone) {
      add(groups, FACES_NOTHING, row, rank, pit, row + sowing.addToMine);
    }
  }
}

function addRows(groups: usize, stones: i32): void {
  let row = firstRow(stones);
  for (let rank: u32 = 0; rank < rowCount(stones); rank++, row = nextRow(row)) addRow(groups, row, rank);
}

/** Fills `moveGroupBytes(stones)` at `groups`: one pass to count, one to list. */
export function groupMoves(groups: usize, stones: i32): void {
  memory.fill(groups, 0, GROUP_COUNT * GROUP_BYTES);
  addRows(groups, stones);
  let free = groups + GROUP_COUNT * GROUP_BYTES;
  for (let id = 0; id < GROUP_COUNT; id++) {
    const group = groupAt(groups, id);
    group.moves = free;
    free += group.count * 8;
    group.count = 0;
  }
  if (!ASC_NO_ASSERT) assert(free <= groups + moveGroupBytes(stones));
  addRows(groups, stones);
}
