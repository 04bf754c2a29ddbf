import type { GameState } from "../../../engine/rules/game_state.ts";
import type { Book } from "../../../engine/search/book.ts";
import { parsePlayer } from "../../../engine/search/players.ts";
import type { Analysis } from "../../../engine/search/thinking.ts";
import { ANALYSIS_JOB, type AnalysisJob } from "../../batch/positions/analysis_job.ts";
import type { Runner } from "../../jobs/job.ts";
import { openLocalRunner } from "../../jobs/local_runner.ts";
import { NO_SUPPLIES } from "../../players/supplies.ts";
import { HttpError } from "./http.ts";

const WAITING_PER_THREAD = 8;
const OWN_BOOK = "the book";

/** Searches on worker threads, which start with the first one. */
export class Searches implements AsyncDisposable {
  #runner?: Promise<Runner<AnalysisJob, Analysis[]>>;
  #unfinished = 0;
  readonly #files = new Map<string, Uint8Array>();

  /** The routes play only Mangala, so a book for other rules is the viewer's alone. */
  constructor(private readonly threads: number, private readonly table: number, book?: Book) {
    if (book?.rules === "mangala") this.#files.set(OWN_BOOK, new TextEncoder().encode(`${book}`));
  }

  /** The search ends early when `signal` says that its client has left. */
  async choose(state: GameState, milliseconds: number, signal: AbortSignal): Promise<Analysis> {
    if (this.#unfinished >= WAITING_PER_THREAD * this.threads) {
      const seconds = Math.ceil(milliseconds / 1000);
      throw new HttpError(503, "the engine is busy: try again shortly", { "Retry-After": `${seconds}` });
    }
    const abandoned = new Int32Array(new SharedArrayBuffer(4)).fill(Number(signal.aborted));
    signal.addEventListener("abort", () => Atomics.store(abandoned, 0, 1));
    this.#unfinished++;
    try {
      const { threads, table } = this;
      const supplies = { ...NO_SUPPLIES, files: this.#files, book: this.#files.has(OWN_BOOK) ? OWN_BOOK : undefined };
      this.#runner ??= openLocalRunner(ANALYSIS_JOB, { rules: "mangala", table, hash: 16 }, { threads, supplies });
      const player = parsePlayer(`expert:time=${Math.round(milliseconds)}`);
      const [analysis] = await (await this.#runner).run({ positions: [`${state}`], player, abandoned });
      return analysis;
    } finally {
      this.#unfinished--;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await (await this.#runner)?.[Symbol.asyncDispose]();
  }
}
