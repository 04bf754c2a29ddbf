// A run names its guests and files to its workers, who must have the same. No code or file goes through the queue.
import { InputError } from "../../../engine/errors.ts";
import type { EngineSpec } from "../../players/engine_spec.ts";
import { programFingerprint } from "../../players/fingerprint.ts";
import type { Supplies } from "../../players/supplies.ts";
import { statOrNull } from "../../system/files/errors.ts";
import { readBytes } from "../../system/files/stored.ts";
import { shortHash } from "../../system/hashes.ts";

export interface SuppliesNotice {
  /** `module` is a fingerprint. A program has none, since it may be built for another kind of machine. */
  engines: { name: string; options: Record<string, string>; module?: string }[];
  /** A hash of each net and book, by its path. */
  files?: Record<string, string>;
}

const moduleMark = (spec: EngineSpec): string | undefined => spec.module && programFingerprint(spec);

export function noticeOf({ engines, files }: Supplies): SuppliesNotice {
  return {
    engines: engines.map((spec) => ({ name: spec.name, options: spec.options, module: moduleMark(spec) })),
    files: Object.fromEntries([...files].map(([path, contents]) => [path, shortHash(contents)])),
  };
}

/** What a worker has for a run, of the engines that it allows. It throws what it lacks. */
export function suppliesFor(notice: SuppliesNotice, allowed: EngineSpec[]): Supplies {
  const text = (options: object): string => JSON.stringify(Object.entries(options).sort());
  const engines = notice.engines.map(({ name, options, module }) => {
    const spec = allowed.find((one) => one.name === name);
    if (!spec) throw new InputError(`its command line does not allow the engine ${name}`);
    if (text(spec.options) !== text(options)) throw new InputError(`its engine ${name} has other options`);
    if (module && module !== moduleMark(spec)) throw new InputError(`its engine ${name} is not the same module`);
    return spec;
  });
  const files = Object.entries(notice.files ?? {}).map(([path, hash]): [string, Uint8Array] => {
    const contents = statOrNull(path)?.isFile && readBytes(path);
    if (!contents || shortHash(contents) !== hash) {
      throw new InputError(`it has no ${path} that is the same as the run's`);
    }
    return [path, contents];
  });
  return { engines, bots: new Map(), files: new Map(files) };
}
