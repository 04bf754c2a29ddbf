import assert from "node:assert/strict";
import { withoutUncounted } from "../../../analysis/openings/explorer.ts";
import { GameState, parseGames, parsePosition } from "../../../engine/mod.ts";
import { positionOfKey } from "../../../engine/notation/position.ts";
import { Book } from "../../../engine/search/book.ts";
import { openingText } from "../../../pipelines/cli/text/openings.ts";
import { gatherStatistics, openEngine, readOpenings, solveBook } from "../../../pipelines/mod.ts";
import { assertRefused, mangalaJson, minimax, tempFolder } from "../../helpers.ts";
import { markedBook } from "../players/marked_books.ts";

const KALAH = { rules: "kalah", hash: 1, threads: 1 };
const ENDING = "1,2,0,1,2,0/20/0,1,2,0,1,1/17/1";

function shown(openings, line) {
  const view = openings.explore(line);
  return openingText(parsePosition(view.position, openings.start.rules), view, openings);
}

Deno.test("a small book is proven, and a proof and `perfect` then use it at once", async () => {
  using folder = tempFolder();
  const game = { rules: "kalah", stones: 2 }, small = { ...KALAH, ...game, table: 4 };
  const { positions, proven, out: book } = await solveBook({ ...small, depth: 1, out: folder.root });
  assert.deepEqual([positions, proven], [7, 7]);
  using without = await openEngine(small), engine = await openEngine({ ...small, book });
  const { moves } = (await readOpenings(undefined, { ...game, book })).explore();
  assert.deepEqual([engine, without].map((one) => one.solve("start", { nodes: 10 }).exact), [true, false]);
  const [known, afresh] = [engine, without].map((one) => one.analyze("start", { player: "perfect" }));

  assert.deepEqual([known.best, known.value, known.exact], [4, 6, true]);
  assert(known.nodes < afresh.nodes);
  const values = Object.values(without.solve("start", { moves: true }).moves);
  assert.deepEqual(moves.map(({ value, exact }) => exact && value), values);
  await assert.rejects(openEngine({ book, table: 0 }), /it has rules kalah, not mangala/);
});

Deno.test("where its nodes run out, a book marks an estimate, which never passes for a proof", async () => {
  using folder = tempFolder();
  const { rules } = KALAH, hurried = { ...KALAH, depth: 1, lines: 3, nodes: 2000, table: 10 };
  const { proven, out: book } = await solveBook({ ...hurried, out: folder.path("book") });
  assert.equal(proven, 0);
  using engine = await openEngine({ ...KALAH, book, table: 10 });
  assert.equal(engine.solve("start", { time: 10 }).exact, false);

  const stats = folder.path("stats.json"), games = parseGames("2 5 *\n2 4 *", { rules, pitNumbers: "index" });
  const gathered = await gatherStatistics(games, { rules, book, out: stats });
  assert.match(shown(gathered), /Value ~.*an estimate/);
  assert.deepEqual([gathered.games, gathered.explore().moves[2].games], [2, 2]);
  assert.deepEqual((await readOpenings(undefined, { rules, book, stats })).explore("2"), gathered.explore("2"));
});

Deno.test("a book grows from the user's roots, with its depth counted from them", async () => {
  using folder = tempFolder();
  const roots = [ENDING, "0,0,3,1,0,1/20/2,0,0,2,0,1/18/2"].map((text) => parsePosition(text, "kalah"));
  async function solve(name, options) {
    const { out } = await solveBook({ ...KALAH, table: 4, out: folder.path(name), ...options });
    return Book.parse(Deno.readTextFileSync(out));
  }
  const within = (states, depth) =>
    depth < 0
      ? []
      : [...states, ...within(states.flatMap((state) => state.legal.map((pit) => state.after(pit))), depth - 1)];
  const book = await solve("roots", { openings: folder.write("roots.txt", roots.join("\n")), depth: 2 });
  const expected = new Book("kalah");
  for (const state of within(roots, 2).filter(({ gameOver }) => !gameOver)) {
    expected.set(state, { value: minimax(state), exact: true });
  }
  assert.equal(`${book}`, `${expected}`);

  assert.equal((await solve("one", { position: ENDING, depth: 0 })).size, 1);
  const lines = await solve("lines", { position: ENDING, depth: 1, lines: 4, slack: 0 });
  const all = await solve("all", { position: ENDING, depth: 4 });
  assert(lines.size > 1 + roots[0].legal.length && lines.size < all.size);
  for (const [key, { value }] of lines.entries()) assert.equal(value, minimax(positionOfKey(key, "kalah")));
});

