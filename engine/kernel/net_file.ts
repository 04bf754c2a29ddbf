import type { Kernel } from "./kernel.ts";
import type { Region } from "./memory_map.ts";
import { checkHeader, HEADER_BYTES, makeHeader, parseHeader, type StoredKind } from "./stored_file.ts";

export const NET_FORMAT = "mangala-net";
const VERSION = 2;

const kindOf = ({ shared }: Kernel, version: number): StoredKind => (
  { format: NET_FORMAT, version, rules: shared.plan.rules }
);
const regionOf = ({ net }: Kernel): Region => ({ address: net.byteOffset, bytes: net.length });

/** The kernel's net as a file. */
export function exportNet(kernel: Kernel): Uint8Array {
  const file = new Uint8Array(HEADER_BYTES + kernel.net.length);
  file.set(makeHeader(kernel, kindOf(kernel, VERSION), regionOf(kernel)));
  file.set(kernel.net, HEADER_BYTES);
  return file;
}

/** Checks a net's file, and returns its weights. */
export function weightsIn(kernel: Kernel, file: Uint8Array): Uint8Array {
  const header = parseHeader(NET_FORMAT, file.subarray(0, HEADER_BYTES));
  const weights = new Uint8Array(kernel.net.length);
  weights.set(file.subarray(HEADER_BYTES, HEADER_BYTES + weights.length));
  // It is the kernel that works out checksums, so the weights must be in its memory.
  kernel.useNet(weights);
  kernel.useNet();
  const region = { address: kernel.regions.ownNet, bytes: weights.length };
  checkHeader(kernel, kindOf(kernel, header.version === 1 ? 1 : VERSION), region, header);
  return weights;
}

/** Puts a net in place for all threads. */
export const importNet = (kernel: Kernel, file: Uint8Array): void => kernel.net.set(weightsIn(kernel, file));
