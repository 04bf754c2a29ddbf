import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { decodeText } from "../../analysis/decode_text.ts";
import { check } from "../helpers.ts";

const TEXT = `[Player1 "Şule"]\n[Player2 "Çağrı"]\n3 5 9 7 *\n`;
const WINDOWS = Buffer.from(`[Player1 "\xdeule"]\r\n[Player2 "\xc7a\xf0r\xfd"]\r\n3 5 9 7 *\r\n`, "latin1");
const utf16 = (text) => Buffer.from(text, "utf16le");

async function decoded(chunks, encoding) {
  return (await Array.fromAsync(decodeText(ReadableStream.from(chunks), encoding))).join("").replace("\ufeff", "");
}

Deno.test("each encoding is found, with its mark or without, and gzipped", async () => {
  const marked = `\ufeff${TEXT}`;
  const files = [TEXT, marked].flatMap((text) => [Buffer.from(text), utf16(text), utf16(text).swap16()]);
  for (const bytes of [...files, WINDOWS, Buffer.from(TEXT.replaceAll("\n", "\r"))]) {
    assert.equal(await decoded([bytes]), TEXT);
    assert.equal(await decoded([gzipSync(bytes)]), TEXT);
  }
  for (const text of ["4\n", `Round 3\n${"=".repeat(22)}\n\n${TEXT}`]) {
    for (const bytes of [utf16(text), utf16(text).swap16()]) assert.equal(await decoded([bytes]), text);
  }
});

Deno.test("lines of UTF-8 and of Windows-1254 may mix, however late the first one comes", async () => {
  const plain = "3 5 9 7 *\n".repeat(500);
  assert.equal(await decoded([Buffer.concat([Buffer.from(TEXT), WINDOWS, Buffer.from(TEXT)])]), TEXT.repeat(3));
  assert.equal(await decoded([Buffer.from(plain), WINDOWS]), plain + TEXT);
});

Deno.test("a Ctrl-Z or a zero at the end of a short text does not make it binary", async () => {
  for (const ending of ["\x1a", "\0"]) {
    assert.equal(await decoded([Buffer.from(TEXT + TEXT.slice(20) + ending)]), TEXT + TEXT.slice(20) + ending);
  }
});

Deno.test("joined gzip files read as one, wherever the chunks are cut", async () => {
  const members = [TEXT, "", WINDOWS, TEXT].map((part) => gzipSync(part));
  const whole = Buffer.concat(members);
  assert.equal(await decoded(members), TEXT.repeat(3));
  for (let cut = members[0].length; cut < whole.length; cut++) {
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
