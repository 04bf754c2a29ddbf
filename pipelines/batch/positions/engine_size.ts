// How large an engine some positions call for.
import type { GameState } from "../../../engine/rules/game_state.ts";
import { hashSize } from "../../host/memory.ts";
import { DEFAULT_TABLE, INSTANT_TABLE } from "../../host/tablebase.ts";

export const mostStones = (states: GameState[]): number =>
  states.reduce((most, state) => Math.max(most, state.stonesInPlay), 0);

/** A proof this far above the table is quicker than loading a larger one, unless there are many to do. */
const QUICK_HEIGHT = 16;
const MANY = 10;

/** The table that gets these positions proven soonest. */
export function tableFor(states: GameState[]): number {
  const stones = mostStones(states);
  const enough = states.length > MANY ? Infinity : Math.max(stones - QUICK_HEIGHT, INSTANT_TABLE);
  return Math.min(stones, DEFAULT_TABLE, enough);
}

/** Megabytes of hash. Each costs page faults, and a race keeps only its larger proofs there, so few will do. */
export function hashFor(states: GameState[], table: number): number {
  const height = mostStones(states) - table + Math.log2(states.length);
  return hashSize({}, height <= 18 ? 8 : height <= 36 ? 32 : height <= 45 ? 64 : 256);
}
