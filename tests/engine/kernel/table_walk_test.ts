import assert from "node:assert/strict";
import { GameState } from "../../../engine/mod.ts";
import { openEngine } from "../../../pipelines/mod.ts";
import { casePath, minimax } from "../../helpers.ts";

Deno.test("a walk gives each position of a slice once, with its value on move and off it", async () => {
  for (const rules of ["mangala", "kalah"]) {
    using engine = await openEngine({ rules, table: 6 });
    const entries = [...engine.walkTable(5)];
    assert.equal(new Set(entries.map(({ state }) => `${state}`)).size, entries.length);
    for (const { state, value, valueIfPassing } of entries) {
      assert.deepEqual([state.rules, state.stonesInPlay], [rules, 5]);
      assert.deepEqual([value, valueIfPassing], [minimax(state), 0 - minimax(GameState.from(state.pits, 2, rules))]);
    }
    assert.deepEqual([...engine.walkTable(0), ...engine.walkTable(1)], []);
    assert.throws(() => engine.walkTable(7), /has 6 stones: open one with \{ table: 7 \}/);
  }
});

Deno.test("a walk's count, sum and sum of squares are the baseline's", async () => {
  using engine = await openEngine({ table: 12 });
  const sums = [12, 0, 0, 0];
  for (const { value } of engine.walkTable(12)) [1, value, value ** 2].forEach((term, i) => sums[i + 1] += term);
  assert(Deno.readTextFileSync(casePath("table-sums.csv")).split(/\r?\n/).includes(`${sums}`), `${sums}`);
});
