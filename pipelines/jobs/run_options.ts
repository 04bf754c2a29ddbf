import { callback, type Check, checkThat, type OptionsFor } from "../../engine/checks.ts";
import { RULES } from "../../engine/rules/rule_sets.ts";
import { TABLE, THREADS } from "../host/open_engine.ts";
import { PATH } from "../system/files/errors.ts";
import type { LocalSettings } from "./local_runner.ts";
import { QUEUE } from "./queue/address.ts";

export const SIGNAL: Check<AbortSignal> = checkThat("an AbortSignal", (given) => given instanceof AbortSignal);

/** What every pipeline with a run folder takes. They are the command-line flags of the same names. */
export const RUN_OPTIONS = {
  rules: RULES.or("mangala"),
  table: TABLE,
  threads: THREADS,
  /** The default is a folder under `runs/` that is named after the settings. */
  out: PATH,
  /** Sends the jobs to workers through the Redis at this URL, instead of doing them here. */
  queue: QUEUE,
  /** Stops the work, and returns what has finished. */
  signal: SIGNAL,
  /** Gets a line with the count, rate and time left, several times a second. */
  onProgress: callback<(line: string) => void>(),
};

export type BatchOptions = OptionsFor<typeof RUN_OPTIONS>;

/** Where and how jobs are done. None of it changes their results. */
export type RunSettings = Omit<BatchOptions, "rules" | "table" | "threads"> & LocalSettings;
