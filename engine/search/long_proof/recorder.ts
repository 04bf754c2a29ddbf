// Listens to the kernel's solver, and keeps what a long proof needs of its work.
import { NO_PIT, type ProofListener, STONE } from "../../kernel/exports.ts";
import type { Kernel } from "../../kernel/kernel.ts";
import { COUNT_DIGITS } from "../../notation/position.ts";
import { rounded } from "../../numbers.ts";
import { STEP } from "../value.ts";
import { boundsAfter, type Findings, movesOf, type Proven, type Split, stonesIn } from "./findings.ts";

/** A position's bounds are kept if they took this share of the nodes that the search may have. */
const KEPT_SHARE = 1 / 128;
/** An unfinished position is split if it took this share of the search. A smaller one would make tiny steps. */
const SPLIT_SHARE = 1 / 2;

/** Where each pit of a key lies in the kernel's root. */
export const ROOT_BYTES = [0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13];

export const pitOrNull = (pit: number): number | null => pit === NO_PIT ? null : pit;

/** It listens until it is disposed. `nodes` is the most that one call of the solver will take. */
export class Recorder implements ProofListener, Disposable {
  readonly #proven: Proven[] = [];
  readonly #unfinished: { split: Split; nodes: number }[] = [];
  #open: Split["open"] = [];

  constructor(private readonly kernel: Kernel, nodes: number) {
    kernel.listener = this;
    kernel.exports.reportFrom(nodes * KEPT_SHARE);
  }

  get #key(): string {
    return ROOT_BYTES.reduce((key, byte) => key + COUNT_DIGITS[this.kernel.root[byte]], "");
  }

  onBounds(low: number, high: number, pit: number, nodes: number): void {
    this.#proven.push([this.#key, low, high, pitOrNull(pit), nodes]);
  }

  onOpenMove(pit: number, slack: number): void {
    this.#open.push([pit, rounded(slack / STONE, 1)]);
  }

  onUnfinished(target: number, nodes: number): void {
    this.#unfinished.push({ split: { key: this.#key, target, open: this.#open }, nodes });
    this.#open = [];
  }

  /** The solver has proven that each move which is not open falls short of the target. */
  #refutations({ key, target, open }: Split): Proven[] {
    const moves = movesOf(key, this.kernel.shared.plan.rules);
    return moves.filter((move) => !open.some(([pit]) => pit === move.pit)).map((move) => {
      const { low, high } = boundsAfter(move, { low: -Infinity, high: target - STEP });
      const stones = stonesIn(move.key);
      return [move.key, Math.max(low, -stones), Math.min(high, stones), null, 0];
    });
  }

  get findings(): Pick<Findings, "proven" | "splits"> {
    const most = this.#unfinished.reduce((most, { nodes }) => Math.max(most, nodes), 0);
    const splits = this.#unfinished.filter(({ nodes }) => nodes >= most * SPLIT_SHARE).map(({ split }) => split);
    return { proven: [...this.#proven, ...splits.flatMap((split) => this.#refutations(split))], splits };
  }

  [Symbol.dispose](): void {
    this.kernel.exports.reportFrom(Infinity);
    this.kernel.listener = undefined;
  }
}
