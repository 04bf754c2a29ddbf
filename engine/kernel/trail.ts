import type { GameState } from "../rules/game_state.ts";
import type { Kernel } from "./kernel.ts";

/**
 * Plays moves on the kernel's root and takes them back, for walks too long to make a `GameState` at every step. Pits
 * count from 0 to 5 in the mover's row, and nothing is checked.
 */
export class Trail {
  /** What the last move won for its player, with any sweep. */
  gain = 0;
  /** Whether the last move earned another turn. */
  movesAgain = false;
  readonly #root: Int32Array;
  readonly #earlier: number[] = [];

  constructor(private readonly kernel: Kernel, start: GameState) {
    const { buffer, byteOffset } = kernel.root;
    this.#root = new Int32Array(buffer, byteOffset, 4);
    kernel.setRoot(start);
  }

  get stonesInPlay(): number {
    const root = this.#root;
    // No byte of the sum passes 72, so the product adds the four of them in its top byte.
    return Math.imul(root[0] + root[1] + root[2] + root[3], 0x01010101) >>> 24;
  }

  /** The same for no other twelve pits. */
  get number(): number {
    return this.kernel.exports.rootNumber();
  }

  isLegal(pit: number): boolean {
    return this.kernel.root[pit] > 0;
  }

  play(pit: number): void {
    const root = this.#root;
    this.#earlier.push(root[0], root[1], root[2], root[3]);
    const outcome = this.kernel.exports.playAtRoot(pit);
    this.gain = outcome >> 2;
    this.movesAgain = (outcome & 3) === 2;
  }

  takeBack(): void {
    for (let word = 3; word >= 0; word--) this.#root[word] = this.#earlier.pop()!;
  }
}
