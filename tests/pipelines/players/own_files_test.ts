// The user's own nets and books.
import assert from "node:assert/strict";
import { checksumOf } from "../../../engine/checksum.ts";
import { parseGames } from "../../../engine/mod.ts";
import * as pipelines from "../../../pipelines/mod.ts";
import { ROOT, tempFolder } from "../../helpers.ts";
import { LATE, lateBook, markedBook } from "./marked_books.ts";

const { analyzePositions, openEngine, readCorpus, readOpenings, reviewGames, runCorpus, runMatch } = pipelines;
const OWN_NET = `${ROOT}tests/release/b555162/files/own.net`;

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

Deno.test("two nets meet in one match, and a changed net is never taken for the old one", async () => {
  using folder = tempFolder();
  const net = folder.write("My Net, new.net", Deno.readFileSync(`${ROOT}data/nets/mangala.net`));
  const play = (p1, out = false, games = 40) => runMatch(p1, "hard:depth=3", { table: 6, games, threads: 1, out });
  const own = `hard:net=${net},depth=3`;
  const [plain, copy] = [await play("hard:depth=3"), await play(own, folder.path("run"))];
  assert.deepEqual([copy.pairs, copy.margin], [plain.pairs, plain.margin]);
  Deno.copyFileSync(OWN_NET, net);
  await assert.rejects(play(own, folder.path("run"), 42), /My Net, new\.net/);
  const weaker = await play(own);
  assert(weaker.margin + weaker.marginError < 0);
});

Deno.test("a file that is missing, damaged or for other rules is refused before any game", async () => {
  using folder = tempFolder();
  const book = folder.write("kalah.book", markedBook("kalah")), out = folder.path("run");
  await assert.rejects(runMatch(`hard:net=${folder.path("none.net")}`, "easy", { out }), /cannot read .*none\.net/);
  await assert.rejects(runCorpus({ players: [`hard:net=${book}`], out }), /kalah\.book: .*not (a )?mangala-net/);
  const otherRules = /cannot use .*kalah\.book: it has rules kalah, not mangala/;
  await assert.rejects(runMatch(`hard:book=${book}`, "easy", { out }), otherRules);
  await assert.rejects(reviewGames(`${ROOT}data/sample.mpgn`, { book, out }), otherRules);
  assert.equal([...Deno.readDirSync(folder.root)].length, 1);
});

Deno.test("`book` and book= reach every pipeline that plays or judges, under other rules too", async () => {
  using folder = tempFolder();
  const book = folder.write("own.book", markedBook("kalah")), player = `hard:depth=1,book=${book}`;
  const shared = { rules: "kalah", table: 6, threads: 1 }, into = (out) => ({ ...shared, out: folder.path(out) });
  const tournament = (more) =>
    pipelines.runTournament(["hard:depth=1", "hard:depth=2"], {
      ...into("both"),
      position: "start",
      games: 2,
      ...more,
    });
  const firstComments = (out) =>
    parseGames(folder.read(`${out}/games.mpgn`)).map(({ comments }) => comments[1].split("/")[0] === "+30");
  await runMatch(player, "hard:depth=1", { ...into("one"), position: "start", games: 2 });
  await tournament({ book });
  assert.deepEqual([firstComments("one"), firstComments("both")], [[true, false], [true, true]]);
  await assert.rejects(tournament(), /a different run/);

  const [row] = await readCorpus(await runCorpus({ ...into("set"), book, games: 1 }), "positions");
  const games = parseGames("0 7 *", { rules: "kalah", pitNumbers: "index" });
  const [review] = await reviewGames(games, { ...into("review"), effort: "quick", book });
  const { analyses: [analysis] } = await analyzePositions(["start"], { ...shared, player });
  assert.deepEqual([row, review.moves[0], analysis].map(({ value }) => value), [30, 30, 30]);
});

Deno.test("a book adds to the shipped one, and may not contradict it", async () => {
  using folder = tempFolder();
  const book = folder.write("own.book", lateBook());
  const [shipped, added] = [await readOpenings(), await readOpenings(undefined, { book })];
  assert(shipped.traps().length > 0);
  assert.deepEqual([added.traps(), added.explore(LATE).value], [shipped.traps(), 30]);

  const proven = [];
  const onGame = ({ comments }) => proven.push(comments[1].split("/")[0]);
  const options = { book, openings: ["start", `${LATE}`], games: 4, table: 6, threads: 1, out: false, onGame };
  await runMatch("hard:depth=1", "hard:depth=1", options);
  assert.deepEqual(proven.sort(), ["+30", "+30", "0", "0"]);

  const wrong = folder.write("wrong.book", markedBook("mangala"));
  await assert.rejects(openEngine({ book: wrong }), /wrong\.book: its value of 4,4,4.* contradicts the shipped/);
});

Deno.test("a book that was proven when its rules meant other switches is refused", async () => {
  using folder = tempFolder();
  const switches = "leave-one=off,even-capture=on,lone-capture=off,sweep=empty-row", entry = "444444444444 2";
  const checksum = checksumOf([`2 mangala ${switches}`, entry]);
  const header = JSON.stringify({ format: "mangala-book", version: 2, rules: "mangala", switches, checksum });
  const book = folder.write("old.book", `${header}\n${entry}\n`);
  await assert.rejects(openEngine({ book, table: 0 }), /old\.book: .*proven when mangala meant leave-one=off/);
});
