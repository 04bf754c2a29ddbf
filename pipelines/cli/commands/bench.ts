import { BENCHMARK_NAMES, runBenchmarks } from "../../dev/benchmarks/benchmarks.ts";
import { duration } from "../../system/terminal/format.ts";
import { endWithReader, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand } from "../define_command.ts";

const NAMES = BENCHMARK_NAMES.join(", ");
const NAME_WIDTH = 13;

async function run(names: string[], { baseline, json }: { baseline?: boolean; json?: boolean }): Promise<void> {
  endWithReader();
  for await (const { name, text, seconds = null, baselineSeconds = null } of runBenchmarks(names, baseline)) {
    const ratio = seconds && baselineSeconds && seconds / baselineSeconds;
    if (json) {
      printJson({ name, text, seconds, baselineSeconds, ratio });
      continue;
    }
    const against = ratio
      ? ` against the baseline's ${duration(baselineSeconds!)}: ${ratio.toFixed(2)} of its time`
      : "";
    print(name.padEnd(NAME_WIDTH) + text);
    if (seconds !== null) print(" ".repeat(NAME_WIDTH) + duration(seconds) + against);
  }
}

export const benchCommand = defineCommand("bench", {
  summary: "Measure speed and check answers, in a checkout of the project",
  examples: ["--baseline", "signature search"],
  notes: `Benchmarks: ${NAMES}.\nAll of them take a few minutes, and up to 6 GB of temporary disk.`,
  flags: { "--baseline": "compile the native C solver, and time it in the same run" },
})
  .argument("[benchmark...]").action(run);
