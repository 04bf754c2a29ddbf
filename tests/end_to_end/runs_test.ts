// Runs outlive a change to the product, never mix two experiments, and never shrink.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { readCorpus } from "../../pipelines/mod.ts";
import {
  assertRefused,
  background,
  checksumsIn,
  freePort,
  keepJobs,
  mangala,
  mangalaJson,
  mockCommand,
  productCopy,
  quoted,
  ROOT,
  tempFolder,
  until,
} from "../helpers.ts";

const OTHER_NET = Deno.readFileSync(`${ROOT}tests/release/b555162/files/own.net`);
const CLUB = `${ROOT}tests/release/b555162/files/club.mpgn`;
const PLAIN = "selfplay --p1 medium --p2 easy --out plain";
const NET = "selfplay --p1 expert:nodes=300 --p2 easy --table 8 --out net";
const CORPUS = "corpus --shard-games 30 --table 8 --out corpus";

/** A folder, and a copy of the product that works in it. */
function workplace() {
  const folder = tempFolder(), product = productCopy();
  const options = { cwd: folder.root, product };
  return {
    folder,
    product,
    options,
    json: async (command) => (await mangalaJson(command, options))[0],
    async assertStopped(command, change) {
      const before = checksumsIn(folder.root);
      await assertRefused(command, new RegExp(`cannot go on, since this has changed: ${change.source}`), options);
      assert.deepEqual(checksumsIn(folder.root), before);
    },
    [Symbol.dispose]: () => [folder, product].forEach((place) => place[Symbol.dispose]()),
  };
}

Deno.test("a match grows through every change that its players do not feel", async () => {
  using place = workplace();
  const { product, json } = place;
  for (const match of [PLAIN, NET]) await json(`${match} --games 2`);
  product.padKernel();
  product.edit("data/mangala.book", /\n/g, "\r\n\r\n");
  product.edit("data/mangala-openings.json", /\n/g, "\n  ");
  product.edit("engine/search/players.ts", "time: 1000", "time: 500");
  for (const match of [PLAIN, NET]) assert.equal((await json(`${match} --games 4`)).resumedGames, 2);

  product.write("data/nets/mangala.net", OTHER_NET);
  product.write("data/mangala.book", "not a book");
  assert.equal((await json(`${PLAIN} --games 6`)).resumedGames, 4);
});

