// The rules, written to be read. The kernel has its own fast version, and a property test holds the two together.
//
//        12 11 10  9  8  7        P2's pits
//    13                     6     treasuries: P2's, P1's
//         0  1  2  3  4  5        P1's pits
import type { RuleSet } from "./rule_sets.ts";

export type Side = 1 | 2;

export const SIDES = [1, 2] as const;

export const MAX_STONES = 72;
/** How many stones each pit may start with. */
export const START_SIZES: readonly number[] = Array.from({ length: MAX_STONES / 12 }, (_, index) => index + 1);
/** In each pit at the start, and so in the usual game. */
export const USUAL_STONES_PER_PIT = 4;
export const USUAL_STONES = 12 * USUAL_STONES_PER_PIT;
export const SLOTS = 14;

export const opponentOf = (side: Side): Side => side === 1 ? 2 : 1;
export const firstPitOf = (side: Side): number => side === 1 ? 0 : 7;
export const treasuryOf = (side: Side): number => side === 1 ? 6 : 13;
export const ownerOf = (slot: number): Side => slot < 7 ? 1 : 2;
export const isTreasury = (slot: number): boolean => slot === treasuryOf(ownerOf(slot));
export const pitsOf = (side: Side): number[] => side === 1 ? [0, 1, 2, 3, 4, 5] : [7, 8, 9, 10, 11, 12];
/** A pit's number on a physical board, where each side counts 1 to 6. */
export const labelOf = (pit: number): number => pit % 7 + 1;

/** What one sowing did. */
export interface Sowing {
  /** The slot that each stone fell in, in order. */
  path: number[];
  /** The pits that a capture emptied. */
  capturedPits: number[];
  /** Stones captured, the capturing one included and the final sweep not. */
  capture: number;
  extraTurn: boolean;
  gameOver: boolean;
  /** The stones that were left when the game ended, and who took them. */
  sweep: { side: Side; stones: number } | null;
}

export function stonesInRow(board: readonly number[], side: Side): number {
  let stones = 0;
  for (let pit = firstPitOf(side); pit < treasuryOf(side); pit++) stones += board[pit];
  return stones;
}

export function hasEmptyRow(board: readonly number[]): boolean {
  return stonesInRow(board, 1) === 0 || stonesInRow(board, 2) === 0;
}

function bank(board: number[], pits: number[], side: Side): number {
  let stones = 0;
  for (const pit of pits) {
    stones += board[pit];
    board[pit] = 0;
  }
  board[treasuryOf(side)] += stones;
  return stones;
}

function pitsCapturedAt(board: number[], last: number, mover: Side, rules: RuleSet): number[] {
  if (last === treasuryOf(mover)) return [];
  if (ownerOf(last) !== mover) return rules.capturesEven && board[last] % 2 === 0 ? [last] : [];
  if (board[last] !== 1) return [];
  const facing = 12 - last;
  if (board[facing] > 0) return [last, facing];
  return rules.capturesAlone ? [last] : [];
}

/** Clears a board on which a row is empty. */
export function sweep(board: number[], lastMover: Side, rules: RuleSet): Sowing["sweep"] {
  const emptied: Side = stonesInRow(board, 1) === 0 ? 1 : 2;
  const side = { "empty-row": emptied, "last-mover": lastMover, "owner": opponentOf(emptied) }[rules.sweep];
  const stones = bank(board, pitsOf(opponentOf(emptied)), side);
  return stones > 0 ? { side, stones } : null;
}

/** Plays a pit that holds stones, changing the board in place. */
export function sow(board: number[], pit: number, rules: RuleSet): Sowing {
  const mover = ownerOf(pit);
  const inHand = rules.leavesOne && board[pit] > 1 ? board[pit] - 1 : board[pit];
  board[pit] -= inHand;

  const path: number[] = [];
  let last = pit;
  while (path.length < inHand) {
    last = (last + 1) % SLOTS;
    if (last === treasuryOf(opponentOf(mover))) continue;
    board[last]++;
    path.push(last);
  }

  const capturedPits = pitsCapturedAt(board, last, mover, rules);
  const capture = bank(board, capturedPits, mover);
  const gameOver = hasEmptyRow(board);
  const extraTurn = last === treasuryOf(mover) && !gameOver;
  return { path, capturedPits, capture, extraTurn, gameOver, sweep: gameOver ? sweep(board, mover, rules) : null };
}
