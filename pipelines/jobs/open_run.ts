// Finds or makes a run's folder, and opens its journal.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { JOURNAL_NAME } from "../../analysis/records/run_files.ts";
import { InputError } from "../../engine/errors.ts";
import { USUAL_STONES_PER_PIT } from "../../engine/rules/sowing.ts";
import { engineFiles } from "../host/engine_files.ts";
import { type EngineSize, hasFixedSize, sizeFor, type SizeOptions, type Work } from "../host/sizes.ts";
import { attempt, statOrNull } from "../system/errors.ts";
import { writeAtomically } from "../system/files/atomic.ts";
import { refuseInputs } from "../system/files/output_guard.ts";
import { shortHash } from "../system/hashes.ts";
import { redactSettings } from "../system/redaction.ts";
import { note } from "../system/terminal/output.ts";
import { changeBetween, fingerprintOf } from "./fingerprint.ts";
import { headerOfRun, type Journal } from "./journal.ts";
import type { RunIdentity, Settings } from "./journal_lines.ts";
import type { JobOptions } from "./run_jobs.ts";
import { Run } from "./run_record.ts";
import { checkRoom } from "./worker_pool.ts";

export const RUNS = "runs";

export interface RunPlan {
  command: string;
  /** The whole command, from `commandOfCall`. Only a run that is a part of another has none. */
  commandLine?: string;
  /** Words for the default folder's name. */
  title: string;
  /** The pipeline's own settings. The rules, table and hash come from the engine's size. */
  settings: Record<string, unknown>;
  /** Whether the jobs yield nothing but proofs, which hold under any fingerprint. */
  onlyProofs?: boolean;
  /** Whether the shipped net decides results even if no job uses it, as when it chooses a match's openings. */
  usesShippedNet?: boolean;
  /** Matches the names of the files that the run writes into its folder. */
  outputs?: RegExp;
  /** The paths that the run reads, and so must not write over. */
  inputs?: string[];
  /** Whether a default folder with the same settings will do. */
  fitsIn?(folder: string, stored: Settings): boolean;
  /** Throws if the jobs could not be done. It is called before a folder is made, and never for a read-only run. */
  check?(): Promise<void>;
}

/** As `sizeFor`, but where the sizes decide results, they default to those that the run in `out` began with. */
export function sizeOfRun(work: Work, options: SizeOptions & { out?: string }): EngineSize {
  const stored = options.out !== undefined && hasFixedSize(work) ? headerOfRun(options.out)?.settings : undefined;
  return sizeFor(work, { ...options, table: options.table ?? stored?.table, hash: options.hash ?? stored?.hash });
}

/** The run's settings and fingerprint, as summaries and manifests give them. */
export function publishedSettings({ header: { command, settings, fingerprint } }: Journal): Record<string, unknown> {
  return { command, ...settings, kernel: engineFiles(settings.rules).kernel, ...fingerprint };
}

/** These settings identify the input that a run began with. They are not compared, since an input may grow. */
const INPUT_SETTINGS = ["inputs", "sources"];

/** Describes the first setting in which the stored run differs from the wanted one, if there is any. */
function differenceOf(stored: RunIdentity, wanted: RunIdentity, size: EngineSize): string | undefined {
  const choicesOf = ({ command, settings }: RunIdentity): Record<string, unknown> => ({ command, ...settings });
  const [was, is] = [stored, wanted].map(choicesOf);
  const ignored = size.isFixed ? INPUT_SETTINGS : [...INPUT_SETTINGS, "table", "hash"];
  const show = (value: unknown): string => JSON.stringify(value) ?? "not set";
  const key = Object.keys({ ...is, ...was }).find((key) => !ignored.includes(key) && show(was[key]) !== show(is[key]));
  if (key === "engines") return "its external engines have other names, options or clocks";
  if (key === "openings") return "its openings are others";
  if (key === "functions") return "a function cannot be told from another, so its games join no others";
  if (key === "stones") {
    const [before, now] = [was, is].map(({ stones }) => stones ?? USUAL_STONES_PER_PIT);
    return `it starts with ${before} stones a pit, not ${now}`;
  }
  if (key !== undefined) return `its ${key} is ${show(was[key])}, not ${show(is[key])}`;
}

/** Why the stored run is read-only, or undefined if it may grow. */
function whyReadOnly(
  stored: RunIdentity & { isEmpty: boolean },
  wanted: RunIdentity,
  plan: RunPlan,
): string | undefined {
  return plan.onlyProofs || stored.isEmpty ? undefined : changeBetween(stored.fingerprint, wanted.fingerprint);
}

