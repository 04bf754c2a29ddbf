// Nets, books and repertoires: those that ship in `data/`, and the user's own.
import type { PlayerFiles } from "../../engine/engine.ts";
import { InputError } from "../../engine/errors.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { weightsIn } from "../../engine/kernel/net_file.ts";
import { nearestNamedRules } from "../../engine/rules/nearest_rules.ts";
import { fileStemOf, type RulesName } from "../../engine/rules/rule_sets.ts";
import { Book, bookFileName } from "../../engine/search/book.ts";
import { bookIn } from "../../engine/search/packed_book.ts";
import type { Player } from "../../engine/search/players.ts";
import type { ProofNets } from "../../engine/search/prover.ts";
import { Repertoire } from "../../engine/search/repertoire.ts";
import { statOrNull, within } from "../system/errors.ts";
import { readBytes, readStored } from "../system/files/stored.ts";
import { shortHash } from "../system/hashes.ts";
import { projectPath } from "../system/project.ts";
import { noteOnce } from "../system/terminal/output.ts";

export const netPath = (rules: RulesName): string => projectPath(`data/nets/${nearestNamedRules(rules)}.net`);

/** The sizes of game that may have a net for proofs, in stones a pit, with the stones in play that each one serves. */
const PROOF_NETS = [{ size: 4, fewest: 0, most: 48 }, { size: 6, fewest: 61, most: 72 }];

/** The nets that ship for these rules' proofs, besides the usual net. */
function proofNetsOf(rules: RulesName): { path: string; fewest: number; most: number }[] {
  const nets = PROOF_NETS.map((net) => ({
    ...net,
    path: projectPath(`data/nets/${fileStemOf(rules)}-${net.size}.net`),
  }));
  return nets.filter(({ path }) => statOrNull(path));
}

/** Reads each when it is first needed. */
export function shippedProofNets(kernel: Kernel): ProofNets {
  const nets = proofNetsOf(kernel.shared.plan.rules), files = new OwnFiles();
  return (stones) => {
    const net = nets.find(({ fewest, most }) => fewest <= stones && stones <= most);
    return net && files.weights(net.path, kernel);
  };
}

export const bookPath = (rules: RulesName): string => projectPath(`data/${fileStemOf(rules)}-packed.book`);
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

export function checkRules<T extends { rules: string }>(contents: T, rules: RulesName): T {
  if (contents.rules === rules) return contents;
  throw new InputError(`it has rules ${contents.rules}, not ${rules}`);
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
  if (own === undefined && !statOrNull(path)) return undefined;
  const book = bookAt(path);
  return within(path, () => checkRules(book, rules));
}

/** Refuses a user's book that contradicts the one that ships for its rules, and returns that one. */
export function checkAgainstShipped(own: Book): Book {
  const shipped = readBookFile(own.rules) ?? new Book(own.rules);
  const disputed = shipped.disputedBy(own);
  if (disputed) throw new InputError(`its value of ${disputed} contradicts the shipped book's proof`);
  return shipped;
}

/** A user's book, together with any that ships for its rules. */
function withShippedBook(own: Book): Book {
  const book = checkAgainstShipped(own);
  book.addAll(own);
  return book;
}

/** The shipped book, with the user's `own` added. With false, there is no book at all. */
export function readBook(rules: RulesName, own?: string | false): Book | undefined {
  if (own === false) return undefined;
  const book = readBookFile(rules, own);
  return own === undefined ? book : within(own, () => withShippedBook(book!));
}

/** Hashes of the kernel, and of the nets and book that ship for these rules. */
export function engineFiles(rules: RulesName): { kernel: string; net: string; book: string } {
  const of = (path: string): string => statOrNull(path) ? shortHash(readBytes(path)) : "none";
  const net = shortHash([netPath(rules), ...proofNetsOf(rules).map(({ path }) => path)].map(of).join());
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
