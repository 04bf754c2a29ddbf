// How a module is started, and which files it is made of.
import { dirname, join, resolve, sep } from "node:path";
import { DEFAULT_SEED } from "../../engine/random.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { children, OWN_GROUP } from "../system/children.ts";
import { statOrNull } from "../system/errors.ts";
import { writeAtomically } from "../system/files/atomic.ts";
import { cacheFolder, projectPath } from "../system/project.ts";
import type { EngineSpec } from "./engine_spec.ts";

/** What `module_host.ts` takes, as JSON. */
export interface HostSettings extends Pick<EngineSpec, "name" | "options"> {
  path: string;
  rules: RulesName;
  stones?: number;
  /** For a `go` that brings none. */
  seed: number;
}

/** The nearest above the module, or else ours, under which `@mangala/engine` can be imported from anywhere. */
function configFor(path: string): string {
  const folder = dirname(path);
  if (folder === path) return projectPath("deno.json");
  return ["deno.json", "deno.jsonc"].map((name) => join(folder, name)).find(statOrNull) ?? configFor(folder);
}

/** By our lock file, Deno finds the installed packages offline. It gets a fresh copy, since it adds a module's own. */
function ourLockFlag(): string {
  try {
    const copy = resolve(cacheFolder(), "module.lock");
    writeAtomically(copy, Deno.readFileSync(projectPath("deno.lock")));
    return `--lock=${copy}`;
  } catch {
    return "--no-lock";
  }
}

function denoFlags(module: string): string[] {
  const config = configFor(resolve(module));
  return ["-q", config === projectPath("deno.json") ? ourLockFlag() : "--no-lock", "--config", config];
}

type GameSettings = Pick<HostSettings, "rules" | "stones"> & { seed?: number };

export function moduleCommand({ name, options, module }: EngineSpec, game: GameSettings): string[] {
  const { rules, stones, seed = DEFAULT_SEED } = game;
  const settings: HostSettings = { name, options, path: resolve(module!), rules, stones, seed };
  const host = projectPath("pipelines/players/module_host.ts");
  return [Deno.execPath(), "run", "-A", ...denoFlags(module!), host, JSON.stringify(settings)];
}

/** The module, and all that it imports from disk but our own source. */
export function filesOfModule(module: string): string[] {
  const args = ["info", "--json", ...denoFlags(module), resolve(module)];
  const { success, stdout } = new Deno.Command(Deno.execPath(), { args }).outputSync();
  // One that Deno cannot make out will say why when it is started.
  if (!success) return [module];
  const graph: { specifier: string; local?: string }[] = JSON.parse(new TextDecoder().decode(stdout)).modules;
  const ours = ["engine", "analysis", "pipelines", "data"].map((folder) => projectPath(folder) + sep);
  const imported = graph.flatMap(({ specifier, local }) => specifier.startsWith("file:") && local ? [local] : []);
  return [...new Set([resolve(module), ...imported.filter((path) => !ours.some((folder) => path.startsWith(folder)))])];
}

/** Gives the module our stdin and stdout until it ends, and returns its exit code. */
export async function serveModule(
  spec: EngineSpec,
  game: GameSettings,
): Promise<number> {
  const [program, ...args] = moduleCommand(spec, game);
  const child = new Deno.Command(program, { args, detached: OWN_GROUP }).spawn();
  children.note(child.pid, true);
  const { code } = await child.status;
  children.note(child.pid, false);
  return code;
}
