import type { RulesName } from "../rules/rule_sets.ts";
import type { Kernel } from "./kernel.ts";
import type { Region } from "./memory_map.ts";
import { checkHeader, HEADER_BYTES, makeHeader, parseHeader, type StoredKind } from "./stored_file.ts";

export const NET_FORMAT = "mangala-net";
const VERSION = 3;
/** Earlier nets lack the first inputs, whose weights then stay at zero. */
const BYTES_BEFORE_VERSION_3 = 140_480;

const kindOf = (rules: RulesName, version: number): StoredKind => ({ format: NET_FORMAT, version, rules });
const regionOf = ({ net }: Kernel): Region => ({ address: net.byteOffset, bytes: net.length });

/** The kernel's net as a file. */
export function exportNet(kernel: Kernel): Uint8Array {
  const file = new Uint8Array(HEADER_BYTES + kernel.net.length);
  file.set(makeHeader(kernel, kindOf(kernel.shared.plan.rules, VERSION), regionOf(kernel)));
  file.set(kernel.net, HEADER_BYTES);
  return file;
}

/** Checks a net's file, which must be for these rules, and returns its weights. */
export function weightsIn(kernel: Kernel, file: Uint8Array, rules = kernel.shared.plan.rules): Uint8Array {
  const header = parseHeader(NET_FORMAT, file.subarray(0, HEADER_BYTES));
  const version = header.version === 1 || header.version === 2 ? header.version : VERSION;
  const weights = new Uint8Array(kernel.net.length);
  const bytes = version === VERSION ? weights.length : BYTES_BEFORE_VERSION_3;
  const start = weights.length - bytes;
  weights.set(file.subarray(HEADER_BYTES, HEADER_BYTES + bytes), start);
  // It is the kernel that works out checksums, so the weights must be in its memory.
  kernel.useNet(weights);
  kernel.useNet();
  checkHeader(kernel, kindOf(rules, version), { address: kernel.regions.ownNet + start, bytes }, header);
  return weights;
}

/** Puts a net in place for all threads. */
export function importNet(kernel: Kernel, file: Uint8Array, rules?: RulesName): void {
  kernel.net.set(weightsIn(kernel, file, rules));
}
