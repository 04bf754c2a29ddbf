import { basename, join, resolve } from "node:path";
import { Option } from "commander";
import { executeNotebook, faultsIn } from "../../dev/jupyter/execute.ts";
import { jupyter } from "../../dev/jupyter/jupyter.ts";
import { Failure } from "../../system/failure.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { attempt } from "../../system/files/errors.ts";
import { projectPath, requireCheckout } from "../../system/project.ts";
import { duration } from "../../system/terminal/format.ts";
import { plain, print } from "../../system/terminal/output.ts";
import { defineCommand, integerOption } from "../options.ts";

interface Flags {
  check?: boolean;
  update?: boolean;
  browser: boolean;
  port?: number;
  allowRoot?: boolean;
}

async function execute(paths: string[], update?: boolean): Promise<void> {
  let failed = 0;
  for (const path of paths) {
    const began = performance.now();
    const notebook = await executeNotebook(path);
    const faults = faultsIn(notebook);
    if (faults.length > 0) failed++;
    else if (update) writeAtomically(path, `${JSON.stringify(notebook, null, 1)}\n`);
    print(plain(`${basename(path)}: ${faults.join("; ") || `ran in ${duration((performance.now() - began) / 1000)}`}`));
  }
  if (failed > 0) throw new Failure(`${failed} of ${paths.length} notebooks failed`);
}

async function run(files: string[], { check, update, browser, port, allowRoot }: Flags): Promise<void> {
  requireCheckout("notebook");
  const folder = projectPath("notebooks");
  const names = attempt("read", folder, () => [...Deno.readDirSync(folder)].map(({ name }) => name));
  const all = names.filter((name) => name.endsWith(".ipynb")).sort().map((name) => join(folder, name));
  if (check || update) return await execute(files.length > 0 ? files.map((file) => resolve(file)) : all, update);
  const args = [
    ...files.map((file) => resolve(file)),
    ...browser ? [] : ["--no-browser"],
    ...port ? [`--port=${port}`] : [],
    ...allowRoot ? ["--allow-root"] : [],
  ];
  // Jupyter handles Ctrl-C itself, and asks before it stops.
  Deno.addSignalListener("SIGINT", () => {});
  const lab = jupyter("lab", [`--ServerApp.root_dir=${folder}`, ...args], { cwd: folder });
  if (Deno.build.os !== "windows") Deno.addSignalListener("SIGTERM", () => lab.kill());
  Deno.exitCode = (await lab.status).code;
}

export const notebook = defineCommand("notebook", {
  summary: "Open the notebooks in JupyterLab, with the Deno kernel ready",
  examples: ["", "--check"],
}, [
  new Option("--check", "run them without a browser, and fail on an error or a missing output"),
  new Option("--update", "as --check, and save the new outputs"),
  integerOption("--port <n>", "JupyterLab's port", 1, 65535),
  new Option("--no-browser", "do not open a browser"),
  new Option("--allow-root", "let JupyterLab run as root, as in a container"),
]).argument("[file...]").action(run);
