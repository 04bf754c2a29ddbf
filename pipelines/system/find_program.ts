import { delimiter, isAbsolute, join } from "node:path";
import { statOrNull } from "./files/errors.ts";

/** The first of these that is installed: a name on the PATH, or a full path. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (Deno.env.get("PATH") ?? "").split(delimiter).filter(Boolean);
  const ending = Deno.build.os === "windows" ? ".exe" : "";
  return names.flatMap((name) => isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name + ending)))
    .find((path) => statOrNull(path)?.isFile);
}
