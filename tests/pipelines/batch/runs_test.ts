// What the pipelines do with a folder that holds a run: it grows, takes in no edited result, and never shrinks.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { GameState } from "../../../engine/mod.ts";
import { readManifest } from "../../../pipelines/batch/datasets/manifest.ts";
import { streamReviews } from "../../../pipelines/batch/review/review_games.ts";
import {
  labelPositions,
  minePuzzles,
  readCorpus,
  reviewGames,
  runCorpus,
  runMatch,
  runTournament,
  solveBook,
} from "../../../pipelines/mod.ts";
import {
  checksumsIn,
  editHeader,
  freePort,
  keepJobs,
  linesIn,
  mockCommand,
  mpgnOf,
  quoted,
  readCases,
  ROOT,
  tempFolder,
  withNotes,
} from "../../helpers.ts";

const GAMES = readCases("games.jsonl").map(({ moves }) => ({
  tags: {},
  start: GameState.start(),
  moves,
  comments: {},
}));
const ENDING = "1,6,1,1,2,0/13/0,1,2,2,1,1/17/1";
const NETS = ["b555162", "79b1c06"].map((release) =>
  Deno.readFileSync(`${ROOT}tests/release/${release}/files/own.net`)
);

const outputsOf = (folder, out) =>
  Object.entries(checksumsIn(folder.path(out))).filter(([name]) =>
    !/^(journal\.jsonl|\.mangala-run\.json)$|\.bak$/.test(name)
  );
const fingerprintIn = (folder, out) => JSON.parse(folder.read(`${out}/journal.jsonl`).split("\n")[0]).fingerprint;
const withOtherNet = (folder, out) => editHeader(folder, out, ({ fingerprint }) => fingerprint.net = "other");

Deno.test("a match's fingerprint has only the net and book that it uses", async () => {
  using folder = tempFolder();
  const own = folder.write("own.net", NETS[0]);
  async function usedBy(out, player, more) {
    await runMatch(player, "easy", { games: 2, table: 4, threads: 1, out: folder.path(out), ...more });
    const { net, book, files } = fingerprintIn(folder, out);
    return [net !== "none", book !== "none", Object.keys(files).length];
  }
  assert.deepEqual(await usedBy("plain", "medium"), [false, false, 0]);
  assert.deepEqual(await usedBy("net", "hard:depth=1"), [true, true, 0]);
  assert.deepEqual(await usedBy("own", `hard:depth=1,book=off,net=${own}`), [false, false, 1]);
  // No openings ship for Kalah, so the net chooses them.
  assert.deepEqual(await usedBy("kalah", "medium", { rules: "kalah" }), [true, false, 0]);
});

Deno.test("a changed file or timeout is named, and the match shows again but does not grow", async () => {
  using folder = tempFolder();
  const player = `hard:depth=1,net=${folder.write("own.net", NETS[0])}`;
  const match = (games, timeout = 60_000) =>
    runMatch(player, "bot", {
      games,
      table: 4,
      threads: 1,
      engine: [`name=bot,cmd=${quoted(mockCommand("sound"))},timeout=${timeout}`],
      out: folder.path("match"),
    });
  const { pairs } = await match(2);
  const before = outputsOf(folder, "match");
  await assert.rejects(match(4, 50_000), /read-only, since the engine bot has changed/);
  folder.write("own.net", NETS[1]);
  await assert.rejects(match(4), /since the file redacted-\w+\/own.net has changed.* --games 2 shows it/);
  assert.deepEqual(outputsOf(folder, "match"), before);
  assert.deepEqual((await match(2)).pairs, pairs);
  folder.write("own.net", NETS[0]);
  assert.equal((await match(4)).resumedGames, 2);
});

Deno.test("a read-only tournament says how many games of each pairing it has", async () => {
  using folder = tempFolder();
  const play = (games) => runTournament(["random", "greedy", "easy"], { games, threads: 1, out: folder.root });
  await play(4);
  keepJobs(folder, "", 5);
  withOtherNet(folder, "");
  await assert.rejects(play(4), /--games 2 shows it/);
  assert.equal((await play(2)).games, 6);
});

