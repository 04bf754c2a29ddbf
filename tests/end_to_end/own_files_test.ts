// The user's own nets and books.
import assert from "node:assert/strict";
import { GameState, parseGames, parsePosition } from "../../engine/mod.ts";
import { positionOfKey } from "../../engine/notation/position.ts";
import { Book } from "../../engine/search/book.ts";
import { openEngine, readOpenings, runMatch } from "../../pipelines/mod.ts";
import {
  assertRefused,
  background,
  jsonLines,
  mangala,
  mangalaJson,
  minimax,
  ROOT,
  tempFolder,
  until,
} from "../helpers.ts";

const OWN_NET = `${ROOT}tests/release/b555162/files/own.net`;
const ENDING = "1,2,0,1,2,0/20/0,1,2,0,1,1/17/1";

/** No search would give these values, so they show wherever the book is used. */
function markedBook(rules) {
  const book = new Book(rules), start = GameState.start(rules);
  book.set(start, { value: 30, exact: true });
  book.set(start.after(0), { value: -30, exact: true });
  return `${book}`;
}

Deno.test("a player's net is that player's alone, even while its analysis is paused", async () => {
  using shipped = await openEngine({ table: 6 }), own = await openEngine({ table: 6, net: OWN_NET });
  const position = "0 7 1 8 2 9 3";
  const gist = ({ value, nodes, pv }) => [value, nodes, pv];
  const [usual, other] = [shipped, own].map((engine) => gist(engine.analyze(position, { player: "hard:depth=11" })));
  assert.notDeepEqual(usual, other);
  const player = `hard:depth=11,net=${OWN_NET}`;
  assert.deepEqual(gist(shipped.analyze(position, { player })), other);
  const estimate = shipped.estimate(position);
  assert(!shipped.analyzeInSlices(position, { player, slice: 2000 }).next().done);
  assert.equal(shipped.estimate(position), estimate);
  assert.deepEqual(gist(shipped.analyze(position, { player: "hard:depth=11" })), usual);
});

Deno.test("two nets meet in one match, and a changed net makes a new run", async () => {
  using folder = tempFolder();
  const play = async (p1) =>
    (await mangalaJson(["selfplay", "--p1", p1, ..."--p2 hard:depth=3 --table 6 --games 40".split(" ")], {
      cwd: folder.root,
    }))[0];
  folder.write("My Net, new.net", Deno.readFileSync(`${ROOT}data/nets/mangala.net`));
  const [plain, copy] = [await play("hard:depth=3"), await play("hard:net=My Net, new.net,depth=3")];
  folder.write("My Net, new.net", Deno.readFileSync(OWN_NET));
  const weaker = await play("hard:net=My Net, new.net,depth=3");
  assert.deepEqual([copy.pairs, copy.margin, weaker.resumedGames], [plain.pairs, plain.margin, 0]);
  assert(weaker.margin + weaker.marginError < 0);
});

Deno.test("a file that is missing, damaged or for other rules is refused before any game", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  folder.write("kalah.book", markedBook("kalah"));
  await assertRefused("selfplay --p1 hard:net=none.net", /cannot read none\.net/, options);
  await assertRefused(
    "corpus --players hard:net=kalah.book",
    /cannot use kalah\.book: .*mangala-book, not mangala-net|not a mangala-net/,
    options,
  );
  for (
    const call of [
      "selfplay --p1 hard:book=kalah.book",
      "play --p1 easy --book kalah.book",
      `review ${ROOT}data/sample.mpgn --book kalah.book`,
    ]
  ) {
    await assertRefused(call, /cannot use kalah\.book: it has rules kalah, not mangala/, options);
  }
  assert.equal([...Deno.readDirSync(folder.root)].length, 1);
});

