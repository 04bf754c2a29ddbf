import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import which from "which";
import { checkCertificate, makeCertificate } from "../../pipelines/mod.ts";
import { assertRefused, mangala, mangalaJson, outcome, PIPES, readCases, ROOT, tempFolder } from "../helpers.ts";

const MIDGAME = "1,6,1,1,2,0/13/0,1,2,2,1,1/17/1";

Deno.test("certificates have the baseline's values, under other switches and with up to 72 stones", async () => {
  using folder = tempFolder();
  const out = folder.path("case.certificate");
  const cases = readCases("variants.jsonl").filter(({ stones }) => stones <= 22).filter((_, i) => i % 3 === 0);
  assert(new Set(cases.map(({ rules }) => rules)).size >= 4);
  for (const { position, rules, value } of cases) {
    const made = await makeCertificate(position, { rules, out });
    const expected = { position, rules: made.rules, value, valid: true, reason: null, line: null };
    assert.deepEqual(await checkCertificate(out), expected);
  }
});

Deno.test("a finished game and an ending need no moves", async () => {
  using folder = tempFolder();
  const out = folder.path("end.certificate");
  for (const [position, value] of [["0,0,0,0,0,0/20/1,2,0,0,0,0/25/1", 2], ["0,0,0,0,0,1/20/0,0,0,0,2,0/25/1", -2]]) {
    const { moves } = await makeCertificate(position, { out, table: 20 });
    const verdict = await checkCertificate(out);
    assert.deepEqual([moves, verdict.value, verdict.valid], [0, value, true]);
  }
});

Deno.test("make writes the same file whatever the threads and the cache, and check reads it as it was sent", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root, env: { MANGALA_CACHE: folder.path("cache") } };
  const make = "certificate make start --stones 2 --rules kalah";
  const [made] = await mangalaJson(`${make} --threads 1 --out first`, options);
  await mangalaJson(`${make} --threads 2 --out second`, options);
  const text = folder.read("first");
  assert(made.moves > 1000 && made.bytes === text.length && text === folder.read("second"));

  folder.write("windows", `\ufeff${text.replaceAll("\n", "\r\n")}`);
  folder.write("packed.gz", gzipSync(text));
  for (const name of ["first", "windows", "packed.gz", "-"]) {
    assert.deepEqual(await mangalaJson(["certificate", "check", name], { ...options, input: text }), [
      { position: "2,2,2,2,2,2/0/2,2,2,2,2,2/0/1", rules: "kalah", value: 6, valid: true, reason: null, line: null },
    ]);
  }
});

Deno.test("check exits with 1 and shows where a false certificate breaks down", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  await mangalaJson(`certificate make ${MIDGAME} --out true`, options);
  folder.write("false", folder.read("true").replace(`"value": 2`, `"value": 4`));
  folder.write("cut", folder.read("true").slice(0, 300));

  const { code, stdout } = await mangala("certificate check false", options);
  assert.equal(code, 1);
  assert.match(stdout, /^value: 4\nvalid: false\nreason: P1 needs 4 or more, but .*\nline: \d+ [^]* to move/m);
  const cut = await mangala("certificate check cut --json", options);
  assert.deepEqual([cut.code, cut.json[0].valid, cut.json[0].value], [1, false, null]);
  await assertRefused("certificate check missing", /cannot read missing/, options);
  await assertRefused("certificate make start", /--out/, options);
  await assertRefused("certificate make start --table 27 --out new", /--table must be/, options);
});

Deno.test("a copy of the checker runs alone", { ignore: !which.sync("node", { nothrow: true }) }, async () => {
  using folder = tempFolder();
  const checker = folder.write("a folder/check.mjs", Deno.readFileSync(`${ROOT}pipelines/check_certificate.mjs`));
  await makeCertificate(MIDGAME, { out: folder.path("true") });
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
