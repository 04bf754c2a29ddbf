import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Engine } from "../../../engine/engine.ts";
import { Kernel, shareKernel } from "../../../engine/kernel/kernel.ts";
import { sliceRegion } from "../../../engine/kernel/memory_map.ts";
import { Team } from "../../../engine/kernel/team.ts";
import { GameState, parsePosition, replay } from "../../../engine/mod.ts";
import { marginFor } from "../../../engine/rules/game_state.ts";
import { finish } from "../../../engine/search/budget.ts";
import { ProofHash } from "../../../engine/search/proof_hash.ts";
import { Prover } from "../../../engine/search/prover.ts";
import { solvePosition } from "../../../engine/search/solving.ts";
import { bookAt, netPath, smallBookPath } from "../../../pipelines/host/engine_files.ts";
import { loadNet } from "../../../pipelines/host/open_engine.ts";
import { ThreadPool } from "../../../pipelines/host/thread_pool.ts";
import { openEngine } from "../../../pipelines/mod.ts";
import {
  check,
  minimax,
  moveValue,
  outcome,
  PIPES,
  readCases,
  ROOT,
  states,
  tempFolder,
  until,
} from "../../helpers.ts";
import { CHECKED, everyEngine, freshEngine } from "../engines.ts";

const cases = readCases("positions.jsonl");
const { engine } = await freshEngine("mangala", 16, 16 << 20);

for (const [table, hashBytes] of [[0, 1 << 20], [4, 2048]]) {
  Deno.test(`the solver agrees with plain minimax, with ${table} stones of table and ${hashBytes} bytes of hash`, async () => {
    const engines = await everyEngine(table, hashBytes);
    check(
      fc.property(states(8), (state) => {
        const { value, exact, low, high, moves } = engines[state.rules].engine.solve(state, { moves: true });
        const truth = minimax(state);
        assert.deepEqual([value, exact, low, high], [truth, true, truth, truth]);
        assert.deepEqual(moves, Object.fromEntries(state.legal.map((pit) => [pit, moveValue(state, pit)])));
      }),
      300,
    );
  });
}

Deno.test("every move of the cases with up to 30 stones has its proven value, and the line ends in it", () => {
  for (const { position, value, moves } of cases.filter(({ stones }) => stones <= 30)) {
    const state = parsePosition(position);
    const solution = engine.solve(state, { moves: true });
    assert.deepEqual([solution.value, solution.exact, solution.moves], [value, true, moves], position);
    const end = state.after(...solution.pv);
    assert.equal(marginFor(state, end, engine.solve(end).value), value);
    assert(end.gameOver || state.stonesInPlay > 24);
  }
});

Deno.test("a proof that runs out of nodes gives true bounds, and is not called exact", () => {
  let unfinished = 0;
  for (const { position, value } of cases.filter(({ stones }) => stones > 26)) {
    const solution = engine.solve(position, { nodes: 3000 });
    assert(
      solution.low <= value && value <= solution.high && solution.low <= solution.value &&
        solution.value <= solution.high,
    );
    assert.equal(solution.exact, solution.low === solution.high);
    unfinished += !solution.exact;
  }
  assert(unfinished > 30);
});

Deno.test("a proof that runs out of time has narrowed both bounds, and they hold", async () => {
  const { kernel, engine } = await freshEngine("mangala", 12, 4 << 20);
  // A clock that runs on nodes makes the test repeat.
  using restore = new DisposableStack();
  performance.now = () => kernel.exports.nodeCount() / 1000;
  restore.defer(() => delete performance.now);
  let narrowed = 0;
  const hard = cases.filter(({ stones }) => stones >= 40);
  for (const { position, value, stones } of hard.slice(0, 8)) {
    const { lead } = parsePosition(position);
    const told = [];
    const { low, high, exact, seconds } = engine.solve(position, { time: 40, onBounds: (now) => told.push(now) });
    assert(low <= value && value <= high && exact === (low === high) && seconds < 0.041, position);
    assert.deepEqual(told.at(-1), { low, high });
    narrowed += !exact && low > lead - stones && high < lead + stones;
  }
  assert(narrowed >= 6, `only ${narrowed} proofs were cut short with both bounds narrowed`);
});

Deno.test("a race looks further ahead, and so proves the same values in fewer nodes", () => {
  const nodes = { counted: 0, raced: 0 };
  for (const { position, value } of cases.filter(({ stones }) => stones >= 36 && stones <= 39).slice(0, 5)) {
    const counted = engine.solve(position, { nodes: 1e9 });
    engine.forget();
    const raced = engine.solve(position);
    assert.deepEqual([counted.value, raced.value], [value, value]);
    nodes.counted += counted.nodes;
    nodes.raced += raced.nodes;
  }
  assert(nodes.raced < nodes.counted, JSON.stringify(nodes));
});

Deno.test("after `forget`, a race repeats to the node", () => {
  const { position } = cases.find(({ stones }) => stones === 30);
  const [first, second] = [1, 2].map(() => (engine.forget(), { ...engine.solve(position), seconds: 0 }));
  assert.deepEqual(first, second);
});

Deno.test("a budget ends when less than one node is left", () => {
  for (const nodes of [0.5, 300.25, NaN]) {
    let asked = 0;
    const stop = () => assert(++asked < 1000, `a limit of ${nodes} nodes never ran out`);
    assert.equal(engine.solve("start", { nodes, stop }).exact, false);
  }
});

Deno.test("a best line that runs out of nodes is cut short", async () => {
  // The position has three best moves, and the net and the book decide which one comes first.
  using withBook = await openEngine({ table: 16, net: netPath("mangala") });
  withBook.useBook(bookAt(smallBookPath("mangala")));
  let asked = 0;
  const stop = () => assert(++asked < 100_000, "the line's budget never ran out");
  const state = parsePosition("5,1,5,5,2,1/8/1,1,1,6,6,5/1/1");
  const { value, exact, pv } = withBook.solve(state, { stop });
  assert.deepEqual([value, exact, pv[0], state.after(...pv).gameOver], [10, true, 2, false]);
});

