import type { Run } from "../../jobs/run.ts";
import { writeJson } from "../../system/files/atomic.ts";
import { readOwnOutput } from "../../system/files/stored.ts";
import { VERSION } from "../../system/project.ts";
import { redactPath } from "../../system/redaction.ts";
import type { PlayerGrade } from "./grader.ts";
import type { PairJob, PlayedPair } from "./pair_job.ts";

interface Results {
  games: number;
  seconds: number | null;
  grades?: PlayerGrade[];
  interrupted: boolean;
  out: string;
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

  /** How long so many games took to play, of which this command took `seconds`. Reading stored games is no play. */
  totalSeconds(games: number, seconds: number): number | null {
    const { reused, fresh } = this.run.jobs;
    const earlier = this.#earlier?.seconds ?? null;
    if (reused === 0) return seconds;
    if (fresh === 0) return games === this.games ? earlier : null;
    // A command that was killed left games, but no time for them.
    const isTimed = earlier !== null && (2 * reused <= this.games || this.#earlier!.interrupted);
    return isTimed ? earlier + seconds : null;
  }

  /** Grades of the same games stay, even if they were not asked for this time. */
  write(results: Results): void {
    const { run, pairs } = this;
    const grades = results.grades ?? (results.games === this.games ? this.#earlier?.grades : undefined);
    writeJson(this.#path, {
      format: `mangala-${run.identity.command}`,
      formatVersion: 1,
      version: VERSION,
      settings: { ...run.record, games: pairs < Infinity ? 2 * pairs : null },
      ...results,
      out: redactPath(results.out),
      grades: grades?.map((grade) => ({ ...grade, worstFile: grade.worstFile && redactPath(grade.worstFile) })),
    });
  }
}
