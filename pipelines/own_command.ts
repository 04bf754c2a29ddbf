import { projectPath } from "./files/data.ts";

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
