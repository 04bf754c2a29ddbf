// The opening book: values of early positions, keyed on the twelve pits as the mover sees them.
//
// As a file it is a line of JSON, and then a line for each position: its key and the mover's future gain, with a
// tilde if that is an estimate. Lines are sorted, so that the same book is always the same file.
import { checksumOf } from "../checksum.ts";
import { InputError } from "../errors.ts";
import { fault } from "../messages/faults.ts";
import { COUNT_DIGITS, positionKey, positionOfKey } from "../notation/position.ts";
import type { GameState } from "../rules/game_state.ts";
import { fileStemOf, parseRules, type RulesName, switchesOf } from "../rules/rule_sets.ts";
import { boundsByStones, estimated, exactly, moveValue, type Value, valueWithin } from "./value.ts";

const FORMAT = "mangala-book", VERSION = 2;
const ENTRY = new RegExp(String.raw`^[${COUNT_DIGITS}]{12} (?:-?\d\d?|~-?\d\d?\.\d)$`);

/** In `data/`, in a run's folder and on a site. */
export const bookFileName = (rules: RulesName): string => `${fileStemOf(rules)}.book`;

interface Header {
  format: string;
  version: number;
  rules: string;
  /** From version 2. */
  switches?: string;
}

/** In version 1, the checksum covers only the entries. */
function bookChecksum({ version, rules, switches }: Header, lines: string[]): number {
  return checksumOf(version === 1 ? lines : [`${version} ${rules} ${switches}`, ...lines]);
}

export class Book {
  readonly #gains = new Map<string, Value>();

  constructor(readonly rules: RulesName) {}

  static parse(text: string): Book {
    const [header, ...lines] = text.trim().split(/\r?\n/);
    let found;
    try {
      found = JSON.parse(header);
    } catch { /* reported below */ }
    if (found?.format !== FORMAT) throw new InputError(fault("notBook"));
    if (found.version === undefined) throw new InputError(fault("missingField", "version"));
    if (found.version !== 1 && found.version !== VERSION) {
      throw new InputError(fault("laterVersion", `${found.version}`, VERSION));
    }
    const book = new Book(parseRules(String(found.rules)));
    lines.forEach((line, index) => {
      if (line === "") return;
      if (!ENTRY.test(line)) throw new InputError(fault("badBookEntry", index + 2, line));
      const [key, text] = line.split(" ");
      const gain = text.startsWith("~") ? estimated(Number(text.slice(1))) : valueWithin(exactly(Number(text)));
      book.#gains.set(key, gain);
    });
    // A changed value would be served as a proof.
    if (found.checksum !== bookChecksum(found, lines)) {
      throw new InputError(fault("badChecksum"));
    }
    const switches = found.version === 1 ? switchesOf(book.rules) : found.switches;
    if (switches !== switchesOf(book.rules)) {
      throw new InputError(fault("otherSwitches", book.rules, `${switches}`, switchesOf(book.rules)));
    }
    return book;
  }

  get size(): number {
    return this.#gains.size;
  }

  /** Every position's key, with the mover's future gain. */
  entries(): Iterable<[string, Value]> {
    return this.#gains.entries();
  }

  /** A finished game needs no entry. */
  lookUp(state: GameState): Value | undefined {
    if (state.gameOver) return valueWithin(boundsByStones(state));
    if (state.rules !== this.rules) {
      throw new InputError(`this book is for ${this.rules}, but the position is ${state.rules}`);
    }
    const entry = this.#gains.get(positionKey(state));
    return entry && { value: state.lead + entry.value, exact: entry.exact };
  }

  lookUpMove(state: GameState, pit: number): Value | undefined {
    const next = state.after(pit);
    const entry = this.lookUp(next);
    return entry && moveValue(state, next, entry);
  }

  provenValue(state: GameState): number | undefined {
    const entry = this.lookUp(state);
    return entry?.exact ? entry.value : undefined;
  }

  /** Adds a value. An estimate never replaces a proof. */
  set(state: GameState, { value, exact }: Value): void {
    if (exact || !this.lookUp(state)?.exact) this.#gains.set(positionKey(state), { value: value - state.lead, exact });
  }

  /** A position that both books claim to have proven, with different values. */
  disputedBy(other: Book): GameState | undefined {
    for (const [key, gain] of other.#gains) {
      const own = this.#gains.get(key);
      if (gain.exact && own?.exact && own.value !== gain.value) return positionOfKey(key, this.rules);
    }
  }

  /** Takes another book's proofs, and its estimates where this has nothing. Returns whether anything changed. */
  addAll(other: Book): boolean {
    let changed = false;
    for (const [key, gain] of other.#gains) {
      const own = this.#gains.get(key);
      const isKnown = own?.exact && own.value === gain.value;
      if (isKnown || (own && !gain.exact)) continue;
      this.#gains.set(key, gain);
      changed = true;
    }
    return changed;
  }

  #text(header: Header): string {
    const lines = [...this.#gains].map(([key, { value, exact }]) => `${key} ${exact ? value : `~${value.toFixed(1)}`}`);
    const checksum = bookChecksum(header, lines.sort());
    return `${[JSON.stringify({ ...header, checksum }), ...lines].join("\n")}\n`;
  }

  /** The same for the same entries, from any file. A run knows the book that it adds to by a hash of this. */
  get canonicalText(): string {
    return this.#text({ format: FORMAT, version: 1, rules: this.rules });
  }

  toString(): string {
    return this.#text({ format: FORMAT, version: VERSION, rules: this.rules, switches: switchesOf(this.rules) });
  }
}
