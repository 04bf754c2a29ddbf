import assert from "node:assert/strict";
import { courseOf } from "../../../analysis/coaching/progress.ts";
import { scoreOfElo } from "../../../analysis/ratings/elo.ts";
import { Random } from "../../../engine/random.ts";
import { assertNear } from "../../helpers.ts";

const day = (index) => new Date(Date.UTC(2026, 0, 1 + index)).toISOString().slice(0, 10);

/** Forty games, two a day, against opponents who get stronger. */
function season(seed, levelAt) {
  const random = new Random(seed);

  return Array.from({ length: 40 }, (_, game) => {
    const against = 10 * game - 200, { elo, accuracy } = levelAt(game);
    const points = Number(random.fraction() < scoreOfElo(elo - against));
    return { date: day(game >> 1), accuracy: accuracy + 40 * (random.fraction() - 0.5), rated: { points, against } };
  });
}

const seasons = (levelAt) => Array.from({ length: 400 }, (_, seed) => courseOf(season(seed, levelAt)));
const shareOf = (items, holds) => items.filter(holds).length / items.length;
const isClear = (rise) => rise.low > 0 || rise.high < 0;

Deno.test("a steady player's intervals hold their level, and stronger opponents do not pass for a fall", () => {
  const courses = seasons(() => ({ elo: 50, accuracy: 70 })), periods = courses.flatMap(({ periods }) => periods);
  assert(shareOf(periods, ({ accuracy }) => accuracy.low <= 70 && accuracy.high >= 70) > 0.93);
  assert(shareOf(periods, ({ rating }) => rating.low <= 50 && rating.high >= 50) > 0.93);
  assert(shareOf(courses, ({ accuracyRise }) => isClear(accuracyRise)) < 0.07);
  assert(shareOf(courses, ({ scoreRise }) => isClear(scoreRise)) < 0.07);
});

Deno.test("real progress shows", () => {
  const courses = seasons((game) => game < 20 ? { elo: -400, accuracy: 55 } : { elo: 400, accuracy: 75 });
  assert(shareOf(courses, ({ accuracyRise, scoreRise }) => accuracyRise.low > 0 && scoreRise.low > 0) > 0.9);
});

Deno.test("periods go by date and keep a day whole, or else by the archive's order", () => {
  const spans = (outings) => courseOf(outings).periods.map(({ first, last, games }) => [first, last, games]);
  const outings = Array.from({ length: 21 }, (_, game) => ({ date: day(Math.floor(game / 3)), accuracy: 50 }))
    .reverse();
  assert.deepEqual(spans([...outings, { accuracy: 0 }]), [[day(0), day(3), 12], [day(4), day(6), 9]]);
  assert.equal(courseOf([...outings, { accuracy: 0 }]).undated, 1);
  assert.deepEqual(spans(outings.map(() => ({ date: day(0), accuracy: 50 }))), [[1, 11, 11], [12, 21, 10]]);
});

Deno.test("a few games give no interval, and all wins give only a least rating", () => {
  const wins = (count) => courseOf(Array(count).fill({ accuracy: 90, rated: { points: 1, against: 100 } }));
  assert.deepEqual([wins(2).periods[0].accuracy, wins(2).periods[0].rating, wins(9).accuracyRise], [
    undefined,
    undefined,
    undefined,
  ]);
  const { estimate, low } = wins(8).periods[0].rating;
  assert.equal(estimate, Infinity);
  assertNear(low, 100 + 400 * Math.log10(8 / 1.96 ** 2), 0.1);
});
