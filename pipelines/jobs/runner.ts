import type { RulesName } from "../../engine/rules/rule_sets.ts";
import type { Job } from "./job.ts";

/** The engine that a run's jobs need. */
export interface EngineNeeds {
  rules: RulesName;
  table: number;
  /** Megabytes of proof hash for each job. */
  hash: number;
}

/** Somewhere to run jobs. */
export interface Runner<J = Job> extends AsyncDisposable {
  /** How many unfinished jobs it takes to keep it busy. */
  readonly capacity: number;
  run(job: J): Promise<unknown>;
}
