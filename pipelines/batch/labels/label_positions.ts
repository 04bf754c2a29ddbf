// Proves a user's own positions, and writes them as a dataset with the columns that they came with.
import { basename, relative } from "node:path";
import { type Checked, checkOptions, choice, type OptionsFor, whole } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { parsePosition, type Position } from "../../../engine/notation/position.ts";
import { rounded } from "../../../engine/numbers.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Label } from "../../../engine/search/labelling.ts";
import { DEFAULT_TABLE } from "../../host/tablebase.ts";
import type { RunIdentity } from "../../jobs/journal/identity.ts";
import { openRun } from "../../jobs/open_run.ts";
import type { Run } from "../../jobs/run.ts";
import { RUN_OPTIONS } from "../../jobs/run_options.ts";
import { fileSupplies } from "../../players/supplies.ts";
import { writeJson } from "../../system/files/atomic.ts";
import { isParquet, openParquet } from "../../system/files/parquet.ts";
import { type Column, TABLE_FORMATS } from "../../system/files/table_file.ts";
import { shortHash } from "../../system/hashes.ts";
import { VERSION } from "../../system/project.ts";
import { note } from "../../system/terminal/output.ts";
import { forEachUntil } from "../../system/waiting.ts";
import { writeCard } from "../corpus/card.ts";
import { commandText } from "../corpus/command_text.ts";
import {
  CORPUS_FORMAT,
  type CorpusManifest,
  earlierManifest,
  formatFor,
  MANIFEST_NAME,
  noteOnOtherFormat,
} from "../corpus/corpus_manifest.ts";
import {
  BOARD_COLUMNS,
  boardCells,
  MOVE_COLUMNS,
  moveCells,
  POSITION_COLUMN,
  rulesColumns,
  VALUE_COLUMNS,
} from "../corpus/position_columns.ts";
import { PositionSource } from "../positions/read_positions.ts";
import { SOLUTION_OPTIONS } from "../positions/solve_positions.ts";
import { labelCardText } from "./label_card.ts";
import { LABEL_JOB, type LabelJob } from "./label_job.ts";
import { LabelShards } from "./label_shards.ts";
import { type PositionBatch, PositionBatches } from "./position_batches.ts";

export const LABEL_OPTIONS = {
  ...RUN_OPTIONS,
  ...SOLUTION_OPTIONS,
  /** Without it, a folder keeps the one that it has, and a new one gets Parquet. */
  format: choice(TABLE_FORMATS),
  shardRows: whole(1000, 100_000_000),
};

export type LabelOptions = OptionsFor<typeof LABEL_OPTIONS>;
type LabelSettings = Checked<typeof LABEL_OPTIONS>;

export const USUAL_SHARD_ROWS = 500_000;
/** Megabytes for each thread. */
const USUAL_HASH = 32;

export interface LabelledPositions {
  /** For `streamCorpus(folder, "positions")`. Undefined if it was stopped before it had written any. */
  folder?: string;
  /** False if it was stopped, and has only the first rows. */
  complete: boolean;
  positions: number;
  /** Fewer only with `time`. */
  proven: number;
  /** Of the `file`. Each was reported on stderr, and skipped. */
  badLines: number;
}

const labelColumns = (rules: RulesName, moves?: boolean): Column[] => [
  POSITION_COLUMN,
  ...BOARD_COLUMNS,
  ...VALUE_COLUMNS,
  ...moves ? MOVE_COLUMNS : [],
  ...rulesColumns(rules),
];

function labelCells(position: string, label: Label, rules: RulesName, moves?: boolean): unknown[] {
  const state = parsePosition(position, rules);
  const values = [rounded(label.value, 2), label.exact, ...moves ? moveCells(state, label.moves) : []];
  return [position, ...boardCells(state), ...values, ...rulesColumns(rules).map(() => rules)];
}

