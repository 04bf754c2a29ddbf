// Runs Jupyter with a Deno kernel of our own, without touching the user's kernels.
import { delimiter, join } from "node:path";
import { cacheFolder } from "../../system/cache_folder.ts";
import { Failure } from "../../system/failure.ts";
import { writeJson } from "../../system/files/atomic.ts";
import { findProgram } from "../../system/find_program.ts";

const TOOLS = { lab: "jupyterlab", nbconvert: "nbconvert" };

function programFor(tool: keyof typeof TOOLS): string[] {
  const installed = findProgram(`jupyter-${tool}`);
  const uvx = findProgram("uvx");
  if (installed) return [installed];
  if (uvx) return [uvx, "--from", TOOLS[tool], `jupyter-${tool}`];
  throw new Failure("Jupyter is not installed. Install it with: python3 -m pip install jupyterlab");
}

export function jupyter(tool: keyof typeof TOOLS, args: string[], options: Deno.CommandOptions): Deno.ChildProcess {
  const [program, ...first] = programFor(tool);
  const folder = join(cacheFolder(), "jupyter");
  const argv = [Deno.execPath(), "jupyter", "--kernel", "--conn", "{connection_file}"];
  writeJson(join(folder, "kernels", "deno", "kernel.json"), { argv, display_name: "Deno", language: "typescript" });
  const env = { JUPYTER_PATH: [folder, Deno.env.get("JUPYTER_PATH")].filter(Boolean).join(delimiter) };
  return new Deno.Command(program, { ...options, args: [...first, ...args], env }).spawn();
}
