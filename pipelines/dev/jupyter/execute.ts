import { readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Failure } from "../../system/errors.ts";
import { writeAtomically } from "../../system/files/atomic.ts";
import { nbconvert, NOTEBOOKS } from "./jupyter.ts";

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
async function executeNotebook(path: string): Promise<Notebook> {
  const flags = `--to notebook --execute --allow-errors --stdout --ExecutePreprocessor.timeout=${CELL_SECONDS}`;
  const { success, stdout, stderr } = await nbconvert([...flags.split(" "), basename(path)], dirname(path));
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

/** Runs these notebooks, or else all of ours, and fails at the end if any had a fault. `update` saves the outputs. */
export async function* runNotebooks(
  files: string[],
  update = false,
): AsyncGenerator<{ name: string; faults: string[]; seconds: number }> {
  const ours = readdirSync(NOTEBOOKS).filter((name) => name.endsWith(".ipynb")).sort();
  const paths = files.length > 0 ? files.map((file) => resolve(file)) : ours.map((name) => join(NOTEBOOKS, name));
  let failed = 0;
  for (const path of paths) {
    const began = performance.now();
    const notebook = await executeNotebook(path);
    const faults = faultsIn(notebook);
    if (faults.length > 0) failed++;
    else if (update) writeAtomically(path, `${JSON.stringify(notebook, null, 1)}\n`);
    yield { name: basename(path), faults, seconds: (performance.now() - began) / 1000 };
  }
  if (failed > 0) throw new Failure(`${failed} of ${paths.length} notebooks failed`);
}
