// A run names its guests and files to its workers, who must have the same. No code, file or secret goes through the
// queue, and a worker opens only what its own command line names.
import { basename } from "node:path";
import { InputError } from "../../../engine/errors.ts";
import type { EngineSpec } from "../../players/engine_spec.ts";
import type { Resources } from "../../players/resources.ts";
import { readBytes } from "../../system/files/stored.ts";
import { shortHash } from "../../system/hashes.ts";
import { redactOptions } from "../../system/redaction.ts";
import { programHash } from "../fingerprint.ts";

export interface ResourceNotice extends Pick<Resources, "book" | "net" | "usesShipped"> {
  /** `module` is a hash of its code. A program has none, since it may be built for another kind of machine. */
  engines: { name: string; options: Record<string, string>; module?: string }[];
  /** A hash of each net, book and repertoire, by the path that the run's jobs know it by. */
  files: Record<string, string>;
}

/** What a worker's command line allows. */
export interface Allowed {
  engines: EngineSpec[];
  /** Paths on the worker's machine. */
  files: string[];
}

const hashIfModule = (spec: EngineSpec): string | undefined => spec.module && programHash(spec);

export function noticeOf({ engines, files, book, net, usesShipped }: Resources): ResourceNotice {
  return {
    engines: engines.map((spec) => ({
      name: spec.name,
      options: redactOptions(spec.options),
      module: hashIfModule(spec),
    })),
    files: Object.fromEntries([...files].map(([path, contents]) => [path, shortHash(contents)])),
    book,
    net,
    usesShipped,
  };
}

/** A worker's own resources for a run. This throws if the worker lacks any. */
export function resourcesFor(notice: ResourceNotice, allowed: Allowed): Resources {
  const text = (options: Record<string, string>): string =>
    JSON.stringify(Object.entries(redactOptions(options)).sort());
  const engines = notice.engines.map(({ name, options, module }) => {
    const spec = allowed.engines.find((one) => one.name === name);
    if (!spec) throw new InputError(`its command line does not allow the engine ${name}`);
    if (text(spec.options) !== text(options)) throw new InputError(`its engine ${name} has other options`);
    if (module && module !== hashIfModule(spec)) throw new InputError(`its engine ${name} is not the same module`);
    return spec;
  });
  const byHash = new Map(allowed.files.map(readBytes).map((contents) => [shortHash(contents), contents]));
  const files = Object.entries(notice.files).map(([path, hash]): [string, Uint8Array] => {
    if (!byHash.has(hash)) throw new InputError(`no --allow-file on its command line is the same as ${basename(path)}`);
    return [path, byHash.get(hash)!];
  });
  const { book, net, usesShipped } = notice;
  return { engines, bots: new Map(), files: new Map(files), book, net, usesShipped };
}
