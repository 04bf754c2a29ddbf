// What a run's folder says of its own history: when it began, by what command, with what note, and whether it finished.
import { join } from "node:path";
import * as v from "valibot";
import { parseStored } from "../../analysis/stored_json.ts";
import { quote } from "../../engine/text.ts";
import { writeJson } from "../system/files/atomic.ts";
import { readOwnOutput } from "../system/files/stored.ts";
import { note } from "../system/terminal/output.ts";
import { Journal } from "./journal.ts";
import type { RunIdentity } from "./journal_lines.ts";

const FORMAT = "mangala-run";
const NAME = ".mangala-run.json";
const RECORD = v.object({
  version: v.literal(1),
  /** An instant in UTC. */
  started: v.optional(v.string()),
  /** The last one that added results, and whether it got to its end. */
  command: v.optional(v.string()),
  finished: v.optional(v.boolean()),
  /** The last is the run's note, and the others are those that it replaced. */
  notes: v.array(v.string()),
});

export type RunRecord = v.InferInput<typeof RECORD>;

/** A run of an earlier release has no record, and so gives an empty one. */
export const recordOfRun = (folder: string): RunRecord =>
  readOwnOutput(join(folder, NAME), (text) => parseStored(FORMAT, RECORD, text)) ?? { version: 1, notes: [] };

export function updateRecord(folder: string, changes: Partial<RunRecord>, newNote?: string): void {
  const record = { format: FORMAT, ...recordOfRun(folder), ...changes };
  const earlier = record.notes.at(-1);
  if (newNote !== undefined && newNote !== earlier) {
    record.notes.push(newNote);
    if (earlier) note(`This is the run that had the note ${quote(earlier)}, which the new one replaces.`);
  }
  writeJson(join(folder, NAME), record);
}

/** A journal that keeps its folder's record. A call that is refused, or that only shows results, leaves that as it is. */
export class Run extends Journal {
  #hasStarted = false;

  /** A run with no `command` is a part of another, and has no record of its own. */
  constructor(folder: string, identity: RunIdentity, private readonly call: { command?: string; note?: string }) {
    super(folder, identity);
  }

  /** Begins the run afresh, under this identity. */
  restart(identity: RunIdentity): void {
    this.begin(identity);
    this.#start({ started: new Date().toISOString() });
  }

  override record(question: unknown, result: unknown): void {
    if (!this.#hasStarted) this.#start();
    super.record(question, result);
  }

  /** Call it when all that was asked for is done. Showing a part of a stopped run does not finish it. */
  finish(): void {
    if (recordOfRun(this.folder).command === this.call.command) this.#save({ finished: true });
    else if (this.call.note !== undefined) this.#save({});
  }

  #start(changes?: Partial<RunRecord>): void {
    this.#hasStarted = true;
    this.#save({ ...changes, command: this.call.command, finished: false });
  }

  #save(changes: Partial<RunRecord>): void {
    if (this.call.command !== undefined) updateRecord(this.folder, changes, this.call.note);
  }
}
