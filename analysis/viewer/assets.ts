// The site's data files: fetched from beside the page, or in the single file, embedded in it.
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { bookFileName } from "../../engine/search/book.ts";

const loading = new Map<string, Promise<Uint8Array<ArrayBuffer>>>();

export const isSingleFile = (): boolean => document.getElementById("asset worker.js") !== null;

async function load(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const embedded = document.getElementById(`asset ${name}`)?.textContent;
  if (embedded) return Uint8Array.from(atob(embedded), (character) => character.charCodeAt(0));
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export function asset(name: string): Promise<Uint8Array<ArrayBuffer>> {
  if (!loading.has(name)) {
    loading.set(name, load(name));
    loading.get(name)!.catch(() => loading.delete(name));
  }
  return loading.get(name)!;
}

export const textAsset = async (name: string): Promise<string> => new TextDecoder().decode(await asset(name));

/** Undefined if the site has no book for these rules. */
export async function bookText(rules: RulesName): Promise<string | undefined> {
  const withBooks: RulesName[] = JSON.parse(await textAsset("books.json"));
  return withBooks.includes(rules) ? await textAsset(bookFileName(rules)) : undefined;
}
