import { createHash } from "node:crypto";
import { attempt } from "./files/errors.ts";

export const sha256 = (data: Uint8Array | string): string => createHash("sha256").update(data).digest("hex");

export const shortHash = (data: Uint8Array | string): string => sha256(data).slice(0, 16);

/** Of a file of any size. */
export function sha256OfFile(path: string): string {
  const hash = createHash("sha256"), chunk = new Uint8Array(1 << 20);
  using file = attempt("read", path, () => Deno.openSync(path));
  for (let read; (read = file.readSync(chunk)) !== null;) hash.update(chunk.subarray(0, read));
  return hash.digest("hex");
}
