import { QUEUED_KINDS } from "../../batch/worker.ts";
import { tryEngine } from "../../players/external_player.ts";
import { interruptSignal } from "../interrupt.ts";
import { defineCommand } from "../options.ts";
import { engineOption, queueOption, type RunFlags } from "../run_options.ts";

async function run({ queue, threads, engine: engines = [] }: RunFlags): Promise<void> {
  const signal = interruptSignal();
  for (const spec of engines) await tryEngine(spec, "mangala");
  await (await import("../../jobs/queue/queue_worker.ts")).serveQueue({
    address: queue!,
    threads,
    kinds: QUEUED_KINDS,
    engines,
    signal,
  });
}

export const worker = defineCommand("worker", {
  summary: "Do the jobs of runs that were started with --queue, until stopped",
  examples: ["--queue redis://127.0.0.1:6379"],
}, [
  queueOption().makeOptionMandatory(),
  engineOption("allow this external engine, defined as for selfplay; no other is ever started"),
  "threads",
]).action(run);
