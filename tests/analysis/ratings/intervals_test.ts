import assert from "node:assert/strict";
import { estimateMean } from "../../../analysis/mod.ts";
import { Random } from "../../../engine/random.ts";
import { assertNear } from "../../helpers.ts";

Deno.test("with one number a sample, a mean's interval is Student's, and copies within a sample do not narrow it", () => {
  for (const copies of [1, 50]) {
    const { mean, low, high } = estimateMean([1, 2, 3, 4, 5].map((x) => Array(copies).fill(x)));
    assert.equal(mean, 3);
    assertNear(high, 3 + 2.776 * Math.sqrt(0.5), 0.01);
    assertNear(low, 3 - 2.776 * Math.sqrt(0.5), 0.01);
  }
});

Deno.test("a mean has no bounds from too few samples, or from samples that are all alike", () => {
  assert.deepEqual(estimateMean([[1, 2, 3], [6]]), { mean: 3, low: null, high: null });
  assert.deepEqual(estimateMean(Array(9).fill([0, 1])), { mean: 0.5, low: null, high: null });
});

Deno.test("a mean's interval holds the truth 95 times in 100, though samples differ in size and in level", () => {
  const random = new Random(1);
  const sample = (level = random.fraction()) =>
    Array.from({ length: 1 + random.below(12) }, () => level + random.fraction());
  const trials = Array.from({ length: 1000 }, () => estimateMean(Array.from({ length: 40 }, () => sample())));
  assertNear(trials.filter(({ low, high }) => low < 1 && 1 < high).length / 1000, 0.95, 0.02);
});
