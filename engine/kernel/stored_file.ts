// The header of our binary files, nets and tablebase slices: one line of JSON, padded to a fixed size.
import { InputError } from "../errors.ts";
import type { Kernel } from "./kernel.ts";
import type { Region } from "./memory_map.ts";

export const HEADER_BYTES = 256;

export interface StoredKind {
  format: string;
  version: number;
  rules: string;
  stones?: number;
}

function describe(kernel: Kernel, kind: StoredKind, { address, bytes }: Region): Record<string, unknown> {
  const checksum = BigInt.asUintN(64, kernel.exports.checksum(address, bytes)).toString(16).padStart(16, "0");
  return { ...kind, bytes, checksum };
}

export function makeHeader(kernel: Kernel, kind: StoredKind, region: Region): Uint8Array {
  return new TextEncoder().encode(`${JSON.stringify(describe(kernel, kind, region)).padEnd(HEADER_BYTES - 1)}\n`);
}

/** Checks a file's header against what was expected, and against its contents, which are in the region by now. */
export function checkHeader(kernel: Kernel, kind: StoredKind, region: Region, header: Uint8Array): void {
  let found: Record<string, unknown>;
  try {
    found = JSON.parse(new TextDecoder().decode(header)) ?? {};
  } catch {
    throw new InputError(`it is not a ${kind.format} file`);
  }
  for (const [field, expected] of Object.entries(describe(kernel, kind, region))) {
    if (found[field] === expected) continue;
    throw new InputError(
      field === "checksum"
        ? "it is damaged: its checksum is wrong"
        : `it has ${field} ${found[field]}, not ${expected}`,
    );
  }
}