const namesIn = (folder: string): string[] =>
  statOrNull(folder)?.isDirectory ? attempt("read", folder, () => readdirSync(folder).sort()) : [];

/** The settings of a command's runs under `runs/`. */
export function settingsOfRuns(command: string): Settings[] {
  const names = namesIn(RUNS).filter((name) => name.startsWith(`${command}-`));
  return names.flatMap((name) => headerOfRun(join(RUNS, name))?.settings ?? []);
}

const journalBytes = (folder: string): number => statOrNull(join(folder, JOURNAL_NAME))?.size ?? 0;

/** The fullest folder under `runs/` in which this run can grow, or else a new one that is named after it. */
function defaultFolder(wanted: RunIdentity, plan: RunPlan, size: EngineSize): string {
  const words = `${plan.command} ${plan.title}`.normalize("NFC").replace(/[^\p{L}\p{N}]+/gu, "-");
  const prefix = `${words.slice(0, 70).replace(/-$/, "")}-`;
  const folders = namesIn(RUNS).filter((name) => name.startsWith(prefix)).map((name) => join(RUNS, name));
  let remark: string | undefined;
  for (const folder of folders.sort((a, b) => journalBytes(b) - journalBytes(a))) {
    const stored = headerOfRun(folder);
    if (!stored || differenceOf(stored, wanted, size) || plan.fitsIn?.(folder, stored.settings) === false) continue;
    const why = whyReadOnly(stored, wanted, plan);
    if (!why) return folder;
    remark ??= `Starting afresh: the earlier run is read-only, since ${why}. To see it, add --out ${folder}`;
  }
  if (remark) note(remark);

  const first = join(RUNS, prefix + shortHash(JSON.stringify(wanted)).slice(0, 8));
  let folder = first;
  for (let copy = 2; journalBytes(folder) > 0; copy++) folder = `${first}-${copy}`;
  return folder;
}

/** Refuses a folder in which an output would replace an input, or a file that no run wrote. */
function guardFolder(folder: string, { outputs, inputs = [] }: RunPlan): void {
  for (const name of namesIn(folder).filter((name) => outputs?.test(name))) {
    refuseInputs(join(folder, name), inputs);
    if (journalBytes(folder) === 0) {
      throw new InputError(`${folder} already holds ${name}, from something else: choose another --out`);
    }
  }
}

/** What a run of this plan is today. */
export function identityOf(plan: RunPlan, { size, resources }: JobOptions): RunIdentity {
  const { rules, table, hash } = size;
  const settings = redactSettings({ ...plan.settings, rules, table, hash });
  return { command: plan.command, settings, fingerprint: fingerprintOf(rules, resources, plan.usesShippedNet) };
}

/** Opens the journal for jobs that will be run with these options. Declare it with `using`. */
export async function openRun(plan: RunPlan, options: JobOptions & { out?: string; note?: string }): Promise<Run> {
  const { size, out, queue, signal } = options;
  const wanted = identityOf(plan, options);
  const folder = out ?? defaultFolder(wanted, plan, size);
  guardFolder(folder, plan);

  // A run that cannot begin leaves no folder.
  const stored = headerOfRun(folder);
  if (!stored && !queue) checkRoom(size);
  if (!stored || !whyReadOnly(stored, wanted, plan)) await plan.check?.();
  if (out === undefined && !statOrNull(RUNS)) writeAtomically(join(RUNS, ".gitignore"), "*\n");

  using untilOpen = new DisposableStack();
  const journal = untilOpen.use(new Run(folder, wanted, { command: plan.commandLine, note: options.note }));
  const difference = differenceOf(journal.header, wanted, size);
  if (difference) {
    throw new InputError(`${folder} holds a different run (${difference}): choose another --out, or remove it`);
  }
  // Only now, under the lock, is it certain what the folder holds. A run with no results takes today's fingerprint.
  const held = headerOfRun(folder)!;
  if (held.isEmpty) journal.restart(wanted);
  const readOnly = whyReadOnly(held, wanted, plan);
  // The note would be about today's players, and the stored results are not theirs.
  if (readOnly && options.note !== undefined) {
    throw new InputError(
      `${folder} is read-only, since ${readOnly}: choose another --out, or give the note to its stored results with \`runs FOLDER --note\``,
    );
  }
  journal.readOnly = readOnly;
  await journal.load(signal);
  untilOpen.move();
  return journal;
}
