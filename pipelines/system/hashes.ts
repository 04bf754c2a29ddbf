import { createHash } from "node:crypto";

export const sha256 = (data: Uint8Array | string): string => createHash("sha256").update(data).digest("hex");

export const shortHash = (data: Uint8Array | string): string => sha256(data).slice(0, 16);
