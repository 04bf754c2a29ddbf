import assert from "node:assert/strict";
import { GradeTally } from "../../../analysis/review/grade.ts";
import { Random } from "../../../engine/random.ts";

Deno.test("the interval holds the true loss about 95% of the time, though a game's errors come together", () => {
  const random = new Random(1);
  const trials = 1000;
  let held = 0;
  for (let trial = 0; trial < trials; trial++) {
    const tally = new GradeTally();
    for (let game = 0; game < 30; game++) {
      // One game in four is a bad one. An error loses 4 on average, so a move loses 4 × (0.5 / 4 + 0.05 × 3 / 4).
      const errorRate = random.below(4) === 0 ? 0.5 : 0.05;
      for (let moves = 10 + random.below(20); moves > 0; moves--) {
        tally.add({ position: "", loss: random.fraction() < errorRate ? random.pick([2, 2, 2, 4, 10]) : 0 }, `${game}`);
      }
    }
    const { meanLossLow, meanLossHigh } = tally.grade();
    held += Number(meanLossLow <= 0.65 && 0.65 <= meanLossHigh);
  }
  assert(held > 0.92 * trials && held < 0.98 * trials, `${held}`);
});

Deno.test("the worst positions are distinct and in order, and figures that do not exist are null", () => {
  const tally = new GradeTally();
  assert.deepEqual(Object.values(tally.grade()), [0, null, 0, null, null, null, []]);
  for (const [position, loss] of [["a", 2], ["b", 6], ["a", 8], ["c", 0], ["b", 4]]) {
    tally.add({ position, loss }, "one");
  }
  const { worst, meanLoss, meanLossLow, bestShare } = tally.grade();
  assert.deepEqual([worst, meanLoss, meanLossLow, bestShare], [
    [{ position: "a", loss: 8 }, { position: "b", loss: 6 }],
    4,
    null,
    0.2,
  ]);
});
