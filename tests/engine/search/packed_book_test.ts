import assert from "node:assert/strict";
import * as fc from "fast-check";
import { GameState, InputError } from "../../../engine/mod.ts";
import { fromMoverPits } from "../../../engine/rules/game_state.ts";
import { Book } from "../../../engine/search/book.ts";
import { bookIn, packedFileOf } from "../../../engine/search/packed_book.ts";
import { check, states } from "../../helpers.ts";

const proven = (state, gain) => ({ value: state.lead + gain, exact: true });

function bookOf(entries) {
  const book = new Book("mangala");
  for (const [state, gain] of entries) book.set(state, proven(state, gain));
  return book;
}

Deno.test("a packed book has the same values as its text, and no others, for any number of stones", () => {
  const unfinished = states(72, fc.constant("mangala")).filter(({ gameOver }) => !gameOver);
  const entries = fc.array(fc.tuple(unfinished, fc.integer({ min: -72, max: 72 })), { maxLength: 30 });
  check(
    fc.property(entries, (entries) => {
      const book = bookOf(entries), packed = bookIn(packedFileOf(book));
      assert.deepEqual([packed.size, `${packed}`], [book.size, `${book}`]);
      const near = entries.flatMap(([state]) => [state, ...state.legal.map((pit) => state.after(pit))]);
      for (const state of near) assert.deepEqual(packed.lookUp(state), book.lookUp(state));
    }),
    60,
  );
});

Deno.test("a packed book tells apart the positions at both ends of its order", () => {
  const boards = Array.from({ length: 36 }, (_, i) => [i % 6, 6 + Math.floor(i / 6)]).flatMap(([mine, theirs]) =>
    [[1, 1], [1, 71], [71, 1]].map(([a, b]) => Array(12).fill(0).with(mine, a).with(theirs, b))
  );
  const entries = boards.map((pits, i) => [fromMoverPits(pits), i - 54]);
  const packed = bookIn(packedFileOf(bookOf(entries)));
  for (const [state, gain] of entries) assert.equal(packed.provenValue(state), gain);
});

Deno.test("packing leaves out estimates, and what is added later never replaces a packed proof", () => {
  const start = GameState.start(), next = start.after(0), book = bookOf([[start, 0]]);
  book.set(next, { value: 3.5, exact: false });
  const packed = bookIn(packedFileOf(book));
  assert.deepEqual([packed.size, packed.lookUp(next)], [1, undefined]);
  assert.throws(() => packed.checkOwn(bookOf([[start, 2]])), new RegExp(`${start} contradicts`));
  assert.deepEqual([packed.addAll(bookOf([[start, 2]])), packed.addAll(book)], [false, true]);
  assert.equal(`${packed}`, `${book}`);
});

Deno.test("a packed book is refused if any byte is changed, or if it is cut short anywhere", () => {
  const file = packedFileOf(bookOf([[GameState.start("mangala", 1), 4], [GameState.start("mangala", 2), -2]]));
  for (const [at, byte] of file.entries()) {
    assert.throws(() => bookIn(file.with(at, byte ^ 1)), InputError, `byte ${at}`);
    assert.throws(() => bookIn(file.subarray(0, at)), InputError, `${at} bytes`);
  }
  const later = new TextEncoder().encode(`{"format":"mangala-packed-book","version":2}\n`);
  assert.throws(() => bookIn(later), /version 2, and this program reads up to 1/);
});
