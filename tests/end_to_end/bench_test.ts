// Only the answers that benchmarks check are tested here, and never their times.
import assert from "node:assert/strict";
import { expectAgreement, expectSame } from "../../pipelines/dev/benchmarks/programs.ts";
import { SOLVING } from "../../pipelines/dev/benchmarks/solving.ts";
import { assertRefused, mangala, tempFolder } from "../helpers.ts";

Deno.test("bench runs the benchmarks that are named, and reports each", async () => {
  const { code, stdout, stderr } = await mangala("bench signature perft endgame");
  assert.equal(code, 0, stderr);
  assert.match(stdout, /^signature +handSearch \d+.*\nperft +perft 11 .* lines\/s\n +[\d.]+ s\nendgame /);
  await assertRefused("bench sorting", /unknown benchmark "sorting": choose signature/);
});

Deno.test("a wrong answer fails a benchmark", () => {
  assert.throws(() => expectSame("the start", [2, true], [0, true]), /the start: \[2,true\], not \[0,true\]/);
});

Deno.test("bounds agree with the release's as long as they overlap", () => {
  const run = (low, high) => ({ lines: [{ position: "start", low, high }] });
  expectAgreement(run(2, 2), run(2, 48));
  assert.throws(() => expectAgreement(run(0, 0), run(2, 48)), /start differs: 0, but the release proves 2 to 48/);
  assert.throws(() => expectAgreement(run(4, 4), run(2, 2)), /start differs: 4, but the release proves 2$/);
});

Deno.test("a benchmark has the release's time, and fails where the release's value is another", async () => {
  const solved = (value, seconds) => ({ seconds, lines: [{ value, low: value, high: value, exact: true, nodes: 1 }] });
  const beside = (release) =>
    SOLVING["solve-start"]({ ours: () => solved(0, 1), release: () => release, baseline() {} });
  const { text, seconds, releaseSeconds } = await beside(solved(0, 3));
  assert.deepEqual([text.includes("a draw"), seconds, releaseSeconds], [true, 1, 3]);
  await assert.rejects(beside(solved(2, 3)), /differs: 0, but the release proves 2/);
});

Deno.test("--release exits with 1 where git cannot give the release", async () => {
  using empty = tempFolder();
  const { code, stderr } = await mangala("bench --release solve-start", { env: { PATH: empty.root } });
  assert.equal(code, 1);
  assert.match(stderr, /--release needs git, and a clone whose history has \w+/);
});
