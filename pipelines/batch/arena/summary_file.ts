import type { Run } from "../../jobs/run.ts";
import { writeJson } from "../../system/files/atomic.ts";
import { readOwnOutput } from "../../system/files/stored.ts";
import { VERSION } from "../../system/project.ts";
import type { PairJob, PlayedPair } from "./pair_job.ts";

interface Results {
  games: number;
  grades?: unknown;
}

/** A match's or a tournament's `summary.json`. */
export class SummaryFile {
  readonly #path: string;
  readonly #earlier?: Partial<Results>;

  constructor(private readonly run: Run<PairJob, PlayedPair>, private readonly pairs: number) {
    this.#path = run.path("summary.json");
    this.#earlier = readOwnOutput(this.#path, JSON.parse);
  }

  /** As many as it held before this command. */
  get games(): number {
    return this.#earlier?.games ?? 0;
  }

  /** Grades of the same games stay, even if they were not asked for this time. */
  write(results: Results): void {
    const { run, pairs } = this;
    writeJson(this.#path, {
      format: `mangala-${run.identity.command}`,
      formatVersion: 1,
      version: VERSION,
      settings: { ...run.record, games: pairs < Infinity ? 2 * pairs : null },
      ...results,
      grades: results.grades ?? (results.games === this.games ? this.#earlier?.grades : undefined),
    });
  }
}
