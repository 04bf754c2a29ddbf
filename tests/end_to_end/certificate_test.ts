import assert from "node:assert/strict";
import which from "which";
import { makeCertificate } from "../../pipelines/mod.ts";
import { assertRefused, mangala, mangalaJson, outcome, PIPES, ROOT, tempFolder } from "../helpers.ts";

const MIDGAME = "1,6,1,1,2,0/13/0,1,2,2,1,1/17/1";

Deno.test("make writes the same file whatever the threads and the cache, and check reads it from stdin", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root, env: { MANGALA_CACHE: folder.path("cache") } };
  const make = "certificate make start --stones 2 --rules kalah";
  const [made] = await mangalaJson(`${make} --threads 1 --out first`, options);
  await mangalaJson(`${make} --threads 2 --out second`, options);
  const input = folder.read("first");
  assert(made.moves > 1000 && made.bytes === input.length && input === folder.read("second"));
  assert.deepEqual(await mangalaJson("certificate check -", { input }), [
    { position: "2,2,2,2,2,2/0/2,2,2,2,2,2/0/1", rules: "kalah", value: 6, valid: true, reason: null, line: null },
  ]);
  await assertRefused("certificate make start", /--out/, options);
});

Deno.test("check exits with 1 and shows where a false certificate breaks down", async () => {
  using folder = tempFolder();
  await makeCertificate(MIDGAME, { out: folder.path("true"), threads: 1 });
  const path = folder.write("false", folder.read("true").replace(`"value": 2`, `"value": 4`));
  const { code, stdout } = await mangala(["certificate", "check", path]);
  assert.equal(code, 1);
  assert.match(stdout, /^value: 4\nvalid: false\nreason: P1 needs 4 or more, but .*\nline: \d+ [^]* to move/m);
});

Deno.test("a copy of the checker runs alone", { ignore: !which.sync("node", { nothrow: true }) }, async () => {
  using folder = tempFolder();
  const checker = folder.write("a folder/check.mjs", Deno.readFileSync(`${ROOT}pipelines/check_certificate.mjs`));
  await makeCertificate(MIDGAME, { out: folder.path("true"), threads: 1 });
  folder.write("false", folder.read("true").replace(`"value": 2`, `"value": 0`));
  for (const [program, ...flags] of [["node"], [Deno.execPath(), "run", "--allow-read"]]) {
    const run = (...names) =>
      outcome(new Deno.Command(program, { args: [...flags, checker, ...names], cwd: folder.root, ...PIPES }).spawn());
    const [right, wrong, missing] = [await run("true"), await run("false"), await run("missing")];
    assert.deepEqual([right.code, wrong.code, missing.code, (await run("true", "false")).code], [0, 1, 2, 2]);
    assert.equal(right.stdout, `position: ${MIDGAME}\nrules: mangala\nvalue: 2\nvalid: true\n`);
    assert.match(wrong.stdout, /^valid: false\nreason: .*\nline: \d+ \d+/m);
  }
});
