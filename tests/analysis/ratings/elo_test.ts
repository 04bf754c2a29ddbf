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
  for (const [a, b] of [[4, -2], [6, 0], [2, 2], [8, -8], [10, -2]]) tally.add(game(a, true), game(b, false));
  const { wins, draws, losses, pairs, margin, marginError, firstPlayerScore } = tally.statistics();
  assert.deepEqual([wins, draws, losses, pairs, margin, firstPlayerScore], [6, 1, 3, [0, 0, 3, 1, 1], 2, 0.85]);
  assertNear(marginError, 2.776 * Math.sqrt(2.5 / 5), 0.01);
});
