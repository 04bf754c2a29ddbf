import { Option } from "commander";
import type { Checked } from "../../../engine/checks.ts";
import { WORKER_OPTIONS, workFor } from "../../batch/worker.ts";
import { defineCommand } from "../define_command.ts";
import { interruptSignal } from "../interrupt.ts";
import { engineFlag, QUEUE_HELP } from "../shared_flags.ts";

function run({ queue, ...options }: Checked<typeof WORKER_OPTIONS> & { queue: string }): Promise<void> {
  return workFor(queue, { ...options, signal: interruptSignal() });
}

export const workerCommand = defineCommand("worker", {
  summary: "Do the jobs of runs that were started with --queue, until stopped",
  examples: ["--queue redis://127.0.0.1:6379", "--queue redis://127.0.0.1:6379 --allow-file own.net"],
  checks: WORKER_OPTIONS,
  flags: { "--allow-file <file...>": "allow runs to use these nets, books and repertoires; no other is ever read" },
  options: [
    new Option("--queue <url>", QUEUE_HELP).makeOptionMandatory(),
    engineFlag("allow this engine or module, defined as for selfplay; no other is ever started"),
  ],
  json: false,
}).action(run);
