import { BENCHMARK_NAMES, runBenchmarks } from "../../dev/benchmarks/benchmarks.ts";
import { RELEASE } from "../../dev/benchmarks/programs.ts";
import { duration } from "../../system/terminal/format.ts";
import { endWithReader, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand } from "../define_command.ts";

const NAMES = BENCHMARK_NAMES.join(", ");
const NAME_WIDTH = 14;

const ratioOf = (ours: number | null, theirs: number | null): number | null => ours && theirs && ours / theirs;

async function run(names: string[], flags: { baseline?: boolean; release?: boolean; json?: boolean }): Promise<void> {
  endWithReader();
  for await (const measurement of runBenchmarks(names, flags)) {
    const { name, text, seconds = null, baselineSeconds = null, releaseSeconds = null } = measurement;
    if (flags.json) {
      const [ratio, releaseRatio] = [ratioOf(seconds, baselineSeconds), ratioOf(seconds, releaseSeconds)];
      printJson({ name, text, seconds, baselineSeconds, ratio, releaseSeconds, releaseRatio });
      continue;
    }
    print(name.padEnd(NAME_WIDTH) + text);
    if (seconds === null) continue;
    const against = Object.entries({ baseline: baselineSeconds, release: releaseSeconds }).flatMap(([other, theirs]) =>
      theirs ? [` against the ${other}'s ${duration(theirs)}: ${(seconds / theirs).toFixed(2)} of its time`] : []
    );
    print(" ".repeat(NAME_WIDTH) + duration(seconds) + against.join(";"));
  }
}

export const benchCommand = defineCommand("bench", {
  summary: "Measure speed and check answers, in a checkout of the project",
  examples: ["--release ordinary solve-start", "--baseline", "signature search"],
  notes:
    `Benchmarks: ${NAMES}.\nAll of them take about ten minutes, or twice that beside another program, and up to 8 GB of temporary disk.`,
  flags: {
    "--release": `take the release ${RELEASE} from git, time it in the same run, and fail if a value differs`,
    "--baseline": "compile the native C solver, and time it in the same run",
  },
})
  .argument("[benchmark...]").action(run);
