// Only the answers that benchmarks check are tested here, and never their times.
import assert from "node:assert/strict";
import { expectAgreement, expectSame } from "../../pipelines/dev/benchmarks/programs.ts";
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

Deno.test("bounds agree with the release's as long as they overlap", () => {
  const run = (low, high) => ({ lines: [{ position: "start", low, high }] });
  expectAgreement(run(2, 2), run(2, 48));
  assert.throws(() => expectAgreement(run(0, 0), run(2, 48)), /start differs: 0, but the release proves 2 to 48/);
  assert.throws(() => expectAgreement(run(4, 4), run(2, 2)), /start differs: 4, but the release proves 2$/);
});

Deno.test("--release times the commit that git has, and fails where its value is another", async () => {
  using product = productCopy();
  const git = (...args) => new Deno.Command("git", { args, cwd: product.root }).outputSync().stdout;
  function releaseWithValue(value) {
    const solution = { low: value, high: value, exact: true };
    product.write("pipelines/cli/main.ts", `console.log('${JSON.stringify(solution)}');`);
    git("add", "deno.json", "*/deno.json", "pipelines/cli/main.ts");
    git("-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Release");
    product.restore("pipelines/cli/main.ts");
    const commit = new TextDecoder().decode(git("rev-parse", "HEAD")).trim();
    product.edit("pipelines/dev/benchmarks/programs.ts", /RELEASE = "\w+"/, `RELEASE = "${commit}"`);
  }
  // The book gives the same value at once.
  product.edit("pipelines/dev/benchmarks/solving.ts", `ours("solve start --no-book"`, `ours("solve start"`);
  const bench = () => mangala("bench --release solve-start", { product });
  Deno.mkdirSync(product.path("tests"));
  git("init");
  assert.match((await bench()).stderr, /--release needs git, and a clone whose history has \w+/);
  releaseWithValue(0);
  const agreed = await bench();
  assert.match(agreed.stdout + agreed.stderr, /a draw.*\n.* s against the release's .* of its time/);
  releaseWithValue(2);
  const { code, stderr } = await bench();
  assert.equal(code, 1);
  assert.match(stderr, /differs: 0, but the release proves 2/);
});
