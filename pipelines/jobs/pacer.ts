import { setTimeout as sleep } from "node:timers/promises";

const MILLISECONDS_BETWEEN_PAUSES = 50;

/** For a long loop that never has to wait. Signals and timers are heard only while it pauses. */
export class Pacer {
  #paused = performance.now();

  get isDue(): boolean {
    return performance.now() - this.#paused > MILLISECONDS_BETWEEN_PAUSES;
  }

  async pause(): Promise<void> {
    await sleep(0);
    this.#paused = performance.now();
  }
}
