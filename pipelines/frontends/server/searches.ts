import type { GameState } from "../../../engine/rules/game_state.ts";
import { parsePlayer } from "../../../engine/search/players.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import { openLocalRunner } from "../../jobs/local_runner.ts";
import type { Runner } from "../../jobs/runner.ts";
import { HttpError } from "./http.ts";

const WAITING_PER_THREAD = 8;

/** Searches on worker threads, which start with the first one. */
export class Searches implements AsyncDisposable {
  #runner?: Promise<Runner>;
  #unfinished = 0;

  constructor(private readonly threads: number, private readonly table: number) {}

  async choose(state: GameState, milliseconds: number): Promise<Analysis> {
    if (this.#unfinished >= WAITING_PER_THREAD * this.threads) {
      throw new HttpError(503, "the engine is busy: try again shortly", {
        "Retry-After": `${Math.ceil(milliseconds / 1000)}`,
      });
    }
    this.#unfinished++;
    try {
      const runner =
        await (this.#runner ??= openLocalRunner({ rules: "mangala", table: this.table, hash: 16 }, this.threads));
      const player = parsePlayer(`expert:time=${Math.round(milliseconds)}`);
      return (await runner.run({ kind: "analysis", positions: [`${state}`], player }) as Analysis[])[0];
    } finally {
      this.#unfinished--;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await (await this.#runner)?.[Symbol.asyncDispose]();
  }
}
