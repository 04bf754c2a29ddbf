import assert from "node:assert/strict";
import { parsePosition } from "../../engine/mod.ts";
import { positionsInFile } from "../../pipelines/archives/position_list.ts";
import { tempFolder } from "../helpers.ts";

const LINES = ["4 11", "3 5 9", "0"];
const POSITIONS = LINES.map((line) => `${parsePosition(line)}`);
const rows = (texts, row) => texts.map((text, i) => row(text, i + 1)).join("\n");

async function read(text, options) {
  using folder = tempFolder();
  const bad = [],
    onBadLine = (cause, { place }) => bad.push(`${place.slice(place.indexOf("list:"))}: ${cause.english ?? cause}`);
  const lines = (await Array.fromAsync(positionsInFile(folder.write("list", text), { onBadLine, ...options }))).flat();
  return { positions: lines.map(({ start, moves }) => `${start.after(...moves)}`), bad, lines };
}

Deno.test("positions read under any header or title, and beside other columns", async () => {
  for (const texts of [LINES, POSITIONS]) {
    const lists = [
      `POZİSYON\n${texts.join("\n")}`,
      `\ufeffKasım çalışması, 2026\n\nPositions;;\n${rows(texts, (text) => `${text};;`)}`,
      `Test set 3\nid,position,note\n${rows(texts, (text, id) => `${id},"${text}","a, b"`)}`,
      `id,Position,value\n${rows(texts, (text, id) => `${id},${text},2`)}`,
      `Sıra;Konum;Hamleler\n;;\n${rows(texts, (text, id) => `${id};${text};4`)}`,
      `Board,Moves\n${rows(LINES, (text, id) => `${id},${text}`)}`,
      `01/11/2026\n# id,position\n${rows(texts, (text, id) => `${id},${text}`)}`,
      `id,position\n#a note\n${rows(texts, (text, id) => `#A${id},"${text}"`)}`,
      `#\tmoves\n${rows(texts, (text, id) => `${id}\t${text}`)}`,
      ...[",", "\t", ";", " ", ". ", ") "].map((mark) => rows(texts, (text, id) => id + mark + text)),
    ];
    for (const list of lists) {
      const { positions, bad } = await read(list);
      assert.deepEqual([positions, bad], [POSITIONS, []], list);
    }
  }
  const { lines } = await read("position,rules\nstart,kalah\nstart,");
  assert.deepEqual(lines.map(({ start }) => start.rules), ["kalah", "mangala"]);
});

Deno.test("an id is never played as a move, and a move is never dropped as an id", async () => {
  for (const list of ["id,setup\n3,4 11", "no position\n3 4 11", "A;B\n3;4", "Openings, week 3\n4,11"]) {
    await assert.rejects(read(list), /list: line 1 seems to be a header.*--column/);
  }
  assert.match((await read("3,4 11")).bad[0], /^list:1: .* may begin with an id/);
  const firstMoves = ["0 7", "1 7", "3 4", "4 11"];
  assert.deepEqual((await read(firstMoves.join("\n"))).positions, firstMoves.map((line) => `${parsePosition(line)}`));
});

Deno.test("a bad line is reported with its place, and the rest go on", async () => {
  const lists = ["4 11\n4 4\n3 5 9\nwords\n0", `id,position\n1,4 11\n2,"4\n3,3 5 9\n4,\n5,0`];
  for (const [index, list] of lists.entries()) {
    const { positions, bad } = await read(list);
    assert.deepEqual([positions, bad.map((message) => message.slice(0, 6))], [POSITIONS, [
      `list:${2 + index}`,
      `list:${4 + index}`,
    ]]);
  }
  await assert.rejects(read(lists[0], { onBadLine: undefined }), /list:2: /);
});

// In quadratic time, this would take many minutes.
Deno.test("a vast run of spaces or commas in a line is read", async () => {
  for (const run of [" ".repeat(2e6), ",".repeat(5e5), "\t ".repeat(5e5)]) {
    assert.deepEqual((await read(`4${run}11\n3 5 9${run}\n0`)).positions, POSITIONS);
    assert.equal((await read(`0\n4${run}x`)).bad.length, 1);
  }
});
