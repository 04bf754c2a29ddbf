import assert from "node:assert/strict";
import { scoreOfElo } from "../../../analysis/ratings/elo.ts";
import { fitRatings } from "../../../analysis/ratings/fit.ts";
import { ResultTable } from "../../../analysis/ratings/result_table.ts";
import { Random } from "../../../engine/random.ts";
import { assertNear } from "../../helpers.ts";

function tableOf(...meetings) {
  const table = new ResultTable();
  for (const [first, second, points, games] of meetings) {
    for (let i = 0; i < games; i++) table.add(first, second, points);
  }
  return table;
}

Deno.test("known ratings fall inside the 95% intervals about 95% of the time", () => {
  const truth = { a: 0, b: 90, c: -140, d: 260 };
  const advantage = 30;
  const random = new Random(8);
  const inside = [];
  for (let trial = 0; trial < 500; trial++) {
    const table = new ResultTable();
    for (let game = 0; game < 480; game++) {
      const [first, second] = random.shuffled(Object.keys(truth));
      const score = scoreOfElo(truth[first] - truth[second] + advantage);
      const draws = 0.5 * Math.min(score, 1 - score);
      const roll = random.fraction();
      table.add(first, second, roll < draws ? 0.5 : roll < score + draws / 2 ? 1 : 0);
    }
    const { players, firstMoveElo, firstMoveError } = fitRatings(table, { name: "a", elo: 0 });
    inside.push(Math.abs(firstMoveElo - advantage) <= firstMoveError);
    for (const { name, elo, eloError } of players) {
      if (name !== "a") inside.push(Math.abs(elo - truth[name]) <= eloError);
    }
  }
  assertNear(inside.filter(Boolean).length / inside.length, 0.95, 0.02);
});

Deno.test("two players get the usual Elo, around a mean of zero", () => {
  const { players } = fitRatings(
    tableOf(["a", "b", 1, 30], ["a", "b", 0, 10], ["b", "A", 0, 30], ["b", "a", 1, 10], ["a", "a", 1, 5]),
  );
  assert.deepEqual(players.map(({ name, elo, games }) => [name, elo.toFixed(1), games]), [["a", "95.4", 80], [
    "b",
    "-95.4",
    80,
  ]]);
});

Deno.test("perfect scores are flagged, groups that never met stay apart, and every figure is finite", () => {
  const { players } = fitRatings(
    tableOf(["top", "a", 1, 50], ["a", "b", 0.5, 9], ["b", "a", 1, 1], ["x", "y", 0.5, 4]),
  );
  assert.deepEqual(players.map(({ name, group, unbounded }) => [name, group, unbounded]).slice(0, 3), [
    ["top", 1, true],
    ["b", 1, false],
    ["a", 1, false],
  ]);
  assert.deepEqual(players.slice(3).map(({ group }) => group), [2, 2]);
  assert(players.every(({ elo, eloError }) => Number.isFinite(elo) && eloError > 0 && eloError < 1000));
  assert.deepEqual(fitRatings(new ResultTable()).players, []);
  assert.throws(() => fitRatings(tableOf(["a", "b", 1, 1]), { name: "c", elo: 0 }), /anchor "c"/);
});

Deno.test("the intervals hold where a few openings suit some players, and are played again and again", () => {
  const names = ["a", "b", "c"], random = new Random(3);
  const inside = [];
  for (let trial = 0; trial < 400; trial++) {
    const table = new ResultTable();
    for (let opening = 0; opening < 10; opening++) {
      // All three are equally strong over all openings.
      const form = Object.fromEntries(names.map((name) => [name, 600 * random.fraction()]));
      for (const [first, second] of names.flatMap((one) => names.map((other) => [one, other]))) {
        const points = Number(random.fraction() < scoreOfElo(form[first] - form[second]));
        for (let repeat = 0; repeat < 5; repeat++) table.add(first, second, points, `${opening}`);
      }
    }
    const { players } = fitRatings(table, { name: "a", elo: 0 });
    inside.push(...players.filter(({ name }) => name !== "a").map(({ elo, eloError }) => Math.abs(elo) <= eloError));
  }
  assertNear(inside.filter(Boolean).length / inside.length, 0.96, 0.025);
});
