// This program's own files.
import { fileURLToPath } from "node:url";
import { InputError } from "../../engine/errors.ts";
import { statOrNull } from "./files/errors.ts";
import manifest from "../deno.json" with { type: "json" };

export const VERSION: string = manifest.version;

export const projectPath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The program and arguments that start `mangala` again, as a child. */
export const OWN_COMMAND: readonly string[] = [
  Deno.execPath(),
  "run",
  "--quiet",
  "--permission-set=cli",
  "--config",
  projectPath("deno.json"),
  projectPath("pipelines/cli/main.ts"),
];

/** The installed package has no tests or notebooks, and nothing may be written into it. */
export function requireCheckout(command: string): void {
  if (!statOrNull(projectPath("tests"))) {
    throw new InputError(`${command} works only in a clone of the project: run \`deno task ${command}\` there`);
  }
}
