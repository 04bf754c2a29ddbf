import assert from "node:assert/strict";
import * as fc from "fast-check";
import { blockPairs } from "../../../engine/kernel/kernel.ts";
import { checkFit, scratchBytes, sliceRegion } from "../../../engine/kernel/memory_map.ts";
import { exportNet, importNet } from "../../../engine/kernel/net_file.ts";
import { GameState, RULES_NAMES } from "../../../engine/mod.ts";
import { marginFor, moverPits } from "../../../engine/rules/game_state.ts";
import { sliceSums, verifySlice } from "../../../pipelines/batch/tablebase.ts";
import { casePath, check, ROOT, states } from "../../helpers.ts";
import { everyEngine, freshEngine } from "../engines.ts";

const engines = await everyEngine(17);

Deno.test("the kernel agrees with the readable rules, laps and endings included", () => {
  const seen = { laps: 0, endings: 0, captures: 0 };
  check(
    fc.property(fc.oneof(states(), states(5)), (state) => {
      const { kernel } = engines[state.rules];
      for (const pit of state.legal) {
        const { state: next, path, capture, extraTurn } = state.play(pit);
        kernel.setRoot(state);
        const packed = kernel.exports.playAtRoot(pit % 7);
        assert.equal(packed >> 2, marginFor(state, next, next.lead) - state.lead);
        assert.equal((packed & 3) - 1, next.gameOver ? 0 : extraTurn ? 1 : -1);
        assert.deepEqual([...kernel.root.subarray(0, 6), ...kernel.root.subarray(8, 14)], moverPits(next));
        seen.laps += path.length >= 13;
        seen.endings += next.gameOver;
        seen.captures += capture > 0;
      }
    }),
    4000,
  );
  assert(Object.values(seen).every((times) => times > 100), JSON.stringify(seen));
});

Deno.test("perft matches the native baseline", () => {
  const counts = [1, 6, 36, 213, 1233, 6956, 38116, 204921, 1087622, 5715603, 29814701];
  assert.deepEqual(counts.map((_, depth) => engines.mangala.engine.perft("start", depth)), counts);
});

Deno.test("perft leaves out games that end early, as the readable rules do", () => {
  const perft = (state, depth) =>
    depth === 0 ? 1 : state.legal.reduce((n, pit) => n + perft(state.after(pit), depth - 1), 0);
  check(fc.property(states(8), fc.integer({ min: 1, max: 5 }), (state, depth) => {
    assert.equal(engines[state.rules].engine.perft(state, depth), perft(state, depth));
  }));
});

Deno.test("the tablebase has the baseline's sums", () => {
  const expected = Deno.readTextFileSync(casePath("table-sums.csv")).split("\n").slice(1, 17);
  assert.deepEqual(expected.map((_, i) => Object.values(sliceSums(engines.mangala.kernel, i + 2)).join()), expected);
});

Deno.test("in every rule set, entries are the best of their children", () => {
  for (const rules of RULES_NAMES) {
    for (let stones = 2; stones <= 17; stones++) {
      assert.equal(verifySlice(engines[rules].kernel, stones, 1500, 1).example, null);
    }
  }
});

Deno.test("the tablebase is right where sowings lap the board", () => {
  const piled = states(17).filter((state) => Math.max(...moverPits(state).slice(0, 6)) >= 9);
  check(
    fc.property(piled, (state) => {
      const valueOf = (position) => engines[state.rules].kernel.tableValue(position);
      const children = state.legal.map((pit) => state.after(pit));
      assert.equal(valueOf(state), Math.max(...children.map((next) => marginFor(state, next, valueOf(next)))));
    }),
    1500,
  );
});

Deno.test("verifying finds a wrong entry", async () => {
  const { kernel } = await freshEngine("mangala", 4);
  kernel.bytesOf(sliceRegion(4))[500] += 2;
  assert.match(verifySlice(kernel, 4, 1e6, 1).example, /is stored as/);
});

Deno.test("the planned scratch space holds every pair of blocks", () => {
  for (let stones = 2; stones <= 26; stones++) {
    for (const [fewer, more] of blockPairs(stones).slice(0, -1)) {
      assert(engines.mangala.kernel.exports.planScratch(fewer, more, 0) <= scratchBytes(stones), `${fewer}+${more}`);
    }
  }
});

Deno.test("a table that cannot fit is refused, naming the memory", () => {
  const plan = { rules: "mangala", table: 26, threads: 16, hash: 512, sharedHash: true };
  checkFit(plan);
  assert.throws(() => checkFit({ ...plan, table: 28 }), /28 stones .* needs 6\.\d\d GB .* can address 4.29 GB/);
  assert.throws(() => checkFit(plan, 2e9), /this machine has 2.00 GB/);
});

Deno.test("a net of version 1 estimates as it did before there were more inputs", async () => {
  const { kernel, engine } = await freshEngine("mangala", 0);
  importNet(kernel, Deno.readFileSync(`${ROOT}tests/cases/version-1.net`));
  const positions = ["start", "4 11 5", "0,1,25,0,3,1/1/2,0,6,1,4,1/3/2"];
  assert.deepEqual(positions.map((position) => engine.estimate(position)), [2.265625, 2.609375, 5.28125]);
});

Deno.test("a net for other rules, or a damaged one, is refused", async () => {
  const { kernel, engine } = await freshEngine("kalah", 0);
  const file = exportNet(kernel);
  assert.throws(() => importNet(kernel, exportNet(engines.mangala.kernel)), /it has rules mangala, not kalah/);
  const relabelled = exportNet(engines.mangala.kernel);
  relabelled.set(new TextEncoder().encode(`"kalah"  `), new TextDecoder().decode(relabelled).indexOf(`"mangala"`));
  assert.throws(() => importNet(kernel, relabelled), /its checksum is wrong/);
  assert.throws(() => importNet(kernel, file.subarray(0, 9000)), /damaged/);
  assert.throws(() => importNet(kernel, new Uint8Array(5)), /not a mangala-net file/);
  assert.throws(() => engine.solve(GameState.start()), /plays kalah, but the position is mangala/);
});