Deno.test("with `oneIn`, a book follows likely play, and grows to the same file on any threads", async () => {
  using folder = tempFolder();
  const game = { rules: "kalah", stones: 2 }, start = GameState.start("kalah", 2);
  async function solve(name, options) {
    const { out } = await solveBook({ ...KALAH, ...game, table: 14, depth: 0, out: folder.path(name), ...options });
    return Book.parse(Deno.readTextFileSync(out));
  }
  const small = await solve("grown", { oneIn: 30 }), large = await solve("grown", { oneIn: 100 });
  assert(7 < small.size && small.size < large.size);
  assert.equal(`${await solve("whole", { oneIn: 100, threads: 3 })}`, `${large}`);
  // Most players take the extra turn, and few sow the first pit.
  assert.deepEqual([[4, 5], [0, 7, 1]].map((line) => small.lookUp(start.after(...line))?.exact), [true, undefined]);
  using engine = await openEngine({ ...KALAH, ...game, table: 14 });
  for (const [key, { value }] of large.entries()) assert.equal(value, engine.solve(positionOfKey(key, "kalah")).value);
});

Deno.test("`book pack` writes a book that commands take, and replaces no other file", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  folder.write("own.book", markedBook("kalah"));
  const [packed] = await mangalaJson("book pack own.book --out packed.book", options);
  assert.deepEqual(packed, { positions: Book.parse(folder.read("own.book")).size, leftOut: 0, out: "packed.book" });
  const shownFrom = async (name) =>
    (await readOpenings(undefined, { rules: "kalah", book: folder.path(name) })).explore();
  assert.deepEqual(await shownFrom("packed.book"), await shownFrom("own.book"));
  await assert.rejects(openEngine({ book: folder.path("packed.book"), table: 0 }), /it has rules kalah, not mangala/);
  await assertRefused("book pack packed.book --out own.book", /exists and does not hold a packed book/, options);
});

Deno.test("statistics say what ratings predict, who played, and what was not counted", async () => {
  using folder = tempFolder();
  const game = (first, second, moves) => `[Player1 "${first}"]\n[Player2 "${second}"]\n\n${moves}\n\n`;
  const games = folder.write("club.mpgn", game("A", "B", "4 11 5 1-0").repeat(6) + game("B", "A", "3 5 9 1-0"));
  await gatherStatistics(games, { keepDuplicates: true, depth: 2, out: folder.path("s.json") });
  const openings = await readOpenings(undefined, { stats: folder.path("s.json") });
  const [start, atDepth, unplayed, past] = ["start", "4 11", "0", "4 11 5"].map((line) => shown(openings, line));
  assert.match(start, /Score \(95%\) +Expected +Beyond/);
  // Beyond has no interval where one player supplied the move.
  assert.match(start, /^ +4 .*% +[-+]?\d+ +- +6 +A \(100%\)$/m);
  assert.match(start, /^ +3 .* \([-+]?\d+ to [-+]?\d+\)/m);
  assert.match(atDepth, /Reached in 6 games. Its moves are past the depth that was counted, 2/);
  assert.match(unplayed, /Reached in 0 games/);
  assert(/no statistics past the depth that was counted, 2 sowings/.test(past) && !/0 games|Played/.test(past), past);

  const [{ moves }, last, beyond] = ["start", "4 11", "4 11 5"].map((line) => withoutUncounted(openings.explore(line)));
  assert.deepEqual([moves[3], moves[4]].map(({ excessLow }) => excessLow === null), [false, true]);
  assert.deepEqual([last.games, last.moves[0].games, beyond.games, beyond.counted], [6, null, null, false]);
});
