/** FNV-1a over texts and bytes, as if they were joined. It shows accidents and edits, and is no proof against forgery. */
export function checksumOf(parts: Iterable<string | Uint8Array>): number {
  let sum = 0x811c9dc5;
  for (const part of parts) {
    for (let i = 0; i < part.length; i++) {
      const unit = typeof part === "string" ? part.charCodeAt(i) : part[i];
      sum = Math.imul(sum ^ unit, 0x01000193);
    }
  }
  return sum >>> 0;
}
