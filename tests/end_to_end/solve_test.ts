import assert from "node:assert/strict";
import {
  assertRefused,
  casePath,
  mangala,
  mangalaJson,
  outcome,
  readCases,
  ROOT,
  spawn,
  tempFolder,
  until,
} from "../helpers.ts";

const sums = (stones) =>
  Deno.readTextFileSync(casePath("table-sums.csv")).split("\n").slice(0, stones).join("\n") + "\n";
const slice = (stones) => `tablebase-v2/mangala-${stones}.slice`;
const withCache = (folder) => ({ env: { MANGALA_CACHE: folder.root } });

Deno.test("the start is a draw, held by pit 4", async () => {
  const [{ value, exact, low, high, pv, nodes }] = await mangalaJson("solve start --no-book");
  assert.deepEqual([value, exact, low, high, pv[0]], [0, true, 0, 0, 4]);
  assert(nodes > 100_000);
});

Deno.test("the first proof of the start builds no more than 0.3 GB of table", async () => {
  using cache = tempFolder();
  assert.equal((await mangalaJson("solve start --no-book", withCache(cache)))[0].value, 0);
  const sizes = [...Deno.readDirSync(cache.path("tablebase-v2"))].map(({ name }) =>
    Deno.statSync(cache.path(`tablebase-v2/${name}`)).size
  );
  assert(sizes.reduce((a, b) => a + b) < 0.3e9);
});

Deno.test("the table grows for a list that repays it, unless its size is given", async () => {
  using cache = tempFolder();
  const cases = readCases("positions.jsonl").filter(({ stones }) => stones >= 33 && stones <= 38);
  const slicesAfter = async (count, flags = "") => {
    const input = cases.slice(0, count).map(({ position }) => position).join("\n");
    const lines = await mangalaJson(`solve - --moves --threads 1 ${flags}`, { ...withCache(cache), input });
    assert.deepEqual(lines.map(({ moves }) => moves), cases.slice(0, count).map(({ moves }) => moves));
    return [...Deno.readDirSync(cache.path("tablebase-v2"))].length;
  };
  assert.equal(await slicesAfter(2, "--table 15"), 15);
  const [one, all] = [await slicesAfter(1), await slicesAfter(cases.length)];
  assert(one <= 17 && all >= 18 && all < 23, `${one} and ${all} slices`);
});

Deno.test("solve reads a file or stdin, and --time gives bounds that are marked as such", async () => {
  const input =
    `\ufeffposition\r\n"1,6,1,1,2,0/13/0,1,2,2,1,1/17/1"\r\n\r\n# a note\r\n{"position":"0,1,4,0,4,1/10/1,0,1,1,1,0/24/1"}`;
  const lines = await mangalaJson("solve --file - --moves", { input });
  assert.deepEqual(lines.map(({ moves }) => moves), [{ 0: -8, 1: 2, 2: 2, 3: -2, 4: -4 }, {
    1: -14,
    2: -18,
    4: -8,
    5: -8,
  }]);
  const { code, json, stderr } = await mangala("solve --file - --json", { input: "start\n4 4\n4\n" });
  assert.deepEqual([code, json.length], [1, 2]);
  assert.match(stderr, /^stdin:2: position "4 4".*\n1 line rejected\n$/);
  const [{ exact, low, high }] = await mangalaJson("solve start --no-book --table 8 --time 20");
  assert(!exact && low <= 0 && high >= 0);
  assert.match((await mangala("solve start --no-book --table 8 --time 20")).stdout, /not proven in the time: from/);
});

Deno.test("a line's own rules hold, in order, and survive a trip through --json", async () => {
  const position = "2,2,2,2,2,2/0/2,2,2,2,2,2/0/1";
  const rules = ["kalah", "kalah-empty-capture", "kalah", undefined];
  const input = rules.map((rules) => JSON.stringify({ position, rules })).join("\n");
  const [{ value: underMangala }] = await mangalaJson(["solve", position]);
  const expected = [6, 10, 6, underMangala].map((value, line) => [rules[line], value, true]);
  const answers = ({ json }) => json.map(({ rules, value, exact }) => [rules, value, exact]);

  const solved = await mangala("solve --file - --json", { input });
  assert.deepEqual(answers(solved), expected);
  assert.deepEqual(answers(await mangala("analyze - --player perfect --json", { input: solved.stdout })), expected);
  assert.match((await mangala("solve -", { input })).stdout, /^2,2.*\(kalah\)\n/);
  await assertRefused("solve - --rules kalah", /stdin:2: this position is for kalah-empty-capture, not kalah/, {
    input,
  });
  const unknown = await mangala("solve - --json", { input: input.replace("kalah", "oware") });
  assert.deepEqual([unknown.code, answers(unknown)], [1, expected.slice(1)]);
  assert.match(unknown.stderr, /^stdin:1: unknown rules "oware"/);
});

Deno.test("analyze draws the board, and tells proofs from estimates", async () => {
  const { stdout } = await mangala(["analyze", "4 11", "0,0,0,0,0,1/20/2,0,0,0,0,1/24/1", "--player", "medium"]);
  assert.match(
    stdout,
    /\[ 4\] \[ 4\] \[ 4\] \[ 1\] \[ 5\] +P1 to move[^]*~.*an estimate[^]*pit 5\nValue +0 stones for P1 \(proven\)/,
  );
});

