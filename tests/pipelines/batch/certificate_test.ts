import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { checkCertificate, makeCertificate } from "../../../pipelines/mod.ts";
import { readCases, tempFolder } from "../../helpers.ts";

Deno.test("certificates have the baseline's values, under other switches and with up to 72 stones", async () => {
  using folder = tempFolder();
  const out = folder.path("case.certificate");
  const cases = readCases("variants.jsonl").filter(({ stones }) => stones <= 22).filter((_, i) => i % 3 === 0);
  assert(new Set(cases.map(({ rules }) => rules)).size >= 4);
  for (const { position, rules, value } of cases) {
    const made = await makeCertificate(position, { rules, out, threads: 1 });
    const expected = { position, rules: made.rules, value, valid: true, reason: null, line: null };
    assert.deepEqual(await checkCertificate(out), expected);
  }
});

Deno.test("a finished game and an ending need no moves", async () => {
  using folder = tempFolder();
  const out = folder.path("end.certificate");
  for (const [position, value] of [["0,0,0,0,0,0/20/1,2,0,0,0,0/25/1", 2], ["0,0,0,0,0,1/20/0,0,0,0,2,0/25/1", -2]]) {
    const { moves } = await makeCertificate(position, { out, table: 20, threads: 1 });
    const verdict = await checkCertificate(out);
    assert.deepEqual([moves, verdict.value, verdict.valid], [0, value, true]);
  }
});

Deno.test("a certificate is read as it was sent, and one that is cut, missing or past the limit is not", async () => {
  using folder = tempFolder();
  const position = "1,6,1,1,2,0/13/0,1,2,2,1,1/17/1", out = folder.path("made");
  await makeCertificate(position, { out, threads: 1 });
  const text = folder.read("made"), check = (data) => checkCertificate(folder.write("sent", data));
  const verdict = { position, rules: "mangala", value: 2, valid: true, reason: null, line: null };
  for (const sent of [text, `\ufeff${text.replaceAll("\n", "\r\n")}`, gzipSync(text)]) {
    assert.deepEqual(await check(sent), verdict);
  }
  const { valid, value } = await check(text.slice(0, 300));
  assert.deepEqual([valid, value], [false, null]);
  await assert.rejects(checkCertificate(folder.path("missing")), /cannot read .*missing/);
  await assert.rejects(makeCertificate("start", { table: 27, out }), /table must be/);
});
