import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { usesNet } from "../../engine/search/players.ts";
import { fitted } from "../host/memory.ts";
import { DEFAULT_TABLE } from "../host/tablebase.ts";
import { type Entrant, isGuest } from "../players/entrants.ts";
import type { JobContext } from "./job_context.ts";

/**
 * A kind of batch work. A job is plain JSON, and its result follows from it alone (clocks aside).
 * Export the kind from its `module`, where other threads find it by its name.
 */
export interface JobKind<Job, Result> {
  name: string;
  module: string;
  run(job: Job, context: JobContext): Result | Promise<Result>;
}

/** The engine that a run's jobs need. */
export interface EngineNeeds {
  rules: RulesName;
  table: number;
  /** Megabytes of proof hash for each job. */
  hash: number;
  /** What will do instead, so that more threads fit. Only where the size decides no result. */
  leastHash?: number;
  /** Whether it has the first release's net in place of today's. */
  firstNet?: boolean;
}

/** Refuses jobs for which this machine has no room, even on one thread. */
export function checkRoom({ rules, table, hash, leastHash }: EngineNeeds): void {
  fitted({ rules, table, hash, threads: 1, sharedHash: false }, leastHash);
}

/** Only players that use the net need a table. It decides their play, so see `checkDefaultTable`. */
export function needsOf(
  players: Entrant[],
  { rules, table = DEFAULT_TABLE }: { rules: RulesName; table?: number },
): EngineNeeds {
  const needsTable = players.some((player) => !isGuest(player) && usesNet(player));
  return needsTable ? { rules, table, hash: 16 } : { rules, table: 0, hash: 1 };
}

/** Somewhere to run jobs of one kind. */
export interface Runner<Job, Result> extends AsyncDisposable {
  /** How many unfinished jobs it takes to keep it busy. */
  readonly capacity: number;
  run(job: Job): Promise<Result>;
}
