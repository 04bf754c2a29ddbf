import type { RunOptions } from "../jobs/run.ts";
import { interruptSignal } from "./interrupt.ts";

export interface RunFlags {
  out?: string;
  threads: number;
}

/** Where a command's jobs run. From here on, Ctrl-C stops the run and lets the command report. */
export const runOptions = ({ out, threads }: RunFlags): RunOptions => ({ out, threads, signal: interruptSignal() });
