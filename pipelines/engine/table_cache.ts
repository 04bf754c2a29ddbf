// Tablebase slices on disk. A slice is used only if its header and checksum are right; the cache can always be rebuilt.
import { dirname, join } from "node:path";
import { InputError } from "../../engine/errors.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { sliceRegion } from "../../engine/kernel/memory_map.ts";
import { checkHeader, HEADER_BYTES, makeHeader, type StoredKind } from "../../engine/kernel/stored_file.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { removeDrafts, writeAtomically } from "../files/atomic.ts";
import { causeOf, statOrNull } from "../files/errors.ts";

const VERSION = 1;
/** No slice takes this long to write, so an older draft is a killed build's. */
const ABANDONED_MILLISECONDS = 10 * 60_000;

export function cacheFolder(): string {
  const setting = (name: string): string | undefined => Deno.env.get(name) || undefined;
  const home = setting("HOME") ?? setting("USERPROFILE") ?? ".";
  const caches = Deno.build.os === "windows"
    ? setting("LOCALAPPDATA") ?? home
    : Deno.build.os === "darwin"
    ? join(home, "Library", "Caches")
    : setting("XDG_CACHE_HOME") ?? join(home, ".cache");
  return setting("MANGALA_CACHE") ?? join(caches, "mangala");
}

export function slicePath(rules: RulesName, stones: number): string {
  return join(cacheFolder(), `tablebase-v${VERSION}`, `${rules}-${String(stones).padStart(2, "0")}.slice`);
}

function kindOf(kernel: Kernel, stones: number): StoredKind {
  return { format: "mangala-tablebase", version: VERSION, rules: kernel.shared.plan.rules, stones };
}

function fill(file: Deno.FsFile, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) {
    const read = file.readSync(bytes.subarray(done));
    if (read === null) throw new InputError("it is cut short");
    done += read;
  }
}

export type SliceLoad = { loaded: true } | { loaded: false; problem?: string };

export function loadSlice(kernel: Kernel, stones: number): SliceLoad {
  const path = slicePath(kernel.shared.plan.rules, stones);
  const region = sliceRegion(stones);
  if (!statOrNull(path)) return { loaded: false };
  try {
    using file = Deno.openSync(path);
    const header = new Uint8Array(HEADER_BYTES);
    fill(file, header);
    fill(file, kernel.bytesOf(region));
    checkHeader(kernel, kindOf(kernel, stones), region, header);
    return { loaded: true };
  } catch (error) {
    return { loaded: false, problem: `cannot use ${path}: ${causeOf(error)}` };
  }
}

export function saveSlice(kernel: Kernel, stones: number): void {
  const path = slicePath(kernel.shared.plan.rules, stones);
  const region = sliceRegion(stones);
  writeAtomically(path, makeHeader(kernel, kindOf(kernel, stones), region), kernel.bytesOf(region));
  try {
    removeDrafts(dirname(path), ABANDONED_MILLISECONDS);
  } catch { /* another process removed it first */ }
}
