import { basename, dirname } from "node:path";
import { Failure } from "../../system/failure.ts";
import { jupyter } from "./jupyter.ts";

interface Output {
  output_type: string;
  data?: Record<string, unknown>;
  ename?: string;
  evalue?: string;
}

export interface Notebook {
  cells: { cell_type: string; source: string | string[]; outputs?: Output[]; metadata: object }[];
}

const CELL_SECONDS = 600;

/** Errors, and cells that call `show` but show nothing. */
export function faultsIn({ cells }: Notebook): string[] {
  return cells.flatMap(({ cell_type, source, outputs = [] }, index) => {
    const error = outputs.find(({ output_type }) => output_type === "error");
    const calls = cell_type === "code" ? [source].flat().join("").match(/\bshow\(/g)?.length ?? 0 : 0;
    if (error) return [`cell ${index + 1} failed: ${error.ename}: ${error.evalue}`];
    return outputs.filter(({ data }) => data).length < calls ? [`cell ${index + 1} is missing an output`] : [];
  });
}

/** Runs a notebook on the real kernel, and returns it with its new outputs. */
export async function executeNotebook(path: string): Promise<Notebook> {
  const args = [
    "--to",
    "notebook",
    "--execute",
    "--allow-errors",
    "--stdout",
    `--ExecutePreprocessor.timeout=${CELL_SECONDS}`,
  ];
  const options = { cwd: dirname(path), stdin: "null", stdout: "piped", stderr: "piped" } as const;
  const { success, stdout, stderr } = await jupyter("nbconvert", [...args, basename(path)], options).output();
  if (!success) {
    throw new Failure(`${basename(path)} did not run: ${new TextDecoder().decode(stderr).trim().split("\n").at(-1)}`);
  }
  const notebook: Notebook = JSON.parse(new TextDecoder().decode(stdout));
  // Timings and finished progress lines would only clutter the history.
  for (const cell of notebook.cells) {
    cell.metadata = {};
    cell.outputs &&= cell.outputs.filter(({ data }) => !data || Object.keys(data).length > 0);
  }
  return notebook;
}
