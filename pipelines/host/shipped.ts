// The products that ship in `data/`.
import { InputError } from "../../engine/errors.ts";
import { RELEASED_SWITCHES, type RulesName, switchesOf } from "../../engine/rules/rule_sets.ts";
import { Book } from "../../engine/search/book.ts";
import { statOrNull } from "../system/files/errors.ts";
import { readBytes, readStored } from "../system/files/stored.ts";
import { shortHash } from "../system/hashes.ts";
import { projectPath } from "../system/project.ts";

export const netPath = (rules: RulesName): string => projectPath(`data/nets/${rules}.net`);
export const bookPath = (rules: RulesName): string => projectPath(`data/${rules}.book`);
export const statisticsPath = (rules: RulesName): string => projectPath(`data/${rules}-statistics.json`);
export const openingsPath = (rules: RulesName): string => projectPath(`data/${rules}-openings.json`);

export function checkRules<T extends { rules: RulesName }>(contents: T, rules: RulesName): T {
  if (contents.rules === rules) return contents;
  throw new InputError(`it has rules ${contents.rules}, not ${rules}`);
}

/** Reads a file that is for one rule set. A shipped file may not exist for these rules, but a user's own must. */
export function readForRules<T extends { rules: RulesName }>(
  rules: RulesName,
  { own, shipped }: { own?: string; shipped: string },
  parse: (text: string) => T,
): T | undefined {
  const isShipped = statOrNull(shipped) && switchesOf(rules) === RELEASED_SWITCHES[rules];
  if (own === undefined && !isShipped) return undefined;
  return readStored(own ?? shipped, (text) => checkRules(parse(text), rules));
}

export const readBook = (rules: RulesName, own?: string): Book | undefined =>
  readForRules(rules, { own, shipped: bookPath(rules) }, Book.parse);

/** Hashes of the engine's files, byte for byte. */
export function engineFiles(rules: RulesName): { kernel: string; net: string; book: string } {
  const of = (path: string): string => statOrNull(path) ? shortHash(readBytes(path)) : "none";
  return { kernel: of(projectPath("engine/kernel/kernel.wasm")), net: of(netPath(rules)), book: of(bookPath(rules)) };
}
