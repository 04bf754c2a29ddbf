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

/** Puts a net in place for all threads. */
export function importNet(kernel: Kernel, file: Uint8Array): void {
  const header = parseHeader(NET_FORMAT, file.subarray(0, HEADER_BYTES));
  kernel.net.fill(0).set(file.subarray(HEADER_BYTES, HEADER_BYTES + kernel.net.length));
  checkHeader(kernel, kindOf(kernel, header.version === 1 ? 1 : VERSION), regionOf(kernel), header);
}
