import { Engine } from "../../engine/engine.ts";
import type { Kernel } from "../../engine/kernel/kernel.ts";
import type { RulesName } from "../../engine/rules/rule_sets.ts";
import type { Book } from "../../engine/search/book.ts";
import type { TimeControl } from "../../engine/search/clock.ts";
import { OwnFiles } from "../host/own_files.ts";
import { readBook } from "../host/shipped.ts";
import { type Entrant, isGuest } from "../players/entrants.ts";
import { Guests } from "../players/guests.ts";
import { Seat } from "../players/seat.ts";
import type { Supplies } from "../players/supplies.ts";

/** A thread may serve one run after another. */
const shippedBooks = new Map<RulesName, Book | undefined>();

/** One thread's engine and guests, as one run's jobs see them. Whatever they take starts with an empty hash. */
export class JobContext implements AsyncDisposable {
  readonly rules: RulesName;
  readonly #guests: Guests;
  readonly #files: OwnFiles;
  #engines: Engine[] = [];
  #widerBook?: Book;

  /** `hasEnded` turns true when the run wants no more results. */
  constructor(
    private readonly kernel: Kernel,
    private readonly supplies: Supplies,
    private readonly hasEnded: () => boolean,
  ) {
    const { rules, table } = kernel.shared.plan;
    kernel.tableStones = table;
    this.rules = rules;
    this.#guests = new Guests(rules, supplies);
    this.#files = OwnFiles.holding(supplies.files);
  }

  /** The shipped book, with the run's own added. */
  get #book(): Book | undefined {
    const { book } = this.supplies;
    if (book !== undefined) return this.#widerBook ??= this.#files.withShippedBook(book, this.rules);
    return shippedBooks.getOrInsertComputed(this.rules, (rules) => readBook(rules));
  }

  /**
   * Engines that share the thread's hash out, so that neither side of a game learns from the other's proofs. `net` is
   * the path of one of the run's files.
   */
  freshEngines(count: number, usesBook: boolean, net?: string): Engine[] {
    const { kernel } = this;
    kernel.useNet(net === undefined ? undefined : this.#files.weights(net, kernel));
    if (this.#engines.length !== count) {
      const { address, bytes: whole } = kernel.regions.proofHash;
      const bytes = Math.floor(whole / count / 64) * 64;
      const hashes = Array.from({ length: count }, (_, i) => ({ address: address + i * bytes, bytes }));
      this.#engines = hashes.map((hash) => new Engine({ kernel, hash, files: this.#files, keepsProofs: true }));
    }
    for (const engine of this.#engines) {
      engine.forget();
      engine.useBook(usesBook ? this.#book : undefined);
    }
    return this.#engines;
  }

  /** Seats for a new game. A guest keeps its process from game to game, and has one for each of its `copies`. */
  freshSeats(entrants: Entrant[], { clock, copies }: { clock?: TimeControl; copies?: number[] } = {}): Seat[] {
    const own = entrants.flatMap((entrant) => isGuest(entrant) ? [] : [entrant]);
    const engines = this.freshEngines(entrants.length, own.some(({ book, bookFile }) => book && !bookFile));
    // Reading a file must not come out of a move's time.
    for (const { bookFile, repertoireFile } of own) {
      if (bookFile) this.#files.book(bookFile, this.rules);
      if (repertoireFile) this.#files.repertoire(repertoireFile, this.rules);
    }
    return entrants.map((entrant, index) => {
      const guest = this.#guests.playing(entrant, copies?.[index] ?? index);
      return new Seat(entrant, { engine: engines[index], guest, clock, stop: this.hasEnded });
    });
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#guests[Symbol.asyncDispose]();
  }
}
