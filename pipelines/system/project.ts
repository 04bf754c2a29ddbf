// This program's own files, and its cache.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";
import { InputError } from "../../engine/errors.ts";
import manifest from "../deno.json" with { type: "json" };
import { statOrNull } from "./errors.ts";

export const VERSION: string = manifest.version;

export const projectPath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Starts the `mangala` of the checkout at `root`, in the way of the `review` task. */
export const commandAt = (root: string): string[] => [
  Deno.execPath(),
  ...["run", "-q", "-c", join(root, "deno.json")],
  "-P=arena",
  "--v8-flags=--no-wasm-bounds-checks",
  join(root, "pipelines/cli/main.ts"),
];

/** Starts `mangala` again, as a child. */
export const OWN_COMMAND: string[] = commandAt(projectPath("."));

/** The installed package has no tests or notebooks, and nothing may be written into it. */
export function requireCheckout(command: string): void {
  if (!statOrNull(projectPath("tests"))) {
    throw new InputError(`${command} works only in a clone of the project: run \`deno task ${command}\` there`);
  }
}

export const cacheFolder = (): string => Deno.env.get("MANGALA_CACHE") || envPaths("mangala", { suffix: "" }).cache;
