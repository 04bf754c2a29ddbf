// Goes through a slice of the tablebase in the order of its bytes, which `assembly/numbering.ts` lays down.
import { fromMoverPits, type GameState } from "../rules/game_state.ts";
import type { RulesName } from "../rules/rule_sets.ts";
import type { Kernel } from "./kernel.ts";
import { rowCount, sliceRegion } from "./memory_map.ts";

type Row = readonly number[];

/** A position of the tablebase. Its treasuries are empty, so a value is what the player to move will gain. */
export class TableEntry {
  /** @internal */
  constructor(
    /** The mover's six pits, and the opponent's, each in the order of sowing. */
    readonly mine: Row,
    readonly theirs: Row,
    readonly value: number,
    /** The mover's value if the opponent had to move instead. Where it is the higher, the mover is in zugzwang. */
    readonly valueIfPassing: number,
    readonly rules: RulesName,
  ) {}

  /** With P1 to move. It is made when asked for, which is far slower than the walk. */
  get state(): GameState {
    return fromMoverPits([...this.mine, ...this.theirs], this.rules);
  }
}

/** Every way to share the stones among so many pits, in the order of their ranks. */
export function* everySpread(stones: number, pits: number): Generator<number[], void> {
  if (pits === 1) return yield [stones];
  for (let last = stones; last >= 0; last--) {
    for (const others of everySpread(stones - last, pits - 1)) yield [...others, last];
  }
}

/** Positions with an empty row are over, and are left out. */
export function* walkSlice(kernel: Kernel, stones: number): Generator<TableEntry, void> {
  const { rules } = kernel.shared.plan;
  const { address, bytes } = sliceRegion(stones);
  const values = new Int8Array(kernel.shared.memory.buffer, address, bytes);
  const blockStarts = [0];
  for (let held = 0; held < stones; held++) {
    blockStarts.push(blockStarts[held] + rowCount(held) * rowCount(stones - held));
  }
  const rowsOf = (held: number): Row[] => Array.from(everySpread(held, 6), (row) => Object.freeze(row));

  for (let held = 1; held < stones; held++) {
    const ownRows = rowsOf(held), otherRows = rowsOf(stones - held);
    const block = blockStarts[held], turnedBlock = blockStarts[stones - held];
    for (let own = 0; own < ownRows.length; own++) {
      for (let other = 0; other < otherRows.length; other++) {
        const value = values[block + own * otherRows.length + other];
        const opponentValue = values[turnedBlock + other * ownRows.length + own];
        yield new TableEntry(ownRows[own], otherRows[other], value, 0 - opponentValue, rules);
      }
    }
  }
}