Deno.test("a net of noise changes no value", async () => {
  const { kernel, engine } = await freshEngine("mangala", 12);
  kernel.net.forEach((_, i) => kernel.net[i] = i * 2654435761 >>> 13);
  for (const { position, value } of cases.filter(({ stones }) => stones <= 18)) {
    assert.equal(engine.solve(position).value, value);
  }
});

Deno.test("threads that race over a crowded hash prove the same values", async () => {
  const plan = { rules: "mangala", table: 12, hash: 1, threads: 4, sharedHash: true };
  for (const wasm of [CHECKED, undefined]) {
    const kernel = new Kernel(await shareKernel(plan, wasm));
    loadNet(kernel);
    finish(kernel.buildTable());
    const team = new Team(kernel);
    using helpers = new ThreadPool(kernel);
    const engine = new Engine({ kernel, team });
    const helping = [1, 2, 3].map((thread) => helpers.call(thread, "help", null));
    await until(() => engine.solve("start", { time: 5 }) && team.nodes > 0, "a helper thread to join in");

    let helped = 0;
    for (const { position, value, moves } of cases.filter(({ stones }) => stones >= 21 && stones <= 27)) {
      const before = team.nodes;
      const solution = engine.solve(position, { moves: true });
      assert.deepEqual([solution.value, solution.moves], [value, moves], position);
      helped += team.nodes > before;
    }
    team.dismiss();
    await Promise.all(helping);
    assert(helped >= 5, `helpers took part in only ${helped} proofs`);
  }
});

Deno.test("the checked build searches the same nodes as the one that ships", async () => {
  using shipped = await openEngine({ table: 16, hash: 16, book: false });
  for (const { position } of cases.filter(({ stones }) => stones >= 24 && stones <= 26)) {
    const [checked, plain] = [engine, shipped].map((one) => one.solve(position, { nodes: 200_000 }));
    assert.deepEqual({ ...checked, seconds: 0 }, { ...plain, seconds: 0 });
  }
});

Deno.test("the checked build traps on a target of the wrong parity, and on a table that cannot be right", async () => {
  const { kernel, engine } = await freshEngine("mangala", 8);
  const state = parsePosition("1,2,0,1,1,1/19/0,1,1,1,0,1/19/1");
  const trap = (error) => error instanceof WebAssembly.RuntimeError && /solver\/prove/.test(error.stack);
  kernel.setRoot(state);
  assert.throws(() => kernel.exports.reaches(1), trap);
  for (let stones = 1; stones <= 8; stones++) kernel.bytesOf(sliceRegion(stones)).fill(40);
  assert.throws(() => engine.solve(state), trap);
});

Deno.test("a proof is right when the table grows between its slices", async () => {
  const { kernel } = await freshEngine("mangala", 14);
  const prover = new Prover(kernel, new ProofHash(kernel, { ...kernel.regions.proofHash, bytes: 1 << 20 }));
  let grown = 0;
  for (const { position, value, moves } of cases.filter(({ stones }) => stones >= 20 && stones <= 23)) {
    kernel.tableStones = 8;
    prover.hash.clear();
    const task = solvePosition(prover, parsePosition(position), { moves: true, slice: 2000 });
    let step;
    while (!(step = task.next()).done) kernel.tableStones = Math.min(kernel.tableStones + 1, 14);
    assert.deepEqual([step.value.value, step.value.exact, step.value.moves], [value, true, moves], position);
    grown += kernel.tableStones > 8;
  }
  assert(grown >= 10, `the table grew during only ${grown} proofs`);
});

Deno.test("values are right while other threads build the table", async () => {
  using cache = tempFolder();
  const small = new Map(cases.filter(({ stones }) => stones >= 8 && stones <= 20).map((one) => [one.position, one]));
  const args = ["run", "-q", "-A", `${ROOT}tests/engine/search/while_growing.ts`];
  const options = { args, env: { MANGALA_CACHE: cache.root }, ...PIPES };
  const { json, stderr } = await outcome(
    new Deno.Command(Deno.execPath(), options).spawn(),
    [...small.keys()].join("\n"),
  );
  for (const { position, value, exact, moves } of json) {
    assert.deepEqual([value, exact, moves], [small.get(position).value, true, small.get(position).moves], position);
  }
  const sizes = new Set(json.flatMap(({ tables }) => tables));
  assert(sizes.size >= 5, `values were given with only these tables: ${[...sizes]} ${stderr}`);
});

Deno.test("Kalah with 2 and 3 stones a pit has its published values", async () => {
  for (const [rules, values] of [["kalah", [6, 2]], ["kalah-empty-capture", [10, 2]]]) {
    const { engine } = await freshEngine(rules, 17, 16 << 20);
    assert.deepEqual([2, 3].map((stones) => engine.solve(GameState.start(rules, stones)).value), values);
  }
});

Deno.test("perfect never finishes below the value that it started from", () => {
  cases.filter(({ stones }) => stones >= 20 && stones <= 26).forEach(({ position, value }, seed) => {
    const start = parsePosition(position), moves = [];
    for (let state = start; !state.gameOver; state = state.after(moves.at(-1))) {
      const player = state.player === start.player ? "perfect" : ["perfect", "medium", "random"][seed % 3];
      moves.push(engine.analyze(state, { player, seed: seed + moves.length }).best);
    }
    const end = replay({ start, moves }).at(-1).state;
    assert(marginFor(start, end, end.lead) >= value, position);
  });
});
