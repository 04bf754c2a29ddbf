import assert from "node:assert/strict";
import { loadEngine, parsePosition } from "../../engine/mod.ts";
import { Book } from "../../engine/search/book.ts";
import { openEngine } from "../../pipelines/mod.ts";
import { readCases, ROOT } from "../helpers.ts";

const SMALL = { table: 12, hash: 4 };

Deno.test("loadEngine proves the known cases, and plays and searches just as openEngine does", async () => {
  const engine = await loadEngine(SMALL);
  for (const { position, moves } of readCases("positions.jsonl").filter(({ stones }) => stones <= 22)) {
    assert.deepEqual(engine.solve(position, { moves: true }).moves, moves);
  }
  for (const rules of ["mangala", "kalah", "mangala:even-capture=off"]) {
    const engines = [await loadEngine({ ...SMALL, rules }), await openEngine({ ...SMALL, rules })];
    const [loaded, opened] = engines.map((engine) => [
      engine.analyze("4", { player: "expert:nodes=2000" }).pv,
      engine.solve("2,2,2,2,2,2/0/2,2,2,2,2,2/0/1").nodes,
    ]);
    assert.deepEqual(loaded, opened, rules);
  }
});

Deno.test("loadEngine takes a user's net and book, and refuses those that are wrong", async () => {
  const bytesOf = (state, value) => {
    const book = new Book(state.rules);
    book.set(state, { value, exact: true });
    return new TextEncoder().encode(`${book}`);
  };
  const kalah = parsePosition("start", "kalah");
  const engine = await loadEngine({ ...SMALL, rules: "kalah", book: bytesOf(kalah, 8) });
  assert.equal(engine.solve("start", { nodes: 100 }).value, 8);
  await assert.rejects(loadEngine({ ...SMALL, book: bytesOf(parsePosition("start"), 2) }), /the book: .*contradicts/);
  await assert.rejects(loadEngine({ ...SMALL, book: bytesOf(kalah, 8) }), /the book: it has rules kalah/);
  assert.equal((await loadEngine({ ...SMALL, book: false })).solve("start", { nodes: 100 }).exact, false);

  const net = Deno.readFileSync(`${ROOT}tests/cases/version-1.net`);
  assert.notEqual((await loadEngine({ ...SMALL, net })).estimate("4"), (await loadEngine(SMALL)).estimate("4"));
  await assert.rejects(loadEngine({ ...SMALL, rules: "kalah", net }), /the net: /);
});
