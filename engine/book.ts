// The opening book: values of early positions, keyed on the twelve pits as the mover sees them.
//
// As a file it is a line of JSON, and then a line for each position: its key and the mover's future gain, with a
// tilde if that is an estimate. Lines are sorted, so that the same book is always the same file.
import { InputError, quote } from "./errors.ts";
import { GameState, moverPits } from "./rules/game_state.ts";
import { parseRules, type RulesName } from "./rules/rule_sets.ts";

const FORMAT = "mangala-book", VERSION = 1;
const ENTRY = /^[0-9a-zA-M]{12} (?:-?\d\d?|~-?\d\d?\.\d)$/;
const COUNT_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLM";

export interface BookValue {
  /** The final margin in stones for the player to move. */
  value: number;
  exact: boolean;
}

/** Names a position as its mover sees it, without the treasuries: one character for each pit's count. */
export function positionKey(state: GameState): string {
  return moverPits(state).reduce((key, count) => key + COUNT_DIGITS[count], "");
}

/** The position that a key names, with P1 to move and empty treasuries. */
export function positionOfKey(key: string, rules: RulesName): GameState {
  const pits = [...key].map((digit) => COUNT_DIGITS.indexOf(digit));
  return GameState.from([...pits.slice(0, 6), 0, ...pits.slice(6), 0], 1, rules);
}

/** FNV-1a. */
function checksumOf(lines: string[]): number {
  let sum = 0x811c9dc5;
  for (const line of lines) for (let i = 0; i < line.length; i++) sum = Math.imul(sum ^ line.charCodeAt(i), 0x01000193);
  return sum >>> 0;
}

export class Book {
  readonly #gains = new Map<string, BookValue>();

  constructor(readonly rules: RulesName) {}

  static parse(text: string): Book {
    const [header, ...lines] = text.trim().split(/\r?\n/);
    let found;
    try {
      found = JSON.parse(header);
    } catch { /* reported below */ }
    if (found?.format !== FORMAT) throw new InputError("it is not an opening book");
    if (found.version !== VERSION) throw new InputError(`it has version ${found.version}, not ${VERSION}`);
    const book = new Book(parseRules(String(found.rules)));
    lines.forEach((line, index) => {
      if (!ENTRY.test(line)) throw new InputError(`line ${index + 2} is not a book entry: ${quote(line)}`);
      const exact = line[13] !== "~";
      book.#gains.set(line.slice(0, 12), { value: Number(line.slice(exact ? 13 : 14)), exact });
    });
    // A changed value would be served as a proof.
    if (found.checksum !== checksumOf(lines)) {
      throw new InputError("it is damaged or was edited: its checksum is wrong");
    }
    return book;
  }

  get size(): number {
    return this.#gains.size;
  }

  /** Every position's key, with the mover's future gain. */
  entries(): Iterable<[string, BookValue]> {
    return this.#gains.entries();
  }

  lookUp(state: GameState): BookValue | undefined {
    if (state.rules !== this.rules) {
      throw new InputError(`this book is for ${this.rules}, but the position is ${state.rules}`);
    }
    const entry = this.#gains.get(positionKey(state));
    return entry && { value: state.lead + entry.value, exact: entry.exact };
  }

  provenValue(state: GameState): number | undefined {
    const entry = this.lookUp(state);
    return entry?.exact ? entry.value : undefined;
  }

  /** Adds a value. An estimate never replaces a proof. */
  set(state: GameState, { value, exact }: BookValue): void {
    if (exact || !this.lookUp(state)?.exact) this.#gains.set(positionKey(state), { value: value - state.lead, exact });
  }

  toString(): string {
    const lines = [...this.#gains].map(([key, { value, exact }]) => `${key} ${exact ? value : `~${value.toFixed(1)}`}`);
    const header = { format: FORMAT, version: VERSION, rules: this.rules, checksum: checksumOf(lines.sort()) };
    return `${[JSON.stringify(header), ...lines].join("\n")}\n`;
  }
}
