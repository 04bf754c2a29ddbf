// Runs Jupyter with a Deno kernel of our own, without touching the user's kernels.
import { delimiter, join, resolve } from "node:path";
import { checkOptions, type OptionsFor, SWITCH, whole } from "../../../engine/checks.ts";
import { Failure } from "../../system/errors.ts";
import { writeJson } from "../../system/files/atomic.ts";
import { cacheFolder, projectPath } from "../../system/project.ts";

export const NOTEBOOKS = projectPath("notebooks");
const TOOLS = { lab: "jupyterlab", nbconvert: "nbconvert" };
const KEEPER = ["run", "-q", "-A", "--no-config", projectPath("pipelines/dev/jupyter/kernel_keeper.ts")];
type Tool = keyof typeof TOOLS;

async function programFor(tool: Tool): Promise<string[]> {
  const { default: which } = await import("which");
  const [installed, uvx] = [`jupyter-${tool}`, "uvx"].map((name) => which.sync(name, { nothrow: true }));
  if (installed) return [installed];
  if (uvx) return [uvx, "--from", TOOLS[tool], `jupyter-${tool}`];
  throw new Failure("Jupyter is not installed. Install it with: python3 -m pip install jupyterlab");
}

async function jupyter(tool: Tool, args: string[], options: Deno.CommandOptions): Promise<Deno.ChildProcess> {
  const [program, ...first] = await programFor(tool);
  const folder = join(cacheFolder(), "jupyter", tool);
  const argv = [
    Deno.execPath(),
    ...tool === "nbconvert" ? KEEPER : [],
    "jupyter",
    "--kernel",
    "--conn",
    "{connection_file}",
  ];
  writeJson(join(folder, "kernels", "deno", "kernel.json"), { argv, display_name: "Deno", language: "typescript" });
  const env = { ...options.env, JUPYTER_PATH: [folder, Deno.env.get("JUPYTER_PATH")].filter(Boolean).join(delimiter) };
  return new Deno.Command(program, { ...options, args: [...first, ...args], env }).spawn();
}

/** Its kernel ends with it, or with us, however either ends. */
export async function nbconvert(args: string[], cwd: string): Promise<Deno.CommandOutput> {
  const path = Deno.makeTempFileSync({ prefix: "mangala-" });
  using lock = Deno.openSync(path, { write: true });
  lock.lockSync(true);
  try {
    const env = { MANGALA_KERNEL_LOCK: path };
    const child = await jupyter("nbconvert", args, { cwd, env, stdin: "null", stdout: "piped", stderr: "piped" });
    return await child.output();
  } finally {
    Deno.removeSync(path);
  }
}

export const LAB_OPTIONS = { port: whole(1, 65535), browser: SWITCH, allowRoot: SWITCH };

export function openLab(files: string[], options: OptionsFor<typeof LAB_OPTIONS>): Promise<Deno.ChildProcess> {
  const { port, browser = true, allowRoot } = checkOptions("openLab", LAB_OPTIONS, options);
  const flags = [!browser && "--no-browser", port && `--port=${port}`, allowRoot && "--allow-root"];
  const args = [...files.map((file) => resolve(file)), ...flags.filter((flag) => typeof flag === "string")];
  return jupyter("lab", [`--ServerApp.root_dir=${NOTEBOOKS}`, ...args], { cwd: NOTEBOOKS });
}
