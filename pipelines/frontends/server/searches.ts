import type { GameState } from "../../../engine/rules/game_state.ts";
import type { Book } from "../../../engine/search/book.ts";
import { parsePlayer } from "../../../engine/search/players.ts";
import { MOVE_JOB, type MoveJob, type PlayerAnalysis } from "../../batch/engine_jobs.ts";
import { sizeFor } from "../../host/sizes.ts";
import { type PoolOptions, WorkerPool } from "../../jobs/worker_pool.ts";
import { resourcesWith } from "../../players/resources.ts";
import { HttpError } from "./http.ts";

const WAITING_PER_THREAD = 8;
const OWN_BOOK = "the book";

/** Searches on worker threads, which start with the first one. */
export class Searches implements AsyncDisposable {
  #pool?: Promise<WorkerPool<MoveJob, PlayerAnalysis[]>>;
  #unfinished = 0;
  readonly #options: PoolOptions;

  constructor(private readonly threads: number, table: number, book?: Book) {
    const size = sizeFor("interactive", { rules: "mangala", table });
    // The routes play only Mangala, so a book for other rules is the viewer's alone.
    const own = book?.rules === "mangala" ? OWN_BOOK : undefined;
    const resources = resourcesWith({ book: own }, () => new TextEncoder().encode(`${book}`));
    this.#options = { size, resources, threads };
  }

  /** The search ends early when `signal` says that its client has left. */
  async choose(state: GameState, milliseconds: number, signal: AbortSignal): Promise<PlayerAnalysis> {
    if (this.#unfinished >= WAITING_PER_THREAD * this.threads) {
      const seconds = Math.ceil(milliseconds / 1000);
      throw new HttpError(503, "the engine is busy: try again shortly", { "Retry-After": `${seconds}` });
    }
    const abandoned = new Int32Array(new SharedArrayBuffer(4)).fill(Number(signal.aborted));
    signal.addEventListener("abort", () => Atomics.store(abandoned, 0, 1));
    this.#unfinished++;
    try {
      this.#pool ??= WorkerPool.open(MOVE_JOB, this.#options);
      const pool = await this.#pool;
      const player = parsePlayer(`expert:time=${Math.round(milliseconds)}`);
      const [analysis] = await pool.run({ lines: [{ start: `${state}`, moves: [] }], player, seed: 0, abandoned });
      return analysis;
    } finally {
      this.#unfinished--;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await (await this.#pool)?.[Symbol.asyncDispose]();
  }
}
