import assert from "node:assert/strict";
import * as fc from "fast-check";
import { GameState, parsePosition, replay } from "../../../engine/mod.ts";
import { marginFor } from "../../../engine/rules/game_state.ts";
import { openEngine } from "../../../pipelines/mod.ts";
import { check, minimax, moveValue, readCases, states } from "../../helpers.ts";
import { everyMind, freshMind } from "../minds.ts";

const cases = readCases("positions.jsonl");
const { engine } = await freshMind("mangala", 16, 16 << 20);

for (const [table, hashBytes] of [[0, 1 << 20], [4, 1024]]) {
  Deno.test(`the solver agrees with plain minimax, with ${table} stones of table and ${hashBytes} bytes of hash`, async () => {
    const minds = await everyMind(table, hashBytes);
    check(
      fc.property(states(8), (state) => {
        const { value, exact, low, high, moves } = minds[state.rules].engine.solve(state, { moves: true });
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

Deno.test("a budget ends when less than one node is left", () => {
  for (const nodes of [0.5, 300.25, NaN]) {
    let asked = 0;
    const stop = () => assert(++asked < 1000, `a limit of ${nodes} nodes never ran out`);
    assert.equal(engine.solve("start", { nodes, stop }).exact, false);
  }
});

Deno.test("a best line that runs out of nodes is cut short", async () => {
  using withBook = await openEngine({ table: 16 });
  let asked = 0;
  const stop = () => assert(++asked < 100_000, "the line's budget never ran out");
  const state = parsePosition("5,1,5,5,2,1/8/1,1,1,6,6,5/1/1");
  const { value, exact, pv } = withBook.solve(state, { stop });
  assert.deepEqual([value, exact, pv[0], state.after(...pv).gameOver], [10, true, 2, false]);
});

Deno.test("a net of noise changes no value", async () => {
  const { kernel, engine } = await freshMind("mangala", 12);
  kernel.net.forEach((_, i) => kernel.net[i] = i * 2654435761 >>> 13);
  for (const { position, value } of cases.filter(({ stones }) => stones <= 18)) {
    assert.equal(engine.solve(position).value, value);
  }
});

Deno.test("threads that race over a crowded hash prove the same values", async () => {
  using team = await openEngine({ table: 12, hash: 1, threads: 4, book: false });
  for (const { position, value, moves } of cases.filter(({ stones }) => stones >= 21 && stones <= 27)) {
    const solution = team.solve(position, { moves: true });
    assert.deepEqual([solution.value, solution.moves], [value, moves], position);
  }
});

Deno.test("Kalah with 2 and 3 stones a pit has its published values", async () => {
  for (const [rules, values] of [["kalah", [6, 2]], ["kalah-empty-capture", [10, 2]]]) {
    const { engine } = await freshMind(rules, 17, 16 << 20);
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
