// The kernel against the readable rules, under all 24 combinations of switches and at 72 stones.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { UNKNOWN } from "../../../engine/kernel/exports.ts";
import { rowCount, tableBytes } from "../../../engine/kernel/memory_map.ts";
import { ALL_RULES, GameState, randomPositions } from "../../../engine/mod.ts";
import { positionKey, positionOfKey } from "../../../engine/notation/position.ts";
import { fromMoverPits, marginFor, moverPits } from "../../../engine/rules/game_state.ts";
import { Book } from "../../../engine/search/book.ts";
import { verifySlice } from "../../../pipelines/batch/tablebase.ts";
import { anySwitches, check, minimax, moveValue, states } from "../../helpers.ts";
import { everyEngine, freshEngine } from "../engines.ts";

const FEWEST_HASH_BYTES = 2048;
const engines = await everyEngine(5, FEWEST_HASH_BYTES, ALL_RULES);

/** 71 stones in one pit, and the last one in the other row. */
const greatestPiles = fc.tuple(fc.nat(11), fc.nat(5), anySwitches).map(([pile, lone, rules]) =>
  fromMoverPits(Array(12).fill(0).with(pile, 71).with(pile < 6 ? 6 + lone : lone, 1), rules)
);

/** One row has a stone or two near its treasury, and the other has all the rest, so a sweep may take nearly all. */
const lopsided = fc.record({
  few: fc.array(fc.integer({ min: 3, max: 5 }), { minLength: 1, maxLength: 3 }),
  many: fc.array(fc.nat(5), { minLength: 64, maxLength: 69 }),
  player: fc.constantFrom(1, 2),
  rules: anySwitches,
}).map(({ few, many, player, rules }) => {
  const pits = Array(14).fill(0);
  for (const pit of [...few, ...many.map((pit) => 7 + pit)]) pits[pit]++;
  return GameState.from(pits, player, rules);
});

Deno.test("the kernel sows as the readable rules do, a pit of 71 too", () => {
  check(
    fc.property(fc.oneof(states(72, anySwitches), states(5, anySwitches), greatestPiles, lopsided), (state) => {
      const { kernel } = engines[state.rules];
      for (const pit of state.legal) {
        const { state: next, extraTurn } = state.play(pit);
        kernel.setRoot(state);
        const packed = kernel.exports.playAtRoot(pit % 7);
        assert.equal(packed >> 2, marginFor(state, next, next.lead) - state.lead);
        assert.equal((packed & 3) - 1, next.gameOver ? 0 : extraTurn ? 1 : -1);
        assert.deepEqual([...kernel.root.subarray(0, 6), ...kernel.root.subarray(8, 14)], moverPits(next));
      }
    }),
    4000,
  );
});

Deno.test("under every combination, the solver agrees with plain minimax", () => {
  check(
    fc.property(states(7, anySwitches), (state) => {
      const { value, exact, moves } = engines[state.rules].engine.solve(state, { moves: true });
      assert.deepEqual([value, exact], [minimax(state), true]);
      assert.deepEqual(moves, Object.fromEntries(state.legal.map((pit) => [pit, moveValue(state, pit)])));
    }),
    480,
  );
});

Deno.test("under every combination, the tablebase's entries are the best of their children", async () => {
  for (const rules of ALL_RULES) {
    const { kernel } = await freshEngine(rules, 15);
    for (const stones of [3, 8, 15]) assert.equal(verifySlice(kernel, stones, 1000, 1).example, null);
  }
});

/** By the readable rules. That is mostly quick for nearly all the stones or nearly none, and a slow case is dropped. */
function reaches(state, target, budget = { nodes: 1500 }) {
  fc.pre(budget.nodes-- > 0);
  if (state.lead - state.stonesInPlay >= target) return true;
  if (state.lead + state.stonesInPlay < target) return false;
  const children = state.legal.map((pit) => state.after(pit)).sort((a, b) => a.stonesInPlay - b.stonesInPlay);
  return children.some((next) =>
    next.player === state.player ? reaches(next, target, budget) : !reaches(next, 1 - target, budget)
  );
}

Deno.test("bounds and values beyond 63 stones either way are those of the readable rules", () => {
  const beyond = { won: 0, lost: 0 };
  check(
    fc.property(fc.oneof(lopsided, greatestPiles), (state) => {
      const { kernel, engine } = engines[state.rules];
      const stones = state.stonesInPlay;
      const targets = [0, 2].flatMap((short) => [stones - short, -stones + 2 + short]);
      const answers = targets.map((target) => [target, reaches(state, target)]);
      // The second time, they come from the hash.
      for (const [target, answer] of [...answers, ...answers]) {
        kernel.setRoot(state);
        kernel.exports.allowNodes(Infinity);
        const bound = kernel.exports.reaches(target);
        assert.equal(bound >= target, answer, `${state} ${state.rules} ${target}`);
      }
      const outcome = answers[2][1] ? "won" : answers[3][1] ? undefined : "lost";
      if (!outcome) return;
      const { value, exact } = engine.solve(state);
      assert(exact && reaches(state, value) && !reaches(state, value + 1), `${state} ${state.rules} ${value}`);
      beyond[outcome] += Math.abs(value) > 63;
    }),
    300,
  );
  assert(beyond.won >= 10 && beyond.lost >= 5, JSON.stringify(beyond));
});

