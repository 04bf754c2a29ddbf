import { createHash } from "node:crypto";
import { attempt } from "./errors.ts";

export const sha256 = (data: Uint8Array | string): string => createHash("sha256").update(data).digest("hex");

export const shortHash = (data: Uint8Array | string): string => sha256(data).slice(0, 16);

/** Of a file of any size, or of its first `bytes`. */
export function sha256OfFile(path: string, bytes = Infinity): string {
  const hash = createHash("sha256"), chunk = new Uint8Array(1 << 20);
  using file = attempt("read", path, () => Deno.openSync(path));
  for (let read; bytes > 0 && (read = file.readSync(chunk)) !== null; bytes -= read) {
    hash.update(chunk.subarray(0, Math.min(read, bytes)));
  }
  return hash.digest("hex");
}
