// Proves a user's own positions, and writes them as a dataset with the columns that they came with.
import { createHash } from "node:crypto";
import { relative } from "node:path";
import type { SchemaElement } from "hyparquet";
import { count, plural } from "../../../analysis/figures.ts";
import { type Checked, checkOptions, choice, type OptionsFor, whole } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import type { Position } from "../../../engine/notation/position.ts";
import type { RulesName } from "../../../engine/rules/rule_sets.ts";
import type { Solution } from "../../../engine/search/solving.ts";
import { quote } from "../../../engine/text.ts";
import { sizeFor } from "../../host/sizes.ts";
import type { Settings } from "../../jobs/journal_lines.ts";
import { openRun, publishedSettings } from "../../jobs/open_run.ts";
import { commandOfCall } from "../../jobs/run_command.ts";
import { type JobOptions, RUN_OPTIONS } from "../../jobs/run_jobs.ts";
import type { Run } from "../../jobs/run_record.ts";
import { loadResources } from "../../players/resources.ts";
import { isParquet, openParquet } from "../../system/files/parquet.ts";
import { TABLE_FORMATS, type TableFormat } from "../../system/files/table_file.ts";
import { shortHash } from "../../system/hashes.ts";
import { commandText } from "../../system/terminal/format.ts";
import { note } from "../../system/terminal/output.ts";
import { Progress } from "../../system/terminal/progress.ts";
import { forEachUntil } from "../../system/waiting.ts";
import { type CardText, codeSpan } from "../datasets/card.ts";
import { earlierManifest, formatFor } from "../datasets/manifest.ts";
import { DatasetWriter } from "../datasets/writer.ts";
import { PositionSource } from "../positions/read_positions.ts";
import { SOLUTION_OPTIONS } from "../positions/solve_positions.ts";
import { labelBatches } from "./label_batches.ts";
import { LabelTable } from "./label_table.ts";
import { PositionBatches } from "./position_batches.ts";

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

export interface LabelledPositions {
  /** For `streamCorpus(folder, "positions")`. Undefined if it was stopped before it had written any. */
  folder?: string;
  /** False if it was stopped, and has only the first rows. */
  complete: boolean;
  positions: number;
  /** This is fewer than `positions` only with `time`. */
  proven: number;
  /** Lines of the `file` that were reported on stderr, and skipped. */
  badLines: number;
  rules?: RulesName;
  /** With ten positions or fewer, their bounds, moves and best lines. With more, only a long proof that was stopped. */
  solutions: Solution[];
}

/** The schema of each column of Parquet input, which all its parts must share. */
async function storedColumns({ paths }: PositionSource): Promise<Map<string, SchemaElement[]>> {
  const stored = new Map<string, SchemaElement[]>();
  const typeOf = (elements: SchemaElement[]): string =>
    JSON.stringify(elements.map((element) => ({ ...element, repetition_type: 0, field_id: 0 })));
  for (const path of paths.filter(isParquet)) {
    // A part in which a column is always null gives it no type.
    const typed = (await openParquet(path)).columns.filter(({ elements }) => elements[0].logical_type?.type !== "NULL");
    for (const { name, elements } of typed) {
      if (typeOf(stored.getOrInsert(name, elements)) === typeOf(elements)) continue;
      throw new InputError(`the column ${quote(name)} has another type in ${path} than in the parts before it`);
    }
  }
  return stored;
}

function labelCardText(
  { file, moves, format }: { file?: string; moves?: boolean; format: TableFormat },
  { positions, proven, badLines }: Record<"positions" | "proven" | "badLines", number>,
): CardText {
  const unproven = positions - proven;
  const source = file === undefined ? "The positions were given" : `The positions are those of ${codeSpan(file)}`;
  const labels = moves ? "`value`, `best` and `value1` to `value6` are" : "`value` is";
  return {
    title: "Solved Mangala positions",
    making: [
      `${source}, and keep their order and their other columns. ${labels} proven by the solver.` +
      (unproven > 0
        ? ` In ${count(unproven)} of them the time ran out: there \`exact\` is false, and \`value\` is an estimate.`
        : ""),
      ...badLines > 0 ? [`It lacks ${plural(badLines, "row")} of the input that could not be read.`] : [],
    ],
    cautions: [
      "There is no split. If the positions came from games, a split by position still shares games between its halves, " +
      "so a test position is often one move from a training one. For a stricter test, hold out whole games.",
      "A position that was given twice is here twice, and so is one that was given with the board turned round.",
      ...moves ? ["Several moves may be best, and `best` is only the first."] : [],
      ...format === "csv" ? ["Text that a spreadsheet would run as a formula has an apostrophe before it."] : [],
    ],
  };
}