Deno.test("proofs go on under another net, and estimates are never mixed", async () => {
  using folder = tempFolder();
  const review = (effort) => (out, games) =>
    reviewGames(GAMES.slice(0, games), { effort, skip: 24, table: 12, threads: 1, out });
  const book = (nodes) => (out, depth) =>
    solveBook({ position: ENDING, nodes, depth, table: 12, hash: 1, threads: 1, out });
  const labels = (time) => (out, count) => {
    const file = folder.write("positions.txt", `${ENDING}\n`.repeat(20 * count));
    return labelPositions([], { file, time, table: 12, threads: 1, out });
  };
  const pipelines = [
    [review("exact"), true],
    [review("quick"), false],
    [book(), true],
    [book(1000), false],
    [labels(), true],
    [labels(60_000), true],
  ];
  for (const [index, [run, onlyProofs]] of pipelines.entries()) {
    const out = folder.path(`${index}`);
    await run(out, 1);
    withOtherNet(folder, `${index}`);
    const before = checksumsIn(out);
    if (onlyProofs) await run(out, 2);
    else await assert.rejects(run(out, 2), /read-only, since the net has changed/);
    assert.equal(checksumsIn(out)["journal.jsonl"] !== before["journal.jsonl"], onlyProofs, `pipeline ${index}`);
    if (!onlyProofs) assert.deepEqual(checksumsIn(out), before);
  }
});

Deno.test("a table is a setting only where it decides results, and a run keeps the one that it began with", async () => {
  using folder = tempFolder();
  const match = (more) => runMatch("hard:depth=1", "easy", { threads: 1, out: folder.path("match"), ...more });
  await match({ games: 2, table: 6 });
  await assert.rejects(match({ table: 7 }), /its table is 6, not 7/);
  assert.equal((await match({ games: 4 })).resumedGames, 2);
  for (const table of [12, 10]) {
    await reviewGames(GAMES.slice(0, 1), { effort: "exact", skip: 24, table, threads: 1, out: folder.path("exact") });
  }
  assert.equal(linesIn(folder.path("exact/journal.jsonl")), 2);
});

Deno.test("an edited journal line does not get into a book", async () => {
  using folder = tempFolder();
  const solve = () =>
    withNotes(() => solveBook({ position: ENDING, depth: 0, table: 12, threads: 1, out: folder.root }));
  await solve();
  const book = folder.read("mangala.book");
  Deno.removeSync(folder.path("mangala.book"));
  folder.write("journal.jsonl", folder.read("journal.jsonl").replace(`"value":2`, `"value":4`));
  assert.match((await solve()).stderr, /ignored 1 damaged or edited line/);
  assert.equal(folder.read("mangala.book"), book);
});

Deno.test("asking a folder for less shrinks none of its files", async () => {
  using folder = tempFolder();
  const match = (games) => runMatch("medium", "easy", { games, threads: 1, out: folder.path("match") });
  const book = (depth) => solveBook({ depth, nodes: 1000, table: 4, hash: 1, threads: 1, out: folder.path("book") });
  const corpus = (games) =>
    runCorpus({ games, shardGames: 30, label: "greedy", stones: 2, threads: 1, out: folder.path("corpus") });
  await match(30);
  await corpus(1010);
  await book(2);
  const before = checksumsIn(folder.root);
  const fewer = await withNotes(() => match(4));
  assert.deepEqual([fewer.result.games, fewer.stderr.includes("keep all their 30 games")], [4, true]);
  await match();
  await book(1);
  assert.equal(readManifest(await corpus()).games, 1010);
  Deno.removeSync(folder.path("corpus/manifest.json"));
  assert.match((await withNotes(() => corpus(40))).stderr, /already holds 1,010 games, and keeps them all/);
  assert.deepEqual(checksumsIn(folder.root), before);
});

Deno.test("a growing corpus writes only the shards that change, and mends a damaged one", async () => {
  using folder = tempFolder();
  const corpus = async (games, out = "corpus", more) =>
    readManifest(await runCorpus({ games, shardGames: 30, table: 8, threads: 1, out: folder.path(out), ...more }));
  const stamp = (name) => statSync(folder.path(`corpus/${name}`)).mtimeMs;
  const { files } = await corpus(100);
  const stamps = files.map(({ path }) => stamp(path));
  folder.write("corpus/games-00001.mpgn", "lost");
  const grown = await corpus(130);
  const rewritten = files.filter(({ path }, i) => stamp(path) !== stamps[i]).map(({ path }) => /\d+/.exec(path)[0]);
  assert.deepEqual([...new Set(rewritten)], ["00001", "00003"]);
  assert.equal(folder.read("corpus/games-00001.mpgn.1.bak"), "lost");
  assert.deepEqual(await corpus(130, "fresh"), grown);

  // It fails at its first new job, after the journal's spare games have gone into the last shard.
  await assert.rejects(corpus(400, "corpus", { queue: `redis://127.0.0.1:${freePort()}` }), /cannot use Redis/);
  assert.equal((await readCorpus(folder.path("corpus"), "games")).length, 150);
});

