// `bench`, `data` and `notebook`, which work in a checkout of the project.
import type { Checked } from "../../../engine/checks.ts";
import { plain } from "../../../engine/text.ts";
import { BENCHMARK_NAMES, runBenchmarks } from "../../dev/benchmarks/benchmarks.ts";
import { RELEASE } from "../../dev/benchmarks/programs.ts";
import { runNotebooks } from "../../dev/jupyter/execute.ts";
import { LAB_OPTIONS, openLab } from "../../dev/jupyter/jupyter.ts";
import { REMAKE_OPTIONS, remakeData } from "../../dev/manifest/remake.ts";
import { requireCheckout } from "../../system/project.ts";
import { duration } from "../../system/terminal/format.ts";
import { endWithReader, print, printJson } from "../../system/terminal/output.ts";
import { defineCommand, type Flags } from "../define_command.ts";

const NAMES = BENCHMARK_NAMES.join(", ");
const NAME_WIDTH = 20;

const ratioOf = (ours: number | null, theirs: number | null): number | null => ours && theirs && ours / theirs;

async function bench(
  names: string[],
  flags: { baseline?: boolean; release?: boolean; json?: boolean },
): Promise<void> {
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
  .argument("[benchmark...]").action(bench);

async function data(names: string[], { json, ...options }: Flags<typeof REMAKE_OPTIONS>): Promise<void> {
  for await (const file of remakeData(names, options)) {
    if (json) printJson(file);
    else print(`${file.path}: ${file.status}`);
  }
}

export const dataCommand = defineCommand("data", {
  summary: "Make the files in data/ again from their manifest, or check them",
  examples: ["--check", "fixtures.json"],
  checks: REMAKE_OPTIONS,
  flags: {
    "--all": "the slow files too, which take hours",
    "--check": "change nothing, and fail if a file has drifted",
    "--folder <folder>": "a copy of data/ to work on instead",
  },
}).argument("[file...]").action(data);

type NotebookFlags = Checked<typeof LAB_OPTIONS> & { check?: boolean; update?: boolean };

async function notebook(files: string[], { check, update, ...options }: NotebookFlags): Promise<void> {
  requireCheckout("notebook");
  if (check || update) {
    for await (const { name, faults, seconds } of runNotebooks(files, update)) {
      print(plain(`${name}: ${faults.join("; ") || `ran in ${duration(seconds)}`}`));
    }
    return;
  }
  // Jupyter handles Ctrl-C itself, and asks before it stops.
  Deno.addSignalListener("SIGINT", () => {});
  const lab = await openLab(files, options);
  if (Deno.build.os !== "windows") Deno.addSignalListener("SIGTERM", () => lab.kill());
  Deno.exitCode = (await lab.status).code;
}

export const notebookCommand = defineCommand("notebook", {
  summary: "Open the notebooks in JupyterLab, with the Deno kernel ready",
  examples: ["", "--check"],
  checks: LAB_OPTIONS,
  flags: {
    "--check": "run them without a browser, and fail on an error or a missing output",
    "--update": "as --check, and save the new outputs",
    "--port <n>": "JupyterLab's port",
    "--no-browser": "do not open a browser",
    "--allow-root": "let JupyterLab run as root, as in a container",
  },
  json: false,
}).argument("[file...]").action(notebook);