/** `name` is the file's. Its contents may change, and only new rows are then proven. */
async function openLabelRun(
  batches: PositionBatches,
  jobFor: (batch: PositionBatch) => LabelJob,
  { name, paths, ...settings }: LabelSettings & { name?: string; paths: string[] },
): Promise<Run<LabelJob, Label[]>> {
  const { file, out, moves = false, time, book, net, hash = USUAL_HASH } = settings;
  const { table = Math.min(batches.mostStones, DEFAULT_TABLE) } = settings, rules = batches.rules!;
  // Files of one name may lie in many folders. The same place or the same positions show which one this is.
  const input = { sources: file && shortHash(relative(out ?? ".", file)), inputs: batches.digest() };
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
    roll: { jobs: () => Iterator.from(batches).map(jobFor), begunWith: () => 0 },
    question: ({ positions }) => positions,
    fitsIn: (_folder, stored) => isSameInput(stored),
  }, { ...settings, supplies: await fileSupplies(rules, { book: book || undefined, net }) });
  if (isSameInput(run.identity)) return run;
  await run[Symbol.asyncDispose]();
  throw new InputError(`${run.folder} holds the labels of another ${name}: choose another --out, or remove it`);
}

/** Labels positions, or those in `file`, as `solve --out` does. */
export async function labelPositions(
  positions: Position | Iterable<Position>,
  options: LabelOptions = {},
): Promise<LabelledPositions> {
  const settings = checkOptions("labelPositions", LABEL_OPTIONS, options);
  const { moves, time, book, net, stones, encoding, signal, shardRows = USUAL_SHARD_ROWS } = settings;
  const format = formatFor(settings);
  const source = new PositionSource(positions, { ...settings, times: format === "parquet" ? "stored" : "text" });
  const file = source.file === "-" ? undefined : source.file, name = file && basename(file);
  using batches = new PositionBatches();
  await forEachUntil(source, (some) => some.forEach((listed) => batches.add(listed)), signal);
  const nothing = { complete: false, positions: 0, proven: 0, badLines: source.badLines };
  if (signal?.aborted || batches.size === 0) return nothing;
  batches.endBatch();

  const jobFor = ({ positions }: PositionBatch): LabelJob => ({ positions, moves, time, book, net });
  await using run = await openLabelRun(batches, jobFor, { ...settings, file, name, paths: source.paths });
  const { folder, needs: { rules } } = run;
  const ours = labelColumns(rules, moves);
  const own = batches.own.columns(
    ours,
    file && isParquet(source.paths[0]) ? (await openParquet(source.paths[0])).columns : [],
  );
  const renamed = own.filter(({ name, source }) => name !== source).map(({ name }) => name);
  if (renamed.length > 0) note(`Columns of the input that have the names of ours are kept as: ${renamed.join(", ")}`);
  const columns = [...ours, ...own];

  using shards = new LabelShards(folder, { format, columns, shardRows });
  using progress = run.progress("Solving", batches.size, "positions");
  const waiting: PositionBatch[] = [], done = { positions: 0, proven: 0 };
  const jobs = Iterator.from(batches).map((batch) => (waiting.push(batch), jobFor(batch)));
  for await (const { result, fresh } of run.results(jobs)) {
    const { positions, fields } = waiting.shift()!;
    await shards.add(result.map((label, i) => [
      ...labelCells(positions[i], label, rules, moves),
      ...batches.own.cells(fields[i], own, format),
    ]));
    done.positions += result.length;
    done.proven += result.filter(({ exact }) => exact).length;
    progress.advance(result.length, fresh);
  }

  const complete = done.positions === batches.size, earlier = earlierManifest(folder), { badLines } = source;
  if (!complete && done.positions <= (earlier?.positions ?? 0)) return nothing;
  const flags = { file: name, moves, time, format, "shard-rows": shardRows, rules, stones, encoding };
  const manifest: CorpusManifest = {
    ...CORPUS_FORMAT,
    version: VERSION,
    command: name ? commandText("solve", { ...flags, out: "labelled" }) : null,
    rules,
    settings: { ...run.record, format },
    complete,
    games: 0,
    ...done,
    badLines,
    schema: {
      games: [],
      positions: columns.map(({ name, type, nullable, description }) => ({ name, type, nullable, description })),
    },
    files: shards.commit(),
  };
  writeJson(run.path(MANIFEST_NAME), manifest);
  writeCard(folder, manifest, labelCardText({ file: name, moves, format }, { ...done, badLines }));
  noteOnOtherFormat(earlier, manifest);
  return { folder, complete, ...done, badLines };
}
