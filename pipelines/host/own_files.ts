// The user's own nets, books and repertoires, as `expert:net=FILE,book=FILE` and `--book` name them.
import type { PlayerFiles } from "../../engine/engine.ts";
import { InputError } from "../../engine/errors.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import { weightsIn } from "../../engine/kernel/net_file.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import { Book } from "../../engine/search/book.ts";
import { Repertoire } from "../../engine/search/repertoire.ts";
import { within } from "../system/files/errors.ts";
import { readBytes } from "../system/files/stored.ts";
import { checkRules, withShippedBook } from "./shipped.ts";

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
    const parse = (file: Uint8Array): Book => checkRules(Book.parse(new TextDecoder().decode(file)), rules);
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
}
