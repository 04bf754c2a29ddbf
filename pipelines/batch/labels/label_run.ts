// The run that holds a table's labels, and what tells it from another's.
import { relative } from "node:path";
import { InputError } from "../../../engine/errors.ts";
import type { Label } from "../../../engine/search/labelling.ts";
import { tableSize } from "../../host/memory.ts";
import { DEFAULT_TABLE } from "../../host/tablebase.ts";
import type { RunIdentity } from "../../jobs/journal/identity.ts";
import { openRun } from "../../jobs/open_run.ts";
import type { Run } from "../../jobs/run.ts";
import { fileSupplies } from "../../players/supplies.ts";
import { shortHash } from "../../system/hashes.ts";
import type { PositionSource } from "../positions/read_positions.ts";
import { LABEL_JOB, type LabelJob } from "./label_job.ts";
import type { LabelSettings } from "./label_options.ts";
import type { PositionBatch, PositionBatches } from "./position_batches.ts";

/** Megabytes for each thread. */
const USUAL_HASH = 32;

export const labelJobFor = ({ positions }: PositionBatch, { moves, time, book, net }: LabelSettings): LabelJob => (
  { positions, moves, time, usesBook: book !== false, net }
);

/** A file's contents may change, and only its new rows are then proven. */
export async function openLabelRun(
  batches: PositionBatches,
  { name, file, paths }: PositionSource,
  settings: LabelSettings,
): Promise<Run<LabelJob, Label[]>> {
  const { out, moves = false, time, book, net, hash = USUAL_HASH } = settings;
  const table = tableSize(settings, Math.min(batches.mostStones, DEFAULT_TABLE)), rules = batches.rules!;
  // Files of one name may lie in many folders. The same place or the same positions show which one this is.
  const input = { sources: name && shortHash(relative(out ?? ".", file!)), inputs: batches.digest() };
  const isSameInput = ({ settings: { sources, inputs } }: RunIdentity): boolean =>
    sources === input.sources || inputs === input.inputs;
  const run = await openRun({
    kind: LABEL_JOB,
    command: "solve",
    title: name ?? "positions",
    settings: { input: name ?? `positions ${input.inputs}`, moves, time, ...input },
    needs: { rules, table, hash },
    outputs: /^(manifest\.json|positions-\d{5,}\.(parquet|csv|jsonl))$/,
    inputs: paths,
    roll: { jobs: () => Iterator.from(batches).map((batch) => labelJobFor(batch, settings)), begunWith: () => 0 },
    question: ({ positions }) => positions,
    fitsIn: (_folder, stored) => isSameInput(stored),
  }, { ...settings, supplies: await fileSupplies(rules, { book: book || undefined, net }) });
  if (isSameInput(run.identity)) return run;
  await run[Symbol.asyncDispose]();
  throw new InputError(`${run.folder} holds the labels of another ${name}: choose another --out, or remove it`);
}