/** The command that makes the same dataset. There is none for stdin, or for positions that were in memory. */
function commandOf(settings: LabelSettings & { rules: RulesName }): string | null {
  const { file, moves, time, format, shardRows, rules, stones, encoding, pitNumbers, column = [] } = settings;
  if (!file) return null;
  const layout = { format, "shard-rows": shardRows };
  const flags = { file, moves, time, ...layout, rules, stones, encoding, "pit-numbers": pitNumbers, out: "labelled" };
  return commandText("solve", flags, column.flatMap((choice) => ["--column", choice]));
}

/** A folder belongs to one file. The file's contents may change, and only its new rows are then proven. */
async function openLabelRun(
  batches: PositionBatches,
  { name, file, paths, givenWords }: PositionSource,
  options: LabelSettings & JobOptions,
): Promise<Run> {
  const { out, moves = false } = options;
  // Files of one name may lie in many folders. The same place or the same positions show which one this is.
  const input = { sources: name && shortHash(relative(out ?? ".", file!)), inputs: batches.digest() };
  const isSameInput = ({ sources, inputs }: Settings): boolean => sources === input.sources || inputs === input.inputs;
  const journal = await openRun({
    command: "solve",
    commandLine: commandOfCall("solve", givenWords, LABEL_OPTIONS, options),
    title: name ?? "positions",
    settings: { input: name ?? `positions ${input.inputs}`, moves, ...input },
    onlyProofs: true,
    outputs: /^(manifest\.json|positions-\d{5,}\.(parquet|csv|jsonl)|position-\d+\.proof)$/,
    inputs: paths,
    fitsIn: (_folder, stored) => isSameInput(stored),
  }, options);
  if (isSameInput(journal.header.settings)) return journal;
  journal[Symbol.dispose]();
  throw new InputError(`${journal.folder} holds the labels of another ${name}: choose another --out, or remove it`);
}

/** Labels positions, or those in `file`, as `solve --out` does. */
export async function labelPositions(
  positions: Position | Iterable<Position>,
  options: LabelOptions = {},
): Promise<LabelledPositions> {
  const settings = checkOptions("labelPositions", LABEL_OPTIONS, options);
  const { moves, signal, shardRows = USUAL_SHARD_ROWS } = settings;
  const format = formatFor(settings);
  const source = new PositionSource(positions, { ...settings, cells: format === "parquet" ? "stored" : "text" });
  using batches = new PositionBatches();
  await forEachUntil(source, (some) => some.forEach((listed) => batches.add(listed)), signal);
  const nothing = { complete: false, positions: 0, proven: 0, badLines: source.badLines };
  const solutions: Solution[] = [];
  if (signal?.aborted || batches.size === 0) return { ...nothing, solutions };
  batches.endBatch();

  const rules = batches.rules!;
  const table = new LabelTable(batches.own, { rules, format, moves, rows: batches.size }, await storedColumns(source));
  const size = sizeFor("values", { ...settings, rules }, batches.mostStones);
  const jobOptions = { ...settings, size, resources: await loadResources(rules, settings) };
  using journal = await openLabelRun(batches, source, jobOptions);
  const { columns, renamed } = table;
  if (renamed.length > 0) note(`Columns of the input that have the names of ours are kept as: ${renamed.join(", ")}`);

  const earlier = earlierManifest(journal.folder);
  using writer = new DatasetWriter(journal.folder, { format, schema: { games: [], positions: columns } }, earlier);
  using progress = new Progress("Solving", batches.size, "positions", settings.onProgress);
  const done = { ...nothing };
  const hash = createHash("sha256");
  const positionsHash = (): string => hash.copy().digest("hex");
  let hasEarlierRows = false;
  const onSolution = (solution: Solution): void => void solutions.push(solution);
  for await (const { batch, labels, fresh } of labelBatches(batches, { ...jobOptions, journal, onSolution })) {
    for (const [i, row] of [...table.rowsOf(batch, labels)].entries()) {
      if (done.positions % shardRows === 0) await writer.beginShard();
      writer.add("positions", row);
      hash.update(`${row[0]}\n`);
      done.positions++;
      if (labels[i].exact) done.proven++;
      if (done.positions !== earlier?.positions) continue;
      // With a shorter `time` than before, a row that is proven anew may now be only an estimate.
      hasEarlierRows = positionsHash() === earlier.positionsHash && done.proven >= Number(earlier.proven);
    }
    progress.advance(labels.length, fresh);
  }

  done.complete = done.positions === batches.size;
  if (!done.complete && done.positions <= (earlier?.positions ?? 0)) return { ...nothing, solutions, rules };
  const written = { ...settings, rules, format, file: source.name };
  const facts = { command: commandOf(written), rules, settings: publishedSettings(journal), ...done };
  const names = new Set(columns.map(({ name }) => name));
  const hasOnlyGrown = hasEarlierRows && earlier!.schema.positions.every(({ name }) => names.has(name));
  writer.finish({ ...facts, positionsHash: positionsHash() }, labelCardText(written, done), hasOnlyGrown);
  if (done.proven === batches.size) journal.finish();
  return { folder: journal.folder, ...done, solutions, rules };
}
