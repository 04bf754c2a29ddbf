// The header of our binary files, nets and tablebase slices: one line of JSON, padded to a fixed size.
import { checksumOf } from "../checksum.ts";
import { InputError } from "../errors.ts";
import { fault } from "../messages/faults.ts";
import type { Kernel } from "./kernel.ts";
import type { Region } from "./memory_map.ts";

export const HEADER_BYTES = 256;

/** What a file is. Each format may add fields of its own. */
export interface StoredKind {
  format: string;
  version: number;
  rules: string;
  [field: string]: string | number;
}

/** From version 2, the checksum covers the header's fields as well as the contents. */
function describe(kernel: Kernel, kind: StoredKind, { address, bytes }: Region): Record<string, unknown> {
  const ofContents = BigInt.asUintN(64, kernel.exports.checksum(address, bytes));
  const ofFields = kind.version === 1 ? 0n : BigInt(checksumOf([JSON.stringify(kind)]));
  return { ...kind, bytes, checksum: (ofContents ^ ofFields).toString(16).padStart(16, "0") };
}

export function makeHeader(kernel: Kernel, kind: StoredKind, region: Region): Uint8Array {
  const text = JSON.stringify(describe(kernel, kind, region));
  if (text.length >= HEADER_BYTES) throw new RangeError(`this header does not fit: ${text}`);
  return new TextEncoder().encode(`${text.padEnd(HEADER_BYTES - 1)}\n`);
}

export function parseHeader(format: string, header: Uint8Array): Record<string, unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(header)) ?? {};
  } catch {
    throw new InputError(fault("otherFormat", format));
  }
}

/** Checks a file's header against what was expected, and against its contents, which are in the region by now. */
export function checkHeader(kernel: Kernel, kind: StoredKind, region: Region, found: Record<string, unknown>): void {
  for (const [field, expected] of Object.entries(describe(kernel, kind, region))) {
    if (found[field] === expected) continue;
    if (field === "checksum") throw new InputError(fault("badChecksum"));
    throw new InputError(`it has ${field} ${found[field]}, not ${expected}`);
  }
}
