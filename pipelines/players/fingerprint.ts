// What tells one build of an engine from another, so that a rebuilt engine or an edited module makes a new run.
import { resolve } from "node:path";
import { statOrNull } from "../system/files/errors.ts";
import { readBytes } from "../system/files/stored.ts";
import { sha256, shortHash } from "../system/hashes.ts";
import type { EngineSpec } from "./engine_spec.ts";
import { filesOfModule } from "./module_command.ts";

const MOST_HASHED_BYTES = 20e6;

/** Undefined if the word names no file. */
function markOfFile(word: string, dir = "."): unknown {
  const path = resolve(dir, word);
  const file = statOrNull(path);
  if (file?.isFile) return file.size > MOST_HASHED_BYTES ? [file.size, file.mtime] : sha256(readBytes(path));
}

/** Of its code, and of any file that an option names. No path counts, so it is the same on another machine. */
function moduleFingerprint({ module, options, dir }: EngineSpec): string {
  const files = [...filesOfModule(module!), ...Object.values(options)];
  return shortHash(files.flatMap((file) => JSON.stringify(markOfFile(file, dir)) ?? []).sort().join());
}

/** Changes when the command does, or a file that it or an option names. */
export function programFingerprint(spec: EngineSpec): string {
  const { command, dir, module, options } = spec;
  if (module) return moduleFingerprint(spec);
  const words = command.map((word) => markOfFile(word, dir) ?? word);
  const files = Object.values(options).map((value) => markOfFile(value, dir)).filter(Boolean);
  return shortHash(JSON.stringify([...words, ...dir ? [dir] : [], ...files]));
}
