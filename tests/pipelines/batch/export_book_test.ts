import assert from "node:assert/strict";
import { parsePosition, randomPositions } from "../../../engine/mod.ts";
import { positionKey } from "../../../engine/notation/position.ts";
import { bookAt } from "../../../pipelines/host/engine_files.ts";
import { analyzePositions, bookRows, exportBook, solveBook } from "../../../pipelines/mod.ts";
import { csvRecords, jsonLines, mangala, minimax, moveValue, ROOT, tempFolder } from "../../helpers.ts";

const SMALL = { table: 8, threads: 1 };

Deno.test("the shipped book is exported from the start outwards, with real positions and all their best pits", async () => {
  const rows = [...bookRows({ depth: 2 })];
  const moves = { 0: -8, 1: -8, 2: -8, 3: -2, 4: 0, 5: -2 };
  assert.deepEqual(rows[0], { position: `${parsePosition("start")}`, value: 0, exact: true, best: [4], moves });
  assert.deepEqual([rows.length, rows.find(({ position }) => position === `${parsePosition("4")}`).value], [
    1 + 6 + 36,
    0,
  ]);
  assert.deepEqual((await mangala("book export --depth 2")).json, rows);
});

Deno.test("a user's book is exported whole, with true values, and with no best pits where it lacks a move", async () => {
  using folder = tempFolder();
  const settings = { ...SMALL, rules: "kalah", stones: 1 };
  const { out: first } = await solveBook({ ...settings, depth: 3, out: folder.path("first") });
  const [position] = randomPositions(9, { rules: "kalah" });
  const { out: book } = await solveBook({ ...settings, position, depth: 1, from: first, out: folder.path("both") });
  const rows = [...bookRows({ book, stones: 1 })];
  const keys = new Set(rows.map(({ position }) => positionKey(parsePosition(position, "kalah"))));
  assert.equal(keys.size, bookAt(book).size);
  for (const { position, value, best, moves, rules } of rows) {
    const state = parsePosition(position, rules);
    assert.equal(value, minimax(state));
    if (!best) continue;
    assert.deepEqual(moves, Object.fromEntries(state.legal.map((pit) => [pit, moveValue(state, pit)])));
    assert.deepEqual(best, state.legal.filter((pit) => moves[pit] === value));
  }
  assert(rows.some(({ best }) => best?.length > 1) && rows.some(({ best, moves }) => best === null && moves === null));
  assert.throws(() => bookRows({ book, depth: 2 }), /this book lacks/);
  assert.throws(() => bookRows({ rules: "kalah" }), /no book is shipped for kalah/);

  // Both formats hold the same, and our own readers take them.
  for (const name of ["book.csv", "book.jsonl", "book.csv"]) {
    exportBook(folder.path(name), { book, stones: 1 });
    const { analyses, badLines } = await analyzePositions([], { ...SMALL, file: folder.path(name), player: "greedy" });
    assert.deepEqual([analyses.length, badLines], [rows.length, 0]);
  }
  assert.deepEqual(jsonLines(folder.read("book.jsonl")), rows);
  assert.deepEqual(
    csvRecords(folder.read("book.csv")).map(({ best }) => best),
    rows.map(({ best }) => best?.join(" ") ?? ""),
  );
  assert.throws(() => exportBook(book, { book }), /also an input/);
});

Deno.test("an estimate is never exported as a proof", () => {
  const rows = [...bookRows({ book: `${ROOT}tests/release/b555162/files/estimated-book/mangala.book` })];
  assert(
    rows.some(({ exact }) => !exact) &&
      rows.every(({ exact, moves }) => exact || moves === null || Object.values(moves).every(Number.isInteger)),
  );
});
