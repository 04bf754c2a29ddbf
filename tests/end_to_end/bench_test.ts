// Only the answers that benchmarks check are tested here, and never their times.
import assert from "node:assert/strict";
import { expectSame } from "../../pipelines/dev/benchmarks/measurement.ts";
import { assertRefused, mangala } from "../helpers.ts";

Deno.test("bench runs the benchmarks that are named, and reports each", async () => {
  const { code, stdout, stderr } = await mangala("bench signature perft endgame");
  assert.equal(code, 0, stderr);
  assert.match(stdout, /^signature +handSearch \d+.*\nperft +perft 11 .* lines\/s\n +[\d.]+ s\nendgame /);
  await assertRefused("bench sorting", /unknown benchmark "sorting": choose signature/);
});

Deno.test("a wrong answer fails a benchmark", () => {
  assert.throws(() => expectSame("the start", [2, true], [0, true]), /the start: \[2,true\], not \[0,true\]/);
});
