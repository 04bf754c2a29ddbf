import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { decodeText } from "../../../analysis/decoding/decode_text.ts";
import { unzipped } from "../../../analysis/decoding/parts.ts";
import { gunzip } from "../../../pipelines/system/files/text.ts";
import { check } from "../../helpers.ts";

const TEXT = `[Player1 "Şule"]\n[Player2 "Çağrı"]\n3 5 9 7 *\n`;
const WINDOWS = Buffer.from(`[Player1 "\xdeule"]\r\n[Player2 "\xc7a\xf0r\xfd"]\r\n3 5 9 7 *\r\n`, "latin1");
const utf16 = (text) => Buffer.from(text, "utf16le");

async function* generated(chunks) {
  yield* chunks;
}

const decoded = async (chunks, encoding) =>
  (await Array.fromAsync(decodeText(unzipped(generated(chunks), gunzip), encoding))).join("");

Deno.test("each encoding is found, gzipped or not", async () => {
  const marked = `\ufeff${TEXT}`;
  for (const bytes of [TEXT, marked, utf16(marked), utf16(marked).swap16(), WINDOWS, TEXT.replaceAll("\n", "\r")]) {
    assert.equal(await decoded([Buffer.from(bytes)]), TEXT);
    assert.equal(await decoded([gzipSync(bytes)]), TEXT);
  }
  assert.equal(await decoded([Buffer.from("A,B,\xbd-\xbd", "latin1")]), "A,B,½-½");
});

Deno.test("the first letter that is not ASCII decides, however late it comes and wherever a chunk ends", async () => {
  const plain = "3 5 9 7 *\n".repeat(5000);
  for (const rest of [WINDOWS, Buffer.from(TEXT)]) {
    const bytes = Buffer.concat([Buffer.from(plain), rest]);
    for (let cut = plain.length; cut < bytes.length; cut++) {
      assert.equal(await decoded([bytes.subarray(0, cut), bytes.subarray(cut)]), plain + TEXT);
    }
  }
});

Deno.test("mixed encodings, and UTF-16 with no mark, are refused and never misread", async () => {
  const plain = Buffer.from("3 5 9 7 *\n".repeat(500)), parts = [Buffer.from(TEXT), WINDOWS, Buffer.from("Çağrı")];
  for (const files of [parts.slice(0, 2), parts.slice(1), [utf16(TEXT)], [utf16("4 11\n").swap16()]]) {
    await assert.rejects(decoded([Buffer.concat(files)]), /--encoding/);
    await assert.rejects(decoded(files.flatMap((file) => [file, plain])), /--encoding/);
  }
});

Deno.test("joined gzip files read as one, wherever the chunks are cut", async () => {
  const members = [TEXT, "", TEXT, TEXT].map((part) => gzipSync(part));
  const whole = Buffer.concat(members);
  assert.equal(await decoded(members), TEXT.repeat(3));
  for (let cut = 4; cut < whole.length; cut++) {
    assert.equal(await decoded([whole.subarray(0, cut), whole.subarray(cut)]), TEXT.repeat(3), `${cut}`);
  }
});

Deno.test("gzip that is cut, changed or followed by something else is never passed over", async () => {
  const member = gzipSync(TEXT);
  const changed = member.with(-6, member.at(-6) ^ 1);
  for (const rest of [member.subarray(0, -1), changed, Buffer.from(TEXT), Buffer.concat([Buffer.alloc(3), member])]) {
    for (const chunks of [[member, rest], [Buffer.concat([member, rest])]]) {
      await assert.rejects(decoded(chunks), /damaged or cut short/);
    }
  }
});

Deno.test("a named encoding is used as it is, and text that is not in it is refused", async () => {
  assert.equal(await decoded([Buffer.from([0xcf, 0xe5, 0xf2, 0xff])], "windows-1251"), "Петя");
  assert.equal(await decoded([utf16("4")], "utf-16le"), "4");
  await assert.rejects(decoded([WINDOWS], "utf-8"), /it is not utf-8 text/);
});

Deno.test("text is the same wherever its chunks are cut", async () => {
  const lines = fc.array(fc.constantFrom("\r\n", "\r", "\n", "ş", "盤", "😀", "3 5 "), { maxLength: 30 });
  await check(fc.asyncProperty(lines, fc.nat(), fc.constantFrom("utf8", "utf16le"), async (parts, place, encoding) => {
    const text = TEXT + parts.join("");
    const bytes = Buffer.from(`\ufeff${text}`, encoding);
    const cut = 20 + place % (bytes.length - 20);
    assert.equal(await decoded([bytes.subarray(0, cut), bytes.subarray(cut)]), text.replace(/\r\n?/g, "\n"));
  }));
});
