// No search would give the values of these books, so they show wherever one is used.
import { GameState, parsePosition } from "../../../engine/mod.ts";
import { Book } from "../../../engine/search/book.ts";

function bookWinningAt(state) {
  const book = new Book(state.rules), next = state.after(state.legal[0]);
  book.set(state, { value: 30, exact: true });
  book.set(next, { value: next.player === state.player ? 30 : -30, exact: true });
  return `${book}`;
}

/** Far past the shipped book. */
export const LATE = parsePosition("0 7 1 8 2 9 3 10 4 11");

export const markedBook = (rules) => bookWinningAt(GameState.start(rules));
export const lateBook = () => bookWinningAt(LATE);
