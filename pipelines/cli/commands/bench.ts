import { Option } from "commander";
import { InputError, oneOf, quote } from "../../../engine/errors.ts";
import { BENCHMARKS } from "../../dev/benchmarks/benchmarks.ts";
import { Programs } from "../../dev/benchmarks/programs.ts";
import { requireCheckout } from "../../system/project.ts";
import { duration } from "../../system/terminal/format.ts";
import { endWithReader, print, printJson, showStatus } from "../../system/terminal/output.ts";
import { defineCommand } from "../options.ts";

const NAMES = Object.keys(BENCHMARKS);
const NAME_WIDTH = 13;

async function run(names: string[], flags: { baseline?: boolean; json?: boolean }): Promise<void> {
  requireCheckout("bench");
  const unknown = names.find((name) => !NAMES.includes(name));
  if (unknown) throw new InputError(`unknown benchmark ${quote(unknown)}: choose ${oneOf(NAMES)}`);
  endWithReader();
  using programs = new Programs();
  if (flags.baseline) await programs.compileBaseline();
  for (const name of names.length > 0 ? names : NAMES) {
    showStatus(`Running ${name}`);
    const { text, seconds = null, baselineSeconds = null } = await BENCHMARKS[name](programs);
    const ratio = seconds && baselineSeconds && seconds / baselineSeconds;
    if (flags.json) {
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

export const bench = defineCommand("bench", {
  summary: "Measure speed and check answers, in a checkout of the project",
  examples: ["--baseline", "signature search"],
  notes: `Benchmarks: ${NAMES.join(", ")}.\nAll of them take a few minutes, and up to 6 GB of temporary disk.`,
}, [new Option("--baseline", "compile the native C solver, and time it in the same run"), "json"])
  .argument("[benchmark...]").action(run);
