// The products that ship in `data/`.
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { Book } from "../../engine/book.ts";
import { InputError } from "../../engine/errors.ts";
import { RELEASED_SWITCHES, type RulesName, switchesOf } from "../../engine/rules/rule_sets.ts";
import { attempt, statOrNull, within } from "./errors.ts";

export const projectPath = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const netPath = (rules: RulesName): string => projectPath(`data/nets/${rules}.net`);
export const bookPath = (rules: RulesName): string => projectPath(`data/${rules}.book`);
export const statisticsPath = (rules: RulesName): string => projectPath(`data/${rules}-statistics.json`);
export const openingsPath = (rules: RulesName): string => projectPath(`data/${rules}-openings.json`);

export const readBytes = (path: string): Uint8Array => attempt("read", path, () => Deno.readFileSync(path));

/** Parses a file of ours, and names it in any error. */
export function readStored<T>(path: string, parse: (text: string) => T): T {
  const text = new TextDecoder().decode(readBytes(path));
  return within(path, () => parse(text));
}

/** What a run wrote before. If that is missing or damaged, the run writes it again from its journal. */
export function readOwnOutput<T>(path: string, parse: (text: string) => T): T | undefined {
  try {
    return readStored(path, parse);
  } catch (error) {
    if (!(error instanceof InputError || error instanceof SyntaxError)) throw error;
  }
}

/** Reads a file that is for one rule set. A shipped file may not exist for these rules, but a user's own must. */
export function readForRules<T extends { rules: RulesName }>(
  rules: RulesName,
  { own, shipped }: { own?: string; shipped: string },
  parse: (text: string) => T,
): T | undefined {
  const isShipped = statOrNull(shipped) && switchesOf(rules) === RELEASED_SWITCHES[rules];
  if (own === undefined && !isShipped) return undefined;
  return readStored(own ?? shipped, (text) => {
    const contents = parse(text);
    if (contents.rules !== rules) throw new InputError(`it has rules ${contents.rules}, not ${rules}`);
    return contents;
  });
}

export const readBook = (rules: RulesName, own?: string): Book | undefined =>
  readForRules(rules, { own, shipped: bookPath(rules) }, Book.parse);

export const sha256 = (data: Uint8Array | string): string => createHash("sha256").update(data).digest("hex");

export const shortHash = (data: Uint8Array | string): string => sha256(data).slice(0, 16);

/** Hashes of the engine's files, byte for byte. */
export function engineFiles(rules: RulesName): { kernel: string; net: string; book: string } {
  const of = (path: string): string => statOrNull(path) ? shortHash(readBytes(path)) : "none";
  return { kernel: of(projectPath("engine/kernel/kernel.wasm")), net: of(netPath(rules)), book: of(bookPath(rules)) };
}

/** The installed package has no tests or notebooks, and nothing may be written into it. */
export function requireCheckout(command: string): void {
  if (!statOrNull(projectPath("tests"))) {
    throw new InputError(`${command} works only in a clone of the project: run \`deno task ${command}\` there`);
  }
}
