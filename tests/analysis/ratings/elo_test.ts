import assert from "node:assert/strict";
import * as fc from "fast-check";
import { estimateElo, sprt } from "../../../analysis/mod.ts";
import { MatchTally } from "../../../analysis/ratings/match.ts";
import { assertNear, casePath, check } from "../../helpers.ts";

const figures = JSON.parse(Deno.readTextFileSync(casePath("statistics.json")));
const countsOf = ({ pairs, wdl }) => pairs ?? wdl.toReversed();

Deno.test("Elo, normalised Elo and LOS match fastchess", () => {
  for (const { pairs, wdl, ...expected } of figures.elo) {
    const estimate = estimateElo(countsOf({ pairs, wdl }));
    for (const [name, value] of Object.entries(expected)) {
      assertNear(estimate[name], value, figures.tolerance[name] ?? figures.tolerance.elo, name);
    }
  }
});

Deno.test("the SPRT matches fastchess", () => {
  for (const { model, bounds: [elo0, elo1], llr, ...results } of figures.sprt) {
    assertNear(sprt(countsOf(results), { elo0, elo1, model }).llr, llr, figures.tolerance.llr);
  }
});

Deno.test("no results give NaN or an infinity", () => {
  const counts = fc.array(fc.constantFrom(0, 0, 0, 1, 3, 50, 100000), { minLength: 5, maxLength: 5 });
  const bounds = fc.constantFrom([0, 5], [-200, 200], [0, 200], [-5, 0]);
  check(
    fc.property(counts, bounds, fc.constantFrom("normalized", "logistic"), (pairs, [elo0, elo1], model) => {
      for (const figure of Object.values(estimateElo(pairs))) assert(figure === null || Number.isFinite(figure));
      assert.notEqual(estimateElo(pairs).eloError, 0);
      assert(Number.isFinite(sprt(pairs, { elo0, elo1, model }).llr));
    }),
    500,
  );
});

Deno.test("identical results give bounds, and still decide an SPRT", () => {
  const perfect = estimateElo([0, 0, 0, 0, 10]);
  const tied = estimateElo([0, 0, 100, 0, 0]);
  assert.deepEqual([perfect.elo, perfect.eloError, perfect.eloHigh], [null, null, null]);
  assertNear(perfect.eloLow, 182.7, 0.1);
  assert.deepEqual([tied.elo, tied.eloError], [0, null]);
  assertNear(tied.eloHigh, 10.3, 0.1);
  const bounds = { elo0: 0, elo1: 5, model: "normalized" };
  assert.deepEqual([[0, 0, 0, 0, 150], [150, 0, 0, 0, 0], [0, 0, 0, 0, 9]].map((c) => sprt(c, bounds).decision), [
    "H1",
    "H0",
    null,
  ]);
});

Deno.test("a match tallies pairs, sides and the paired margin", () => {
  const tally = new MatchTally();
  const game = (margin, movedFirst) => ({ points: (Math.sign(margin) + 1) / 2, margin, movedFirst });
  for (const [a, b] of [[4, -2], [6, 0], [2, 2], [8, -8], [10, -2]]) tally.add(`${a}`, game(a, true), game(b, false));
  const { wins, draws, losses, pairs, margin, marginError, firstPlayerScore } = tally.statistics();
  assert.deepEqual([wins, draws, losses, pairs, margin, firstPlayerScore], [6, 1, 3, [0, 0, 3, 1, 1], 2, 0.85]);
  assertNear(marginError, 2.776 * Math.sqrt(2.5 / 5), 0.01);
});

Deno.test("an opening is one sample, however often it is played", () => {
  const game = (points, movedFirst) => ({ points, margin: 8 * points - 4, movedFirst });
  function statistics(repeats) {
    const tally = new MatchTally();
    [[1, 1], [1, 0], [1, 0.5], [0, 0], [1, 1], [0.5, 0]].slice(0, repeats.length).forEach(([a, b], opening) => {
      for (let i = 0; i < repeats[opening]; i++) tally.add(`${opening}`, game(a, true), game(b, false));
    });
    const { elo, eloError, los, margin, marginError, openings } = tally.statistics();
    return { elo, eloError, los, margin, marginError, openings, firstPairs: tally.firstPairs };
  }
  const once = statistics([1, 1, 1, 1, 1, 1]);
  assert.deepEqual(statistics([90, 1, 7, 2, 40, 3]), once);
  assert.equal(once.eloError, estimateElo([1, 1, 1, 1, 2]).eloError);
  const { eloError, los, marginError } = statistics([100, 100, 100, 100]);
  assert.deepEqual([eloError, los, marginError], [null, null, null]);
});

Deno.test("fewer than five results give no bound and no verdict, even if they are all alike", () => {
  assert.deepEqual([4, 5].map((wins) => estimateElo([0, 0, 0, 0, wins]).eloLow !== null), [false, true]);
  const wide = { elo0: -200, elo1: 200, model: "logistic" };
  const [four, five] = [4, 5].map((wins) => sprt([0, 0, 0, 0, wins], wide));
  assert(four.llr > four.llrBound);
  assert.deepEqual([four.decision, five.decision], [null, "H1"]);
});
