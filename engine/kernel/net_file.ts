import type { Kernel } from "./kernel.ts";
import type { Region } from "./memory_map.ts";
import { checkHeader, HEADER_BYTES, makeHeader, type StoredKind } from "./stored_file.ts";

const kindOf = (kernel: Kernel): StoredKind => ({ format: "mangala-net", version: 1, rules: kernel.shared.plan.rules });
const regionOf = ({ net }: Kernel): Region => ({ address: net.byteOffset, bytes: net.length });

/** The kernel's net as a file. */
export function exportNet(kernel: Kernel): Uint8Array {
  const file = new Uint8Array(HEADER_BYTES + kernel.net.length);
  file.set(makeHeader(kernel, kindOf(kernel), regionOf(kernel)));
  file.set(kernel.net, HEADER_BYTES);
  return file;
}

/** Puts a net in place for all threads. */
export function importNet(kernel: Kernel, file: Uint8Array): void {
  kernel.net.fill(0).set(file.subarray(HEADER_BYTES, HEADER_BYTES + kernel.net.length));
  checkHeader(kernel, kindOf(kernel), regionOf(kernel), file.subarray(0, HEADER_BYTES));
}
