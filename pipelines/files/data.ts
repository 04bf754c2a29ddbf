// The products that ship in `data/`.
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { Book } from "../../engine/book.ts";
import { InputError } from "../../engine/errors.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { attempt, statOrNull, within } from "./errors.ts";

export const projectPath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const netPath = (rules: RulesName): string => projectPath(`data/nets/${rules}.net`);
export const bookPath = (rules: RulesName): string => projectPath(`data/books/${rules}.book`);

export const readBytes = (path: string): Uint8Array => attempt("read", path, () => Deno.readFileSync(path));

/** The book at a path, or else the shipped one, where the rule set has one. */
export function readBook(rules: RulesName, path?: string): Book | undefined {
  if (path === undefined && !statOrNull(bookPath(rules))) return undefined;
  const text = new TextDecoder().decode(readBytes(path ??= bookPath(rules)));
  return within(path, () => {
    const book = Book.parse(text);
    if (book.rules !== rules) throw new InputError(`its rules are ${book.rules}, not ${rules}`);
    return book;
  });
}

export const sha256 = (data: Uint8Array | string): string => createHash("sha256").update(data).digest("hex");

/** Short checksums of all that decides how the engine plays. */
export function engineFingerprint(rules: RulesName): { kernel: string; net: string; book: string } {
  const of = (path: string): string => statOrNull(path) ? sha256(readBytes(path)).slice(0, 16) : "none";
  return { kernel: of(projectPath("engine/kernel/kernel.wasm")), net: of(netPath(rules)), book: of(bookPath(rules)) };
}
