// The npm library replaces this file with one that imports the same bytes, so that a bundler needs no settings for them.

/** A file of this project, by its path from the root. */
export async function readShipped(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(new URL(`../${path}`, import.meta.url));
  if (!response.ok) throw new Error(`cannot fetch ${path}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