/** The row with this many stones and this rank, by the running sums that rank it. */
function rowOfRank(stones, rank) {
  const choose = (n, k) => k === 0 ? 1 : choose(n - 1, k - 1) * n / k;
  const sums = [stones];
  for (let pit = 4; pit >= 0; pit--) {
    let sum = sums[0];
    while (choose(sum + pit, pit + 1) > rank) sum--;
    rank -= choose(sum + pit, pit + 1);
    sums.unshift(sum);
  }
  return sums.map((sum, pit) => sum - (sums[pit - 1] ?? 0));
}

function pitsOfNumber(number) {
  for (let stones = 0;; stones++) {
    for (let mine = 0; mine <= stones; mine++) {
      const lines = rowCount(mine), width = rowCount(stones - mine);
      if (number < lines * width) {
        return [...rowOfRank(mine, Math.floor(number / width)), ...rowOfRank(stones - mine, number % width)];
      }
      number -= lines * width;
    }
  }
}

Deno.test("a position's number leads back to it, so no two share one", () => {
  const mangala = fc.constant("mangala");
  const piles = greatestPiles.map((state) => fromMoverPits(moverPits(state)));
  check(
    fc.property(fc.oneof(states(72, mangala), states(4, mangala), piles), (state) => {
      assert.deepEqual(pitsOfNumber(engines.mangala.kernel.numberOf(state)), moverPits(state));
    }),
    1000,
  );
  assert(tableBytes(72) < 2 ** 47);
});

/** Whether the hash alone knows that the mover takes a stone. */
function knowsOfAStone(kernel, state, nodes = 0) {
  kernel.setRoot(state);
  kernel.exports.allowNodes(nodes);
  return kernel.exports.reaches(2 - state.stonesInPlay) !== UNKNOWN;
}

/** The unfinished positions whose numbers have the same 41 bits, which is all that an entry holds of them. */
function twinsOf(number) {
  const numbers = Array.from({ length: 64 }, (_, high) => number % 2 ** 41 + high * 2 ** 41);
  const real = numbers.filter((twin) => twin > tableBytes(5) && twin < tableBytes(72) && twin !== number);
  return real.map((twin) => fromMoverPits(pitsOfNumber(twin))).filter(({ gameOver }) => !gameOver);
}

Deno.test("in the smallest hash, what is proven of a position is not taken for another's", async () => {
  const { kernel } = await freshEngine("mangala", 5);
  const { address } = kernel.regions.proofHash;
  assert.throws(() => kernel.exports.useProofHash(address, FEWEST_HASH_BYTES - 32), WebAssembly.RuntimeError);
  for (const bytes of [FEWEST_HASH_BYTES, FEWEST_HASH_BYTES + 32, 3000]) {
    kernel.exports.useProofHash(address, bytes);
    for (const state of randomPositions(72, { seed: bytes }).take(30)) {
      kernel.bytesOf({ address, bytes }).fill(0);
      assert(knowsOfAStone(kernel, state, Infinity) && knowsOfAStone(kernel, state));
      const twins = twinsOf(kernel.numberOf(state));
      assert(twins.length > 45 && !twins.some((twin) => knowsOfAStone(kernel, twin)), `${state}`);
    }
  }
});

Deno.test("a free slot of the hash says nothing of the positions whose 41 bits are zero", async () => {
  const { kernel, engine } = await freshEngine("mangala", 5);
  const twins = twinsOf(0);
  assert(twins.length > 45 && !twins.some((state) => knowsOfAStone(kernel, state)));
  assert(twins.every((state) => !engine.solve(state, { nodes: 1 }).exact));
});

Deno.test("a book holds any count and any value", () => {
  const book = new Book("mangala:sweep=owner");
  const piles = Array.from(
    { length: 71 },
    (_, i) => fromMoverPits([i + 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0], book.rules),
  );
  piles.forEach((state, i) => book.set(state, { value: (-1) ** i * state.stonesInPlay, exact: true }));
  const read = Book.parse(`${book}`);
  piles.forEach((state, i) => {
    assert.deepEqual(positionOfKey(positionKey(state), book.rules), state);
    assert.equal(read.provenValue(state), (-1) ** i * (i + 2));
  });
});