Deno.test("a change that they do feel is named, and the match is shown again but never extended", async () => {
  using place = workplace();
  const { folder, product, json, assertStopped } = place;
  const [plain, net] = [await json(`${PLAIN} --games 4`), await json(`${NET} --games 4`)];
  const smallBook = Deno.readFileSync(`${ROOT}tests/release/b555162/files/book/mangala.book`);
  const changes = [
    [
      plain,
      "engine/search/players.ts",
      "depth: 5, quiescence: true",
      "depth: 5",
      /medium \(was depth=5,quiescence=on, is depth=5\)/,
    ],
    [plain, "engine/search/thinking.ts", "quiescence: player.quiescence", "quiescence: false", /the plain search\./],
    [plain, "data/mangala-openings.json", /\{"moves".*\n/, "", /the openings\./],
    [net, "data/nets/mangala.net", undefined, OTHER_NET, /the net;/],
    [net, "data/mangala.book", undefined, smallBook, /the book\./],
  ];
  for (const [{ out, pairs }, file, from, to, change] of changes) {
    const match = out === "plain" ? PLAIN : NET;
    const table = folder.read(`${out}/games.csv`);
    if (from) product.edit(file, from, to);
    else product.write(file, to);
    await assertStopped(`${match} --games 6`, change);
    const again = await mangala(`${match} --games 4 --json`, place.options);
    assert.deepEqual([again.json[0].pairs, folder.read(`${out}/games.csv`)], [pairs, table]);
    assert.match(again.stderr, /warning: these are the stored results, and this has changed since/);
    product.restore(file);
  }
  assert.equal((await json(`${PLAIN} --games 6`)).resumedGames, 4);

  product.edit("engine/rules/rule_sets.ts", "capturesEven: true", "capturesEven: false");
  await assertRefused(PLAIN, /different run \(it was made when mangala meant .*even-capture=on/, place.options);
});

Deno.test("so is a change to the use of a clock, or to how long an engine may take, with the games to ask for", async () => {
  using place = workplace();
  const { product, json, assertStopped } = place;
  await json(`${PLAIN} --tc 60 --games 4`);
  product.edit("engine/search/clock.ts", "0.7 * increment", "0.9 * increment");
  await assertStopped(`${PLAIN} --tc 60 --games 100`, /the use of the clock.* --games 4 shows it/);

  const match = (games, more) => [
    ...`selfplay --p1 bot --p2 random --games ${games} --out bot --engine`.split(" "),
    `name=bot,cmd=${quoted(mockCommand("sound"))}${more}`,
  ];
  await json(match(2, ",timeout=60000"));
  await assertStopped(match(4, ""), /the patience with bot \(was timeout=60000, is timeout=15000\)/);
});

Deno.test("with no folder named, a changed player starts afresh, and the earlier run is named", async () => {
  using place = workplace();
  const { product, json } = place;
  const match = "selfplay --p1 medium --p2 easy --games 2";
  const first = await json(match);
  product.padKernel();
  assert.equal((await json(match)).out, first.out);
  product.edit("engine/search/players.ts", "depth: 5,", "depth: 3,");
  const { stderr, json: [second] } = await mangala(`${match} --json`, place.options);
  assert(second.out !== first.out && second.resumedGames === 0 && stderr.includes(`--out ${first.out}\n`), stderr);
  product.restore("engine/search/players.ts");
  assert.equal((await json(match)).out, first.out);
});

Deno.test("proofs never go stale, and estimates are never mixed", async () => {
  using place = workplace();
  const { folder, product, json, assertStopped } = place;
  const endings = `review ${CLUB} --skip 20 --table 12 --threads 1`;
  const estimates = `review ${CLUB} --quick --table 4 --threads 1`;
  const runs = { exact: `${endings} --exact --out exact`, proven: `${endings} --out proven` };
  for (const [out, command] of Object.entries({ ...runs, quick: `${estimates} --out quick` })) {
    await json(command);
    keepJobs(folder, out, 1);
  }
  await json(estimates);
  await json("book solve --depth 0 --nodes 1000 --table 4 --out book");
  product.write("data/nets/mangala.net", OTHER_NET);

  for (const command of Object.values(runs)) {
    assert.match((await mangala(command, place.options)).stderr, /^1 game had already been reviewed/);
    assert.match((await mangala(command, place.options)).stderr, /^2 games had already been reviewed/);
  }
  assert.match((await mangala(`${runs.exact} --table 10`, place.options)).stderr, /^2 games had already/);
  assert.match(
    (await mangala(`${estimates} --lang tr`, place.options)).stderr,
    /stored results.*\n2 games had already/,
  );
  await assertStopped(`${estimates} --out quick`, /the net/);
  await assertStopped("book solve --depth 1 --nodes 1000 --table 4 --out book", /the net/);
});

Deno.test("a review that began with the former default effort ends with it", async () => {
  using place = workplace();
  const { folder, product, options } = place;
  const smallBook = `${ROOT}tests/release/b555162/files/book/mangala.book`;
  const review = (out) => mangala(`review ${CLUB} --table 8 --book ${smallBook} --json --out ${out}`, options);
  const isProven = ({ moves }) => moves.every(({ exact }) => exact);
  product.edit("engine/search/judging.ts", /default: \{.*\}/, "default: { proofs: 1_800_000, estimate: 40_000 }");
  const former = await review("review");
  assert(!former.json.some(isProven));
  keepJobs(folder, "review", 1);
  product.restore("engine/search/judging.ts");
  const resumed = await review("review");
  assert.match(resumed.stderr, /^1 game had already been reviewed/);
  assert.deepEqual(resumed.json, former.json);
});

Deno.test("a run with its own net grows after the shipped one has changed", async () => {
  using place = workplace();
  const { folder, product, json } = place;
  folder.write("own.net", OTHER_NET);
  const match = "selfplay --p1 hard:nodes=300,net=own.net --p2 easy --table 8 --out own";
  await json(`${match} --games 2`);
  product.write("data/nets/mangala.net", OTHER_NET);
  assert.equal((await json(`${match} --games 4`)).resumedGames, 2);
});

Deno.test("an edited journal line does not get into a book", async () => {
  using folder = tempFolder();
  const solve = () => mangala("book solve --depth 0 --out book", { cwd: folder.root });
  await solve();
  const book = folder.read("book/mangala.book");
  Deno.removeSync(folder.path("book/mangala.book"));
  folder.write("book/journal.jsonl", folder.read("book/journal.jsonl").replace(`"value":0`, `"value":4`));
  assert.match((await solve()).stderr, /ignored 1 damaged or edited line/);
  assert.equal(folder.read("book/mangala.book"), book);
});

Deno.test("asking a folder for less shrinks none of its files", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const book = "book solve --nodes 1000 --table 4 --hash 1 --out book";
  const corpus = "corpus --shard-games 30 --players easy --label greedy --stones 2 --out corpus";
  for (const command of [`${PLAIN} --games 30`, `${corpus} --games 1010`, `${book} --depth 2`]) {
    await mangalaJson(command, options);
  }
  const before = checksumsIn(folder.root);
  const match = await mangala(`${PLAIN} --games 4 --json`, options);
  assert.deepEqual([match.json[0].games, match.stderr.includes("keep all their 30 games")], [4, true]);
  await mangalaJson(PLAIN, options);
  await mangalaJson(`${book} --depth 1`, options);
  assert.equal((await mangalaJson(corpus, options))[0].games, 1010);
  Deno.removeSync(folder.path("corpus/manifest.json"));
  assert.match(
    (await mangala(`${corpus} --games 40`, options)).stderr,
    /already holds 1,010 games, and keeps them all/,
  );
  assert.deepEqual(checksumsIn(folder.root), before);
});

Deno.test("with no folder named, a smaller corpus gets one of its own", async () => {
  using folder = tempFolder();
  const sizes = [];
  for (const games of [60, 5, 60, 5]) {
    sizes.push((await mangalaJson(`corpus --games ${games} --table 4`, { cwd: folder.root }))[0].games);
  }
  const folders = [...Deno.readDirSync(folder.path("runs"))].filter(({ isDirectory }) => isDirectory);
  assert.deepEqual([sizes, folders.length], [[60, 5, 60, 5], 2]);
});

Deno.test("a growing corpus writes only the shards that change, and mends a damaged one", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const stamp = (name) => statSync(folder.path(`corpus/${name}`)).mtimeMs;
  const { files } = (await mangalaJson(`${CORPUS} --games 70`, options))[0];
  const stamps = files.map(({ path }) => stamp(path));
  folder.write("corpus/games-00001.mpgn", "lost");
  const [grown] = await mangalaJson(`${CORPUS} --games 130`, options);
  assert.deepEqual(files.filter(({ path }, i) => stamp(path) !== stamps[i]).map(({ path }) => path), [
    "games-00001.mpgn",
    "games-00002.mpgn",
    "games-00002.parquet",
    "positions-00002.parquet",
  ]);
  assert.deepEqual(await mangalaJson(`${CORPUS} --games 130 --out fresh`, options), [grown]);

  // It fails at its first new job, after the journal's spare games have gone into the last shard.
  const failed = await mangala(`${CORPUS} --games 400 --queue redis://127.0.0.1:${freePort()}`, options);
  assert.deepEqual([failed.code, (await readCorpus(folder.path("corpus"), "games")).length], [1, 150]);
});

Deno.test(
  "Ctrl-C is heard while a journal replays, and shrinks nothing",
  { ignore: Deno.build.os === "windows" },
  async () => {
    using folder = tempFolder();
    const options = { cwd: folder.root };
    folder.write(
      "many.mpgn",
      `[Position "1,0,0,1,0,1/22/1,0,0,1,1,0/20/1"]\n[PitNumbers "index"]\n5 0 *\n`.repeat(200),
    );
    const commands = {
      match: "selfplay --p1 random --p2 greedy --games 12000 --out match",
      review: "review many.mpgn --table 6 --out review",
    };
    for (const [out, command] of Object.entries(commands)) {
      await mangalaJson(command, options);
      const before = checksumsIn(folder.path(out));
      await using again = background(`${command} --json`, options);
      await until(() => [...Deno.readDirSync(folder.path(out))].some(({ name }) => name.endsWith(".draft")));
      again.child.kill("SIGINT");
      assert.equal((await again.child.status).code, 130);
      await again.stop();
      const lines = again.stdout.text.trim().split("\n");
      assert(out === "match" ? JSON.parse(lines[0]).games < 12000 : lines.length < 200);
      assert.deepEqual(checksumsIn(folder.path(out)), before);
    }
  },
);
