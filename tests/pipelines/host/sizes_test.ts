import assert from "node:assert/strict";
import { parsePosition } from "../../../engine/mod.ts";
import { parsePlayer } from "../../../engine/search/players.ts";
import { fitted } from "../../../pipelines/host/memory.ts";
import { sizeForAnalysis, sizeForSolving } from "../../../pipelines/host/sizes.ts";
import { solveBook } from "../../../pipelines/mod.ts";
import { tempFolder } from "../../helpers.ts";

const START = parsePosition("start"), ENDING = parsePosition("1,6,1,1,2,0/13/0,1,2,2,1,1/17/1");

Deno.test("hashes shrink where they may, and otherwise threads give way, until the kernel can address them", () => {
  const needs = { rules: "mangala", table: 8, hash: 1000 };
  function fit({ leastHash, ...needs }) {
    const { hash, threads } = fitted({ ...needs, threads: 6, sharedHash: false }, leastHash);
    return [hash, threads];
  }
  assert.deepEqual(fit({ ...needs, leastHash: 32 }), [676, 6]);
  assert.deepEqual(fit(needs), [1000, 4]);
  assert.throws(() => fit({ ...needs, hash: 5000 }), /the kernel can address/);
});

Deno.test("book solve takes 64 threads with its own defaults", async () => {
  using folder = tempFolder();
  const solve = async (threads) => {
    const { out } = await solveBook({ stones: 2, depth: 1, table: 12, threads, out: folder.path(`${threads}`) });
    return Deno.readTextFileSync(out);
  };
  assert.equal(await solve(64), await solve(1));
});

Deno.test("an ending gets no larger table than its stones and one thread, and the start gets every thread", () => {
  const sizeOf = (state) => sizeForSolving([state], { rules: "mangala", threads: 4, queue: "elsewhere" });
  assert.deepEqual([ENDING, START].map(sizeOf).map(({ table, threads }) => [table, threads]), [[18, 1], [23, 4]]);
});

Deno.test("an analysis that must repeat has one thread, and the same hash beside any other positions", () => {
  const sizeOf = (states) =>
    sizeForAnalysis(parsePlayer("expert:nodes=900"), states, { rules: "mangala", table: 12, threads: 4 });
  assert.deepEqual(sizeOf([ENDING]), sizeOf([ENDING, START]));
  assert.equal(sizeOf([START]).threads, 1);
});