Deno.test("--book and book= reach every command that plays or judges, under other rules too", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const flags = "--rules kalah --table 6";
  folder.write("own.book", markedBook("kalah"));
  const firstComments = (out) =>
    parseGames(folder.read(`${out}/games.mpgn`)).map(({ comments }) => comments[1].split("/")[0] === "+30");
  await mangalaJson(
    `selfplay --p1 hard:depth=1,book=own.book --p2 hard:depth=1 --position start --games 2 --out one ${flags}`,
    options,
  );
  await mangalaJson(
    `tournament hard:depth=1 hard:depth=2 --book own.book --position start --games 2 --out both ${flags}`,
    options,
  );
  assert.deepEqual([firstComments("one"), firstComments("both")], [[true, false], [true, true]]);
  await assertRefused(
    `tournament hard:depth=1 hard:depth=2 --position start --out both ${flags}`,
    /a different run/,
    options,
  );

  await mangalaJson(`corpus --book own.book --games 1 --format jsonl --out set ${flags}`, options);
  const [review] = await mangalaJson(`review one --quick --book own.book ${flags}`, options);
  const [analysis] = await mangalaJson(`analyze --player hard:depth=1,book=own.book ${flags}`, options);
  const [row] = jsonLines(folder.read("set/positions-00000.jsonl"));
  assert.deepEqual([row, review.moves[0], analysis].map(({ value }) => value), [30, 30, 30]);
  assert.match(
    (await mangala(`play --p2 easy --book own.book ${flags}`, { ...options, input: "h\n" })).stdout,
    /pit 1, worth \+30/,
  );
});

/** Far past the shipped book. */
const LATE = parsePosition("0 7 1 8 2 9 3 10 4 11");

function lateBook() {
  const book = new Book("mangala");
  book.set(LATE, { value: 30, exact: true });
  const next = LATE.after(LATE.legal[0]);
  book.set(next, { value: next.player === LATE.player ? 30 : -30, exact: true });
  return `${book}`;
}

Deno.test("--book adds to the shipped book, and may not contradict it", async () => {
  using folder = tempFolder();
  const book = folder.write("own.book", lateBook());
  const [shipped, added] = [await readOpenings(), await readOpenings(undefined, { book })];
  assert(shipped.traps().length > 0);
  assert.deepEqual([added.traps(), added.explore(LATE).value], [shipped.traps(), 30]);

  const proven = [];
  const onGame = ({ comments }) => proven.push(comments[1].split("/")[0]);
  await runMatch("hard:depth=1", "hard:depth=1", {
    book,
    openings: ["start", `${LATE}`],
    games: 4,
    table: 6,
    out: false,
    onGame,
  });
  assert.deepEqual(proven.sort(), ["+30", "+30", "0", "0"]);

  const wrong = folder.write("wrong.book", markedBook("mangala"));
  await assert.rejects(
    openEngine({ book: wrong, table: 0 }),
    /wrong\.book: its value of 4,4,4.* contradicts the shipped/,
  );
});

Deno.test("serve --book answers from it, and gives it to the viewer with the shipped one", async () => {
  using folder = tempFolder();
  await using server = background([
    "serve",
    "--book",
    folder.write("own.book", lateBook()),
    ..."--port 0 --no-browser --table 6 --json".split(" "),
  ]);
  await until(() => server.stdout.text.endsWith("\n"), "the server");
  const [{ url }] = jsonLines(server.stdout.text);
  const reply = await fetch(`${url}api/ai`, { method: "POST", body: JSON.stringify({ state: LATE, time_limit: 5 }) });
  const { pit, score } = await reply.json();
  const served = Book.parse(await (await fetch(`${url}mangala.book`)).text());
  assert.deepEqual([pit, score], [LATE.legal[0], 30]);
  assert.deepEqual([LATE, GameState.start()].map((state) => served.provenValue(state)), [30, 0]);
});

Deno.test("a book grows from the user's roots, with its depth counted from them", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const roots = [ENDING, "0,0,3,1,0,1/20/2,0,0,2,0,1/18/2"].map((text) => parsePosition(text, "kalah"));
  const solve = async (flags) =>
    Book.parse(
      folder.read((await mangalaJson(`book solve --rules kalah --table 4 --hash 1 ${flags}`, options))[0].out),
    );
  const within = (states, depth) =>
    depth < 0
      ? []
      : [...states, ...within(states.flatMap((state) => state.legal.map((pit) => state.after(pit))), depth - 1)];
  folder.write("roots.txt", roots.join("\n"));
  const book = await solve("--openings roots.txt --depth 2");
  const expected = new Book("kalah");
  for (const state of within(roots, 2).filter(({ gameOver }) => !gameOver)) {
    expected.set(state, { value: minimax(state), exact: true });
  }
  assert.equal(`${book}`, `${expected}`);

  assert.equal((await solve(`--position ${ENDING} --depth 0`)).size, 1);
  const [lines, all] = [
    await solve(`--position ${ENDING} --depth 1 --lines 4 --slack 0`),
    await solve(`--position ${ENDING} --depth 4`),
  ];
  assert(lines.size > 1 + roots[0].legal.length && lines.size < all.size);
  for (const [key, { value }] of lines.entries()) assert.equal(value, minimax(positionOfKey(key, "kalah")));
});
