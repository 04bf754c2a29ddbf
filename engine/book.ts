// The opening book: values of early positions, keyed on the twelve pits as the mover sees them.
//
// As a file it is a line of JSON, and then a line for each position: its pits, the mover's future gain,
// and "proven" or "estimate". Lines are sorted, so that the same book is always the same file.
import { InputError, quote } from "./errors.ts";
import { type GameState, moverPits } from "./rules/game_state.ts";
import { parseRules, type RulesName } from "./rules/rule_sets.ts";

const FORMAT = "mangala-book", VERSION = 1;
const ENTRY = /^(\d+(?:,\d+){11}) (-?\d+(?:\.\d+)?) (proven|estimate)$/;

export interface BookValue {
  /** The final margin in stones for the player to move. */
  value: number;
  exact: boolean;
}

/** Names a position as its mover sees it, without the treasuries. */
export const positionKey = (state: GameState): string => moverPits(state).join();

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
    if (found.version !== VERSION) throw new InputError(`its version is ${found.version}, not ${VERSION}`);
    if (found.positions !== lines.length) {
      throw new InputError(`it should have ${found.positions} positions, but has ${lines.length}`);
    }
    const book = new Book(parseRules(String(found.rules)));
    lines.forEach((line, index) => {
      const entry = ENTRY.exec(line);
      if (!entry) throw new InputError(`line ${index + 2} is not a book entry: ${quote(line)}`);
      book.#gains.set(entry[1], { value: Number(entry[2]), exact: entry[3] === "proven" });
    });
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
    const header = JSON.stringify({ format: FORMAT, version: VERSION, rules: this.rules, positions: this.size });
    const lines = [...this.#gains].map(([key, { value, exact }]) =>
      exact ? `${key} ${value} proven` : `${key} ${value.toFixed(1)} estimate`
    );
    return `${[header, ...lines.sort()].join("\n")}\n`;
  }
}
