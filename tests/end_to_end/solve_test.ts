import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { shareKernel } from "../../engine/kernel/kernel.ts";
import { CHECKED } from "../engine/engines.ts";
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
const slice = (stones) => `tablebase-v2/mangala-${String(stones).padStart(2, "0")}.slice`;
const withCache = (folder) => ({ env: { MANGALA_CACHE: folder.root } });

Deno.test("the start is a draw, held by pit 4, and its first proof builds no more than 0.3 GB of table", async () => {
  using cache = tempFolder();
  const [{ value, exact, low, high, pv, nodes }] = await mangalaJson("solve start --no-book", withCache(cache));
  assert.deepEqual([value, exact, low, high, pv[0], nodes > 100_000], [0, true, 0, 0, 4, true]);
  const sizes = [...Deno.readDirSync(cache.path("tablebase-v2"))].map(({ name }) =>
    Deno.statSync(cache.path(`tablebase-v2/${name}`)).size
  );
  assert(sizes.reduce((a, b) => a + b) < 0.3e9);
});

Deno.test("the table grows for a list that repays it, unless its size is given", async () => {
  using cache = tempFolder();
  const cases = readCases("positions.jsonl").filter(({ stones }) => stones >= 33 && stones <= 35);
  const slicesAfter = async (count, flags = "") => {
    const input = cases.slice(0, count).map(({ position }) => position).join("\n");
    const lines = await mangalaJson(`solve - --moves --threads 1 --no-book --net data/nets/mangala.net ${flags}`, {
      ...withCache(cache),
      cwd: ROOT,
      input,
    });
    assert.deepEqual(lines.map(({ moves }) => moves), cases.slice(0, count).map(({ moves }) => moves));
    return [...Deno.readDirSync(cache.path("tablebase-v2"))].length;
  };
  assert.equal(await slicesAfter(2, "--table 15"), 15);
  const [one, all] = [await slicesAfter(1), await slicesAfter(cases.length)];
  assert(one <= 17 && all >= 18 && all < 23, `${one} and ${all} slices`);
});

Deno.test("solve reads a list from stdin, and fails once it has named any bad line", async () => {
  const input =
    `\ufeffposition\r\n"1,6,1,1,2,0/13/0,1,2,2,1,1/17/1"\r\n\r\n# a note\r\n4 4\r\n{"position":"0,1,4,0,4,1/10/1,0,1,1,1,0/24/1"}`;
  const { code, json, stderr } = await mangala("solve --file - --moves --json", { input });
  const values = [{ 0: -8, 1: 2, 2: 2, 3: -2, 4: -4 }, { 1: -14, 2: -18, 4: -8, 5: -8 }];
  assert.deepEqual([code, json.map(({ moves, line }) => moves ?? line)], [1, [values[0], 5, values[1]]]);
  assert.match(stderr, /^stdin:5: position "4 4".*\n1 line rejected\n$/);
});

Deno.test("solve names a line's own rules, and marks the bounds that --time leaves", async () => {
  const input = JSON.stringify({ position: "start", rules: "kalah" });
  const { stdout } = await mangala("solve - --table 8 --time 20 --threads 1", { input });
  assert.match(stdout, /^4,4.*\(kalah\)\n[^]*not proven yet: from/);
});

Deno.test("a line's own rules survive a trip through --json", async () => {
  const position = "2,2,2,2,2,2/0/2,2,2,2,2,2/0/1", rules = ["kalah", "kalah-empty-capture", undefined];
  const input = rules.map((rules) => JSON.stringify({ position, rules })).join("\n");
  const solved = await mangala("solve - --table 12 --json", { input });
  const analysed = await mangala("analyze - --player perfect --table 12 --json", { input: solved.stdout });
  const expected = [6, 10, solved.json[2].value].map((value, line) => [rules[line], value, true]);
  for (const { json } of [solved, analysed]) {
    assert.deepEqual(json.map(({ rules, value, exact }) => [rules, value, exact]), expected);
  }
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
  await until(() => Deno.stat(cache.path(slice(14))).catch(() => false));
  child.kill("SIGKILL");
  await outcome(child);
  assert.equal((await mangala("tablebase stats --table 17", withCache(cache))).stdout, sums(17));
});

Deno.test("damaged, short and misplaced slices are built again", async () => {
  using cache = tempFolder();
  await mangalaJson("tablebase build --table 12", withCache(cache));
  await mangalaJson("tablebase build --table 10 --rules kalah", withCache(cache));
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

Deno.test("slices from another kernel or under other switches are replaced in silence", async () => {
  using cache = tempFolder();
  await mangalaJson("tablebase build --table 10", withCache(cache));
  const slices = () => [9, 10].map((stones) => Deno.readFileSync(cache.path(slice(stones))));
  const sound = slices(), plan = { rules: "mangala", table: 0, threads: 1, hash: 1, sharedHash: true };
  const namesKernel = async (bytes) =>
    cache.read(slice(9)).includes(`+${(await shareKernel(plan, bytes)).checksum.toString(16)}"`);
  assert.deepEqual([await namesKernel(), await namesKernel(CHECKED)], [true, false]);
  function doctor(stones, ours, theirs) {
    const text = Buffer.from(sound[stones - 9]).toString("latin1");
    assert.match(text, ours);
    cache.write(slice(stones), Buffer.from(text.replace(ours, theirs), "latin1"));
  }
  doctor(9, /"builder":"./, `"builder":"x`);
  doctor(10, /even-capture=on,lone-capture=off/, "even-capture=off,lone-capture=on");
  const { stdout, stderr } = await mangala("tablebase stats --table 10", withCache(cache));
  assert.deepEqual([stdout, stderr, slices()], [sums(10), "", sound]);
});

Deno.test("a cache that cannot be written is a warning, except to `tablebase build`", async () => {
  using folder = tempFolder();
  const env = { MANGALA_CACHE: folder.write("file", "") };
  const { stdout, stderr } = await mangala("tablebase stats --table 9", { env });
  assert.equal(stdout, sums(9));
  assert.match(stderr, /^warning: cannot write .* Going on without saving it.\n$/);
  assert.equal((await mangala("tablebase build --table 9", { env })).code, 1);
});
