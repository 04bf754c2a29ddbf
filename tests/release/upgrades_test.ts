// Runs outlive a change to the product, as a later release would make it, and never mix two experiments.
import assert from "node:assert/strict";
import {
  assertRefused,
  checksumsIn,
  keepJobs,
  mangala,
  mangalaJson,
  mockCommand,
  productCopy,
  quoted,
  ROOT,
  tempFolder,
} from "../helpers.ts";

const OTHER_NET = Deno.readFileSync(`${ROOT}tests/release/b555162/files/own.net`);
const CLUB = `${ROOT}tests/release/b555162/files/club.mpgn`;
const PLAIN = "selfplay --p1 medium --p2 easy --out plain";
const NET = "selfplay --p1 expert:nodes=300 --p2 easy --table 8 --out net";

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
  assert.match(
    (await mangala(runs.exact.replace("--table 12", "--table 10"), place.options)).stderr,
    /^2 games had already/,
  );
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
  product.write("data/mangala.book", Deno.readFileSync(`${ROOT}tests/release/b555162/files/book/mangala.book`));
  const review = (out) => mangala(`review ${CLUB} --table 8 --json --out ${out}`, options);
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
