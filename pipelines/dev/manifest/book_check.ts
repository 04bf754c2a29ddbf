// Checks a book without making it again.
import { positionOfKey } from "../../../engine/notation/position.ts";
import { Random } from "../../../engine/random.ts";
import type { Book } from "../../../engine/search/book.ts";
import { bestOf, type Value } from "../../../engine/search/value.ts";
import { openEngine } from "../../host/open_engine.ts";

/** Proven positions whose moves are all in the book, but whose value is not the best of them. */
export function inconsistentEntries(book: Book): { checked: number; wrong: string[] } {
  let checked = 0;
  const wrong = [...book.entries()].filter(([key, { value, exact }]) => {
    const state = positionOfKey(key, book.rules);
    const moves = state.legal.map((pit) => book.lookUpMove(state, pit));
    if (!exact || !moves.every((move) => move?.exact)) return false;
    checked++;
    return bestOf(moves as Value[]).value !== value;
  });
  return { checked, wrong: wrong.map(([key]) => key) };
}

/** Proves a seeded sample again, and returns the keys whose values differ. */
export async function disprovenEntries(book: Book, samples: number, seed: number): Promise<string[]> {
  using engine = await openEngine({ rules: book.rules, book: false });
  const sample = new Random(seed).shuffled([...book.entries()].filter(([, { exact }]) => exact)).slice(0, samples);
  const wrong = sample.filter(([key, { value }]) => engine.solve(positionOfKey(key, book.rules)).value !== value);
  return wrong.map(([key]) => key);
}
