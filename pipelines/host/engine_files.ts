// Nets, books and repertoires: those that ship in `data/`, and the user's own.
import type { PlayerFiles } from "../../engine/engine.ts";
import { InputError } from "../../engine/errors.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { weightsIn } from "../../engine/kernel/net_file.ts";
import { nearestNamedRules } from "../../engine/rules/nearest_rules.ts";
import { checkRules, fileStemOf, type RulesName } from "../../engine/rules/rule_sets.ts";
import { Book, bookFileName } from "../../engine/search/book.ts";
import { bookIn } from "../../engine/search/packed_book.ts";
import type { Player } from "../../engine/search/players.ts";
import type { ProofNets } from "../../engine/search/prover.ts";
import { Repertoire } from "../../engine/search/repertoire.ts";
import { proofNetFiles, shippedBookFile, shippedNetFile } from "../../engine/shipped_files.ts";
import { statOrNull, within } from "../system/errors.ts";
import { readBytes, readStored } from "../system/files/stored.ts";
import { shortHash } from "../system/hashes.ts";
import { projectPath } from "../system/project.ts";
import { noteOnce } from "../system/terminal/output.ts";

export const netPath = (rules: RulesName): string => projectPath(shippedNetFile(rules));

/** Reads each when it is first needed. */
export function shippedProofNets(kernel: Kernel): ProofNets {
  const nets = proofNetFiles(kernel.shared.plan.rules), files = new OwnFiles();
  return (stones) => {
    const net = nets.find(({ serves }) => serves(stones));
    return net && files.weights(projectPath(net.path), kernel);
  };
}

function bookPath(rules: RulesName): string | undefined {
  const file = shippedBookFile(rules);
  return file && projectPath(file);
}

/** The shipped book's first sowings and best lines, as text. It is what the viewer fetches. */
export const smallBookPath = (rules: RulesName): string => projectPath(`data/${bookFileName(rules)}`);
export const statisticsPath = (rules: RulesName): string => projectPath(`data/${fileStemOf(rules)}-statistics.json`);
export const openingsPath = (rules: RulesName): string => projectPath(`data/${fileStemOf(rules)}-openings.json`);
export const sharpOpeningsPath = (rules: RulesName): string => projectPath(`data/${fileStemOf(rules)}-sharp.json`);

/** Says, once, that these rules borrow a net, if they do. */
export function noteBorrowedNet(rules: RulesName): void {
  const lender = nearestNamedRules(rules);
  if (lender === rules) return;
  noteOnce(
    `No net is shipped for ${rules}, so it uses ${lender}'s. Its proofs are exact, but a net of its own can make ` +
      "them many times faster. Make one in a minute or two, and give it as --net own.net or a player's net=own.net:",
  );
  noteOnce(`  mangala train --rules ${rules} --positions 10000000 --tests 10 --out own.net`);
}

/** A file's own start holds, unless another was asked for. */
export function checkStones(stones: number, asked = stones): void {
  if (stones !== asked) {
    throw new InputError(`it is for a start of ${stones} a pit, not ${asked}: use --stones ${stones}`);
  }
}

/** Reads a file that is for one rule set. A shipped file may not exist for these rules, but a user's own must. */
export function readForRules<T extends { rules: string }>(
  rules: RulesName,
  { own, shipped }: { own?: string; shipped: string },
  parse: (text: string) => T,
): T | undefined {
  if (own === undefined && !statOrNull(shipped)) return undefined;
  return readStored(own ?? shipped, (text) => checkRules(parse(text), rules));
}

export function bookAt(path: string): Book {
  const file = readBytes(path);
  return within(path, () => bookIn(file));
}

/** The user's `own` book alone, or else the shipped one. */
export function readBookFile(rules: RulesName, own?: string): Book | undefined {
  const path = own ?? bookPath(rules);
  if (path === undefined) return undefined;
  const book = bookAt(path);
  return within(path, () => checkRules(book, rules));
}

/** The book that ships for these rules, or else an empty one. */
export const shippedBook = (rules: RulesName): Book => readBookFile(rules) ?? new Book(rules);

const withShippedBook = (own: Book): Book => shippedBook(own.rules).withOwn(own);

/** The shipped book, with the user's `own` added. With false, there is no book at all. */
export function readBook(rules: RulesName, own?: string | false): Book | undefined {
  if (own === false) return undefined;
  const book = readBookFile(rules, own);
  return own === undefined ? book : within(own, () => withShippedBook(book!));
}

/** Hashes of the kernel, and of the nets and book that ship for these rules. */
export function engineFiles(rules: RulesName): { kernel: string; net: string; book: string } {
  const of = (path?: string): string => path ? shortHash(readBytes(path)) : "none";
  const net = shortHash([netPath(rules), ...proofNetFiles(rules).map(({ path }) => projectPath(path))].map(of).join());
  return { kernel: of(projectPath("engine/kernel/kernel.wasm")), net, book: of(bookPath(rules)) };
}

/** Each file is read and checked once. */
export class OwnFiles implements PlayerFiles {
  readonly #weights = new Map<string, Uint8Array>();
  readonly #books = new Map<string, Book>();
  readonly #repertoires = new Map<string, Repertoire>();

  constructor(private readonly read: (path: string) => Uint8Array = readBytes) {}

  /** Only these files, as they were when a run began. */
  static holding(contents: ReadonlyMap<string, Uint8Array>): OwnFiles {
    return new OwnFiles((path) => {
      if (contents.has(path)) return contents.get(path)!;
      throw new InputError(`${path} is not one of the run's files`);
    });
  }

  #parse<T>(path: string, parse: (file: Uint8Array) => T): T {
    const file = this.read(path);
    return within(path, () => parse(file));
  }

  weights(path: string, kernel: Kernel): Uint8Array {
    return this.#weights.getOrInsertComputed(path, () => this.#parse(path, (file) => weightsIn(kernel, file)));
  }

  book(path: string, rules: RulesName): Book {
    const parse = (file: Uint8Array): Book => checkRules(bookIn(file), rules);
    return this.#books.getOrInsertComputed(path, () => this.#parse(path, parse));
  }

  withShippedBook(path: string, rules: RulesName): Book {
    const own = this.book(path, rules);
    return within(path, () => withShippedBook(own));
  }

  repertoire(path: string, rules: RulesName): Repertoire {
    const parse = (file: Uint8Array): Repertoire => Repertoire.parse(new TextDecoder().decode(file), rules);
    return this.#repertoires.getOrInsertComputed(path, () => this.#parse(path, parse));
  }

  /** Reads a player's own book and repertoire now, and not when they are first needed. */
  readFor({ bookFile, repertoireFile }: Player, rules: RulesName): void {
    if (bookFile) this.book(bookFile, rules);
    if (repertoireFile) this.repertoire(repertoireFile, rules);
  }
}