Deno.test("two processes that build at once both get the right table", async () => {
  using cache = tempFolder();
  const runs = await Promise.all([1, 2].map(() => mangala("tablebase stats --table 18 --threads 3", withCache(cache))));
  for (const { stdout, stderr } of runs) assert.deepEqual([stdout, stderr], [sums(18), ""]);
  assert.equal([...Deno.readDirSync(cache.path("tablebase-v2"))].length, 18);
});

Deno.test(
  "/dev/stdin is stdin, and another device is refused in plain words",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    const [{ value }] = await mangalaJson("solve --file /dev/stdin", { input: "1,6,1,1,2,0/13/0,1,2,2,1,1/17/1" });
    assert.equal(value, 2);
    await assertRefused("fixtures generate --out /dev/stdout", /cannot write .dev.stdout: devices and system files/);
  },
);

Deno.test("a killed build leaves a cache that the next one finishes", async () => {
  using cache = tempFolder();
  const child = spawn("tablebase build --table 22", withCache(cache));
  await until(() => Deno.stat(cache.path(slice(16))).catch(() => false));
  child.kill("SIGKILL");
  await outcome(child);
  assert.equal((await mangala("tablebase stats --table 19", withCache(cache))).stdout, sums(19));
});

Deno.test("damaged, short and misplaced slices are built again", async () => {
  using cache = tempFolder();
  await mangalaJson("tablebase build --table 12", withCache(cache));
  await mangalaJson("tablebase build --table 12 --rules kalah", withCache(cache));
  const bytes = Deno.readFileSync(cache.path(slice(12)));
  bytes[100_000] ^= 2;
  cache.write(slice(12), bytes);
  Deno.truncateSync(cache.path(slice(11)), 5000);
  Deno.copyFileSync(cache.path("tablebase-v2/kalah-10.slice"), cache.path(slice(10)));
  const { stdout, stderr } = await mangala("tablebase stats --table 12", withCache(cache));
  assert.equal(stdout, sums(12));
  assert.match(stderr, /12.slice: it is damaged.*\n.*11.slice: it is cut short.*\n.*10.slice: it has rules kalah/);
  const again = await mangala("tablebase verify --table 12 --samples 500", withCache(cache));
  assert.deepEqual([again.code, again.stderr], [0, ""]);
});

Deno.test("neither the cache nor the book gives a value that was proven under other switches", async () => {
  using cache = tempFolder(), product = productCopy();
  const options = { ...withCache(cache), product };
  const solve = async () => (await mangalaJson("solve 1,6,1,1,2,0/13/0,1,2,2,1,1/17/1 --table 17", options))[0].value;
  const own = `${ROOT}data/mangala.book`;
  product.edit("engine/rules/rule_sets.ts", "leavesOne: true", "leavesOne: false");
  assert.notEqual(await solve(), 2);
  assert.equal((await mangalaJson("book show", options))[0].value, null);
  await assertRefused(["solve", "--book", own], /proven when mangala meant leave-one=on/, options);
  product.restore("engine/rules/rule_sets.ts");
  assert.equal(await solve(), 2);
});

Deno.test("slices from another kernel, or of version 1, are never used", async () => {
  using cache = tempFolder(), product = productCopy();
  const builder = () => /"builder":"[^"]+"/.exec(cache.read(slice(10)))[0];
  cache.write("tablebase-v1/mangala-10.slice", "");
  await mangalaJson("tablebase build --table 10", withCache(cache));
  const first = builder();
  product.padKernel();
  const { stdout, stderr } = await mangala("tablebase stats --table 10", { ...withCache(cache), product });
  assert.deepEqual([stdout, stderr], [sums(10), ""]);
  assert.notEqual(builder(), first);
  assert.deepEqual([...Deno.readDirSync(cache.root)].map(({ name }) => name), ["tablebase-v2"]);
});

Deno.test("a cache that cannot be written is a warning, except to `tablebase build`", async () => {
  using folder = tempFolder();
  const env = { MANGALA_CACHE: folder.write("file", "") };
  const { stdout, stderr } = await mangala("tablebase stats --table 9", { env });
  assert.equal(stdout, sums(9));
  assert.match(stderr, /^warning: cannot write .* Going on without saving it.\n$/);
  assert.equal((await mangala("tablebase build --table 9", { env })).code, 1);
});

Deno.test("training repeats from its seed, and learns", async () => {
  using folder = tempFolder();
  const train = (name, positions) =>
    mangalaJson(`train --table 13 --tests 15 --positions ${positions} --out ${name}`, { cwd: folder.root });
  const [barely, trained] = [await train("a.net", 1), await train("b.net", 300_000)];
  await train("c.net", 1);
  assert.deepEqual(Deno.readFileSync(folder.path("a.net")), Deno.readFileSync(folder.path("c.net")));
  const error = (bands) => bands.reduce((sum, band) => sum + band.meanError, 0);
  assert(error(trained) < 0.8 * error(barely));
  await assertRefused(
    ["solve", "--net", `${ROOT}data/nets/kalah.net`],
    /cannot use .*kalah.net: it has rules kalah, not mangala/,
  );
});
