import type { Checked } from "../../../engine/checks.ts";
import { plain } from "../../../engine/text.ts";
import { runNotebooks } from "../../dev/jupyter/execute.ts";
import { LAB_OPTIONS, openLab } from "../../dev/jupyter/jupyter.ts";
import { requireCheckout } from "../../system/project.ts";
import { duration } from "../../system/terminal/format.ts";
import { print } from "../../system/terminal/output.ts";
import { defineCommand } from "../define_command.ts";

type NotebookFlags = Checked<typeof LAB_OPTIONS> & { check?: boolean; update?: boolean };

async function run(files: string[], { check, update, ...options }: NotebookFlags): Promise<void> {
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
}).argument("[file...]").action(run);
