import { compact, count, duration } from "./format.ts";
import { showStatus } from "./output.ts";

const WIDTH = 20;
const REDRAW_MILLISECONDS = 100;

/** A bar with rate and time left, on a terminal only. Declare it with `using`. */
export class Progress implements Disposable {
  #done = 0;
  #skipped = 0;
  #began = performance.now();
  #drawn = -Infinity;

  /** `total` is Infinity where the end is not known. */
  constructor(
    private readonly label: string,
    private readonly total: number,
    private readonly unit: string,
    private readonly show: (line: string) => void = showStatus,
  ) {}

  /** Work that is not `fresh`, since an earlier run did it, counts as done but not towards the rate. */
  advance(amount: number, fresh = true, detail = ""): void {
    const now = performance.now();
    this.#done += amount;
    if (!fresh) [this.#skipped, this.#began] = [this.#skipped + amount, now];
    if (now - this.#drawn < REDRAW_MILLISECONDS) return;
    this.#drawn = now;
    const rate = (this.#done - this.#skipped) / (now - this.#began) * 1000;
    const known = this.total < Infinity;
    const bar = "█".repeat(Math.min(Math.round(WIDTH * this.#done / this.total), WIDTH)).padEnd(WIDTH, "░");
    const done = known ? `${bar} ${count(this.#done)}/${count(this.total)}` : count(this.#done);
    const speed = rate > 0 ? `${compact(rate)} ${this.unit}/s` : this.unit;
    const left = known && rate > 0 && duration(Math.ceil((this.total - this.#done) / rate)).replace(/\.0+ /, " ");
    this.show([this.label, done, speed, left && `${left} left`, detail].filter(Boolean).join("  "));
  }

  [Symbol.dispose](): void {
    showStatus("");
  }
}