Deno.test("a read-only corpus that is asked for more is left as it is, and still exports", async () => {
  using folder = tempFolder();
  const corpus = (games, format) =>
    runCorpus({ games, format, shardGames: 10, testShare: 0.2, table: 8, threads: 1, out: folder.root });
  await corpus(25);
  withOtherNet(folder, "");
  const [before, rows] = [checksumsIn(folder.root), await readCorpus(folder.root, "positions", "test")];
  await assert.rejects(corpus(60), /read-only.* --games 25 shows it/);
  assert.deepEqual(checksumsIn(folder.root), before);
  await corpus(25, "jsonl");
  assert.equal(readManifest(folder.root).settings.format, "jsonl");
  assert.deepEqual(await readCorpus(folder.root, "positions", "test"), rows);
  Deno.removeSync(folder.path("manifest.json"));
  assert.equal(readManifest(await corpus(50)).games, 50);
});

Deno.test("a read-only review that lacks a game is refused before it tells of any", async () => {
  using folder = tempFolder();
  const options = { effort: "quick", skip: 24, table: 12, threads: 1, out: folder.root };
  await reviewGames(GAMES.slice(0, 1), options);
  withOtherNet(folder, "");
  await assert.rejects(streamReviews(GAMES.slice(0, 2), options, () => assert.fail("a review")), /read-only/);
  assert.equal((await reviewGames(GAMES.slice(0, 1), options)).length, 1);
});

Deno.test("a read-only review that was stopped reports on the games that it has, and says so", async () => {
  using folder = tempFolder();
  const review = () =>
    reviewGames(GAMES.slice(0, 3), { effort: "quick", skip: 24, table: 12, threads: 1, out: folder.root });
  await review();
  keepJobs(folder, "", 2);
  withOtherNet(folder, "");
  Deno.removeSync(folder.path("games.csv"));
  await assert.rejects(review(), /read-only.* was stopped, and .*report.html has its first 2 games/);
  assert.equal(linesIn(folder.path("games.csv")), 1 + 2);
});

Deno.test("labels that lose one of the input's columns keep the earlier shard", async () => {
  using folder = tempFolder();
  const label = (text) =>
    labelPositions([], { file: folder.write("in.csv", text), format: "csv", table: 12, out: folder.path("labels") });
  await label(`position,note\n"${ENDING}",mine\n`);
  await label(`position\n"${ENDING}"\n`);
  assert.match(folder.read("labels/positions-00000.csv.1.bak"), /,mine\n/);
});

const ARCHIVE_RUNS = {
  async review(path, out) {
    const reviews = [];
    const options = { effort: "quick", table: 12, skip: 20, out };
    const { report } = await streamReviews(path, options, (review) => reviews.push(review));
    return { resumedGames: report.resumedGames, found: reviews };
  },
  async puzzles(path, out) {
    const { resumedGames, puzzles } = await minePuzzles(path, { table: 12, threads: 1, out });
    return { resumedGames, found: puzzles };
  },
};

for (const [name, run] of Object.entries(ARCHIVE_RUNS)) {
  Deno.test(`${name} does only new and changed games, and writes what a new folder gets`, async () => {
    using folder = tempFolder();
    const runOn = (games, out) => run(folder.write("club.mpgn", mpgnOf(games)), folder.path(out));
    const [a, b, c, d, e] = GAMES;
    await runOn([a, b, c, d], "kept");
    const changed = [e, d, { ...a, tags: { Player1: "Mavi" } }, { ...c, moves: c.moves.slice(0, -1) }];
    const grown = await runOn(changed, "kept");
    assert.deepEqual([grown.resumedGames, linesIn(folder.path("kept/journal.jsonl"))], [2, 1 + 4 + 2]);
    assert.deepEqual(grown.found, (await runOn(changed, "new")).found);
    assert.deepEqual(outputsOf(folder, "kept"), outputsOf(folder, "new"));

    const { result, stderr } = await withNotes(() => runOn([b], "kept"));
    assert.equal(result.resumedGames, 1);
    assert.match(stderr, /kept as .*\.2\.bak/);
  });
}

Deno.test("a stop among new games leaves the files of the old ones as they were", async () => {
  using folder = tempFolder();
  const options = { effort: "quick", table: 8, threads: 1, out: folder.root };
  await reviewGames(GAMES.slice(0, 1), options);
  const before = outputsOf(folder, ""), stop = new AbortController();
  const stopAtSecond = (_, { number }) => number === 2 && stop.abort();
  await streamReviews(GAMES.toReversed(), { ...options, signal: stop.signal }, stopAtSecond);
  assert.deepEqual(outputsOf(folder, ""), before);
});
