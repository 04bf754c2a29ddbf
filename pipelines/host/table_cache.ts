// Tablebase slices on disk. A slice is used only if its header and checksum are right; the cache can always be rebuilt.
import { dirname, join } from "node:path";
import { InputError } from "../../engine/errors.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { sliceRegion } from "../../engine/kernel/memory_map.ts";
import {
  checkHeader,
  HEADER_BYTES,
  makeHeader,
  parseHeader,
  type StoredKind,
} from "../../engine/kernel/stored_file.ts";
import { fileStemOf, type RulesName, switchesOf } from "../../engine/rules/rule_sets.ts";
import { causeOf, statOrNull } from "../system/errors.ts";
import { AtomicFile, removeDrafts } from "../system/files/atomic.ts";
import { readInto } from "../system/files/lines.ts";
import { cacheFolder, VERSION } from "../system/project.ts";

const FORMAT = "mangala-tablebase";
const FORMAT_VERSION = 2;
/** No slice takes this long to write, so an older draft is a killed build's. */
const ABANDONED_MILLISECONDS = 10 * 60_000;

export function slicePath(rules: RulesName, stones: number): string {
  const name = `${fileStemOf(rules)}-${String(stones).padStart(2, "0")}.slice`;
  return join(cacheFolder(), `tablebase-v${FORMAT_VERSION}`, name);
}

/** Any change to the kernel makes another builder, so that a bug which was fixed cannot live on in a cache. */
function kindOf({ shared: { plan: { rules }, checksum } }: Kernel, stones: number): StoredKind {
  const builder = `${VERSION}+${checksum.toString(16)}`;
  // The header has no room for a long name as well as the switches, which say the same.
  const [family] = rules.split(":");
  return { format: FORMAT, version: FORMAT_VERSION, rules: family, switches: switchesOf(rules), builder, stones };
}

function fill(file: Deno.FsFile, bytes: Uint8Array): void {
  if (readInto(file, bytes) < bytes.length) throw new InputError("it is cut short");
}

type Header = ReturnType<typeof parseHeader>;

function readHeader(file: Deno.FsFile): Header {
  const bytes = new Uint8Array(HEADER_BYTES);
  fill(file, bytes);
  return parseHeader(FORMAT, bytes);
}

const isOutdated = (header: Header, kind: StoredKind): boolean =>
  header.rules === kind.rules && (header.builder !== kind.builder || header.switches !== kind.switches);

/** Whether the slice's header is current. Its checksum is not read, so loading it may still fail. */
export function isCached(kernel: Kernel, stones: number): boolean {
  try {
    using file = Deno.openSync(slicePath(kernel.shared.plan.rules, stones));
    return !isOutdated(readHeader(file), kindOf(kernel, stones));
  } catch {
    return false;
  }
}

export type SliceLoad = { loaded: true } | { loaded: false; problem?: string };

export function loadSlice(kernel: Kernel, stones: number): SliceLoad {
  const path = slicePath(kernel.shared.plan.rules, stones);
  const region = sliceRegion(stones);
  if (!statOrNull(path)) return { loaded: false };
  try {
    using file = Deno.openSync(path);
    const header = readHeader(file);
    const kind = kindOf(kernel, stones);
    if (isOutdated(header, kind)) return { loaded: false };
    fill(file, kernel.bytesOf(region));
    checkHeader(kernel, kind, region, header);
    return { loaded: true };
  } catch (error) {
    return { loaded: false, problem: `cannot use ${path}: ${causeOf(error)}` };
  }
}

export function saveSlice(kernel: Kernel, stones: number): void {
  const path = slicePath(kernel.shared.plan.rules, stones);
  const region = sliceRegion(stones);
  using file = new AtomicFile(path, { cache: true });
  file.write(makeHeader(kernel, kindOf(kernel, stones), region));
  file.write(kernel.bytesOf(region));
  file.commit();
  try {
    removeDrafts(dirname(path), ABANDONED_MILLISECONDS);
  } catch { /* another process removed it first */ }
}
