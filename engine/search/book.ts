// The opening book: values of early positions, keyed on the twelve pits as the mover sees them.
//
// As a file it is a line of JSON, and then a line for each position: its key and the mover's future gain, with a
// tilde if that is an estimate. Lines are sorted, so that the same book is always the same file. A large book is
// better packed: see `packed_book.ts`.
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

export interface BookHeader {
  format: string;
  version: number;
  rules: string;
  /** From version 2. */
  switches?: string;
  checksum?: number;
}

/** Gains that need not be in a `Map`. */
export interface ProvenGains extends Iterable<[key: string, gain: number]> {
  readonly size: number;
  get(key: string): number | undefined;
}

/** Undefined if the line is no header of this format. */
export function bookHeaderIn(line: string, format: string, latest: number): BookHeader | undefined {
  let found;
  try {
    found = JSON.parse(line);
  } catch { /* no header */ }
  if (found?.format !== format) return undefined;
  const { version } = found;
  if (version === undefined) throw new InputError(fault("missingField", "version"));
  if (Number.isInteger(version) && version >= 1 && version <= latest) return found;
  throw new InputError(fault("laterVersion", `${version}`, latest));
}

/** A changed value would be served as a proof, and so would one for rules whose name has changed its meaning. */
export function checkIntact(header: BookHeader, checksum: number, rules: RulesName): void {
  if (header.checksum !== checksum) throw new InputError(fault("badChecksum"));
  const { switches = switchesOf(rules) } = header;
  if (switches !== switchesOf(rules)) throw new InputError(fault("otherSwitches", rules, switches, switchesOf(rules)));
}

/** In version 1, the checksum covers only the entries. */
function bookChecksum({ version, rules, switches }: BookHeader, lines: string[]): number {
  return checksumOf(version === 1 ? lines : [`${version} ${rules} ${switches}`, ...lines]);
}

export class Book {
  readonly #gains = new Map<string, Value>();

  /** What is added later lies over the `packed` gains, which never change. */
  constructor(readonly rules: RulesName, private readonly packed: ProvenGains = new Map()) {}

  static parse(text: string): Book {
    const [first, ...lines] = text.trim().split(/\r?\n/);
    const header = bookHeaderIn(first, FORMAT, VERSION);
    if (!header) throw new InputError(fault("notBook"));
    const book = new Book(parseRules(String(header.rules)));
    lines.forEach((line, index) => {
      if (line === "") return;
      if (!ENTRY.test(line)) throw new InputError(fault("badBookEntry", index + 2, line));
      const [key, text] = line.split(" ");
      const gain = text.startsWith("~") ? estimated(Number(text.slice(1))) : valueWithin(exactly(Number(text)));
      book.#gains.set(key, gain);
    });
    checkIntact(header, bookChecksum(header, lines), book.rules);
    return book;
  }

  get size(): number {
    return this.packed.size + this.#gains.size;
  }

  /** Every position's key, with the mover's future gain. */
  *entries(): Generator<[string, Value]> {
    for (const [key, gain] of this.packed) yield [key, valueWithin(exactly(gain))];
    yield* this.#gains;
  }

  #get(key: string): Value | undefined {
    const gain = this.packed.get(key);
    return gain === undefined ? this.#gains.get(key) : valueWithin(exactly(gain));
  }

  /** An estimate never replaces a proof. Returns whether anything changed. */
  #put(key: string, gain: Value): boolean {
    const own = this.#get(key);
    if (own?.exact && (!gain.exact || own.value === gain.value || !this.#gains.has(key))) return false;
    this.#gains.set(key, gain);
    return true;
  }

  /** A finished game needs no entry. */
  lookUp(state: GameState): Value | undefined {
    if (state.gameOver) return valueWithin(boundsByStones(state));
    if (state.rules !== this.rules) {
      throw new InputError(`this book is for ${this.rules}, but the position is ${state.rules}`);
    }
    const entry = this.#get(positionKey(state));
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

  set(state: GameState, { value, exact }: Value): void {
    this.#put(positionKey(state), { value: value - state.lead, exact });
  }

  /** Refuses a user's book that claims another proven value than this shipped one for any position. */
  checkOwn(own: Book): void {
    for (const [key, gain] of own.entries()) {
      const shipped = this.#get(key);
      if (!gain.exact || !shipped?.exact || shipped.value === gain.value) continue;
      throw new InputError(`its value of ${positionOfKey(key, this.rules)} contradicts the shipped book's proof`);
    }
  }

  /** Checks a user's book, and adds it to this one. */
  withOwn(own: Book): this {
    this.checkOwn(own);
    this.addAll(own);
    return this;
  }

  /** Takes another book's proofs, and its estimates where this has nothing. Returns whether anything changed. */
  addAll(other: Book): boolean {
    let changed = false;
    for (const [key, gain] of other.entries()) {
      if ((gain.exact || !this.#get(key)) && this.#put(key, gain)) changed = true;
    }
    return changed;
  }

  #text(header: BookHeader): string {
    const lines = [...this.entries()].map(([key, { value, exact }]) =>
      `${key} ${exact ? value : `~${value.toFixed(1)}`}`
    );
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
