// How large an engine some positions call for.
import { clamp } from "../../../engine/numbers.ts";
import type { GameState } from "../../../engine/rules/game_state.ts";
import { DEFAULT_TABLE } from "../../host/tablebase.ts";

export const mostStones = (states: GameState[]): number =>
  states.reduce((most, state) => Math.max(most, state.stonesInPlay), 0);

/** A proof this far above the table is quicker than loading a larger one, unless there are many to do. */
const QUICK_HEIGHT = 16;
const INSTANT_TABLE = 16;
const MANY = 10;

/** The table that gets these positions proven soonest. */
export function tableFor(states: GameState[]): number {
  const stones = mostStones(states);
  const enough = states.length > MANY ? Infinity : Math.max(stones - QUICK_HEIGHT, INSTANT_TABLE);
  return Math.min(stones, DEFAULT_TABLE, enough);
}

/** A proof this far above the table takes about as long as building the table did. */
const EVEN_HEIGHT = 28;
const LARGEST_FIRST_TABLE = 20;

/** Where a table that grows with its proofs begins. */
export function firstTableFor(states: GameState[]): number {
  const stones = mostStones(states);
  return Math.min(stones, clamp(stones - EVEN_HEIGHT, INSTANT_TABLE, LARGEST_FIRST_TABLE));
}

/** Megabytes of hash. Every one of them must be cleared first, so a small proof gets few. */
export function hashFor(states: GameState[], table: number): number {
  const height = mostStones(states) - table + Math.log2(states.length);
  return height <= 18 ? 8 : height <= 23 ? 64 : height <= 30 ? 128 : 256;
}
