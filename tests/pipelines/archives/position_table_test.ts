// Positions in tables, workbooks and folders.
import assert from "node:assert/strict";
import { writeXlsx } from "hucre";
import { parquetWriteBuffer } from "hyparquet-writer";
import { GameState, parsePosition } from "../../../engine/mod.ts";
import { readOwnOpenings } from "../../../pipelines/archives/own_openings.ts";
import { positionsInFile } from "../../../pipelines/archives/position_list.ts";
import { analyzePositions, labelPositions, readCorpus } from "../../../pipelines/mod.ts";
import { openParquet } from "../../../pipelines/system/files/parquet.ts";
import { casePath, tempFolder } from "../../helpers.ts";

const expected = JSON.parse(Deno.readTextFileSync(casePath("tables/expected.json")));
const sample = (name) => casePath(`tables/${name}`);
const START = GameState.start(), ENDING = "1,0,0,2,1,1/21/0,1,0,2,0,1/18/1";
const parquet = (columnData, schema) => new Uint8Array(parquetWriteBuffer({ columnData, schema }));

async function positionsIn(path, options) {
  const found = (await Array.fromAsync(positionsInFile(path, options))).flat();
  return found.map(({ start, moves }) => `${start.after(...moves)} ${start.rules}`);
}

Deno.test("every sample of positions is solved as expected, and no two columns differ only in case", async () => {
  using folder = tempFolder();
  for (const [name, { positions }] of Object.entries(expected).filter(([, { positions }]) => positions)) {
    const out = folder.path(name);
    const { badLines } = await labelPositions([], { file: sample(name), out, table: 10, threads: 1 });
    const rows = await readCorpus(out, "positions"), names = Object.keys(rows[0]);
    assert.deepEqual([rows.map(({ position, value }) => ({ position, value })), badLines], [positions, 0], name);
    assert.equal(new Set(names.map((name) => name.toLowerCase())).size, names.length, name);
  }
});

Deno.test("a position's start and rules are never passed over, in a table, JSON or MPGN", async () => {
  using folder = tempFolder();
  const after = `${parsePosition(ENDING, "kalah").after(3)} kalah`;
  const files = [
    `Variant,initial,moves\nKalah,"${ENDING}",[3.0]`,
    `Oyun;Başlangıç;Hamleler\nkalah;${ENDING};3`,
    `{"start":"${ENDING}","moves":[3],"Kurallar":"kalah"}`,
    `[FEN "${ENDING}"]\n[Variant "Kalah"]\n[PitNumbers "index"]\n3`,
    await writeXlsx({ sheets: [{ name: "a", rows: [["start", "moves", "rules"], [ENDING, 3, "kalah"]] }] }),
  ];
  for (const file of files) assert.deepEqual(await positionsIn(folder.write("in", file)), [after], file);
  const unknown = folder.write("in", `root,moves,rules\n"${ENDING}",4,kalah`);
  await assert.rejects(positionsIn(unknown), /column 1 holds positions.*--column Start=1/);
  assert.deepEqual(await positionsIn(unknown, { column: ["Start=root"], pitNumbers: "label" }), [after]);
  await assert.rejects(positionsIn(folder.write("in", "4 5 4\n5 5\n3 1\n4 6 3")), /give --pit-numbers label/);

  const late = `${`{"position":"${ENDING}"}\n`.repeat(30_000)}{"position":"${ENDING}","rules":"kalah"}`;
  assert.equal((await positionsIn(folder.write("in", late))).at(-1), `${ENDING} kalah`);
  const wide = Array.from({ length: 3000 }, (_, at) => `feature_${at}`);
  assert.equal((await positionsIn(folder.write("in", `${wide},position\n${wide.fill(0)},"${ENDING}"`))).length, 1);
});

Deno.test("a folder of Parquet parts is one table, with the columns that its folders name, and maps keep their keys", async () => {
  using folder = tempFolder();
  const schema = [
    { name: "root", num_children: 2 },
    { name: "position", type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "REQUIRED" },
    { name: "visits", converted_type: "MAP", repetition_type: "OPTIONAL", num_children: 1 },
    { name: "key_value", repetition_type: "REPEATED", num_children: 2 },
    { name: "key", type: "INT32", repetition_type: "REQUIRED" },
    { name: "value", type: "INT32", repetition_type: "OPTIONAL" },
  ];
  for (const part of [10, 2]) {
    const columns = [{ name: "position", data: [ENDING] }, { name: "visits", data: [new Map([[3, part]])] }];
    folder.write(`in/rules=kalah/part-${part}.parquet`, parquet(columns, schema));
  }
  folder.write("in/_SUCCESS", "");
  await labelPositions([], { file: folder.path("in"), out: folder.path("out"), table: 10, threads: 1 });
  const rows = await readCorpus(folder.path("out"), "positions");
  assert.deepEqual(rows.map(({ rules, visits }) => [rules, visits]), [["kalah", { 3: 2 }], ["kalah", { 3: 10 }]]);
  const { columns } = await openParquet(folder.path("out/positions-00000.parquet"));
  assert.equal(columns.at(-1).elements[2].type, "INT32");
});

Deno.test("a file past a limit is refused by it, and a row past one costs only itself", async () => {
  using folder = tempFolder();
  await assert.rejects(positionsIn(sample("cells.parquet")), /its text is over the limit of 100 MB/);
  const keys = Array.from({ length: 2000 }, (_, key) => `{"position":"4","k${key}":1}`);
  await assert.rejects(positionsIn(folder.write("in", keys.join("\n"))), /over 1000 keys/);
  const nested = "[".repeat(50_000) + "]".repeat(50_000), bad = [];
  const deep = folder.write("in", `{"position":"4","id":12345678901234567890,"x":${nested}}\n{"position":"4"}`);
  const found = await positionsIn(deep, { onBadLine: ({ english }, { place }) => bad.push(`${place}: ${english}`) });
  assert(found.length === 1 && /in:1: its JSON is nested over 100 deep/.test(bad[0]));
});

Deno.test("every line of a tree is an opening, and a move marked as a mistake is not learnt", async () => {
  const lines = await readOwnOpenings({ openings: sample("openings-tree.mpgn"), rules: "mangala" });
  assert.deepEqual(lines.map(({ moves }) => moves), expected["openings-tree.mpgn"].openings.map(({ moves }) => moves));
  using folder = tempFolder();
  const tree = Deno.readTextFileSync(sample("repertoire-blunder.mpgn"));
  for (const [index, glyph] of ["??", " $4", "?"].entries()) {
    const player = `easy:repertoire=${folder.write(`${index}.mpgn`, tree.replace("??", glyph))}`;
    assert.equal((await analyzePositions("start", { player, table: 10, threads: 1 })).analyses[0].best, 4);
  }
});

Deno.test("no move beside a position is dropped", async () => {
  using folder = tempFolder();
  const cells = folder.write("cells.csv", "name,moves,,\na,4,11,5\nb,4,,");
  assert.deepEqual(await positionsIn(cells), [`${START.after(4, 11, 5)} mangala`, `${START.after(4)} mangala`]);
  const onward = folder.write("onward.csv", `name;FEN;moves\na;${ENDING};0`);
  await assert.rejects(positionsIn(onward), /--column Start=2, and if not, --column Position=2/);
  assert.deepEqual(await positionsIn(onward, { column: ["Start=2"] }), [`${parsePosition(ENDING).after(0)} mangala`]);
  assert.deepEqual(await positionsIn(onward, { column: ["Position=2"] }), [`${ENDING} mangala`]);
});
