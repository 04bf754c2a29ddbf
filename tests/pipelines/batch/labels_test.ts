import assert from "node:assert/strict";
import { parquetWriteBuffer } from "hyparquet-writer";
import { GameState, parsePosition, randomPositions } from "../../../engine/mod.ts";
import { analyzePositions, labelPositions, readCorpus, runCorpus, runMatch } from "../../../pipelines/mod.ts";
import { checksumsIn, keepJobs, linesIn, readCases, tempFolder, withNotes } from "../../helpers.ts";

const CASES = readCases("positions.jsonl").filter(({ stones }) => stones <= 24).filter((_, i) => i % 7 === 0);
const ENDING = "1,6,1,1,2,0/13/0,1,2,2,1,1/17/1";
const rowsIn = (folder, out = "out") => readCorpus(folder.path(out), "positions");
const pick = (row, names) => names.split(" ").map((name) => row[name]);

const label = (folder, file, { out = "out", ...more } = {}) =>
  withNotes(() =>
    labelPositions([], { file: folder.path(file), out: folder.path(out), table: 10, threads: 1, ...more })
  );

Deno.test("a table's positions get the baseline's value for every move, in order and in every format", async () => {
  using folder = tempFolder();
  folder.write("in.csv", `id,position\n${CASES.map(({ position }, id) => `${id},"${position}"\n`).join("")}`);
  for (const format of ["parquet", "csv", "jsonl"]) {
    await label(folder, "in.csv", { moves: true, table: 14, format });
    const rows = await rowsIn(folder);
    assert.equal(rows.length, CASES.length);
    CASES.forEach(({ position, value, moves }, id) => {
      const first = position.endsWith("1") ? 0 : 7;
      const best = Number(Object.keys(moves).find((pit) => moves[pit] === value));
      assert.deepEqual(pick(rows[id], "id position value exact best"), [id, position, value, true, best]);
      assert.deepEqual(
        pick(rows[id], "value1 value2 value3 value4 value5 value6"),
        [0, 1, 2, 3, 4, 5].map((pit) => moves[first + pit] ?? null),
      );
    });
  }
  assert.match(
    folder.read("out/README.md"),
    /^---\n[^]*- positions-00000\.jsonl[^]*engine-labelled[^]*`in\.csv`[^]*`id`/,
  );
});

Deno.test("other columns keep their text, their types and their digits, and give way to ours by name", async () => {
  using folder = tempFolder();
  const inputs = {
    "in.csv": `,Konum,code,value,note,ok\n0,"${ENDING}",007,-0.5,"a,  ""b""\nŞ",True\n1,start,8,1e-05,=1+1,\n`,
    "in.jsonl": `{"position":"${ENDING}","id":9007199254740993,"tags":["a"]}\n{"position":"4","id":1,"late":"x"}\n`,
    "in.parquet": new Uint8Array(parquetWriteBuffer({
      columnData: [{ name: "position", data: [ENDING, "4"] }, { name: "id", data: [2n ** 62n, null] }],
    })),
  };
  const expected = {
    "in.csv": [
      "column_1 Konum code input_value note ok",
      [0, ENDING, "007", -0.5, `a,  "b"\nŞ`, true],
      [1, "start", "8", 0.00001, "=1+1", null],
    ],
    "in.jsonl": ["input_position id", [ENDING, 9007199254740993n], ["4", 1]],
    "in.parquet": ["input_position id", [ENDING, 2n ** 62n], ["4", null]],
  };
  for (const [name, contents] of Object.entries(inputs)) {
    folder.write(name, contents);
    for (const format of ["parquet", "csv", "jsonl"]) {
      await label(folder, name, { out: `${name}-out`, format });
      const rows = await rowsIn(folder, `${name}-out`), [names, ...cells] = expected[name];
      const small = (cell) => cell === 1n ? 1 : cell;
      assert.deepEqual(rows.map((row) => pick(row, names).map(small)), cells, `${name} as ${format}`);
      assert.deepEqual(rows.map(({ value }) => value), [2, 0]);
    }
  }
  assert.match(folder.read("in.csv-out/positions-00000.csv"), /,-0\.5,[^]*,1e-05,'=1\+1,\n$/);
  assert.match(folder.read("in.jsonl-out/positions-00000.jsonl"), /"tags":\["a"\],"late":null\}\n.*"late":"x"/);
});

Deno.test("a CSV's numbers get the type that holds them all", async () => {
  using folder = tempFolder();
  const columns = {
    INT64: ["9223372036854775807", "1"],
    DOUBLE: ["1700000000123", "2.25"],
    DOUBLE_TOO: ["1.0", "0.0"],
    STRING: ["9223372036854775808", "1"],
  };
  const rows = [0, 1].map((row) => `"${ENDING}",${Object.values(columns).map((cells) => cells[row])}`);
  folder.write("in.csv", [`position,${Object.keys(columns)}`, ...rows].join("\n"));
  await label(folder, "in.csv");
  const { schema } = JSON.parse(folder.read("out/manifest.json"));
  assert.deepEqual(schema.positions.slice(-4).map(({ type }) => type), ["INT64", "DOUBLE", "DOUBLE", "STRING"]);
  const [first] = await rowsIn(folder);
  assert.deepEqual(Object.values(first).slice(-4), [2n ** 63n - 1n, 1700000000123, 1, `${2n ** 63n}`]);
});

Deno.test("a run resumes, redoes only the job of a mended row, and leaves no shard of a longer table", async () => {
  using folder = tempFolder();
  const lines = [...randomPositions(9).take(10_000)].map(String);
  const solve = () => label(folder, "in.txt", { shardRows: 4000, format: "csv" });
  const jobs = () => linesIn(folder.path("out/journal.jsonl")) - 1;
  const positions = async () => (await rowsIn(folder)).map(({ position }) => position);

  folder.write("in.txt", lines.with(4500, "4 4").join("\n"));
  const { result, stderr } = await solve();
  assert(result.badLines === 1 && /in\.txt:4501: .*\n$/.test(stderr), stderr);
  const before = jobs(), { "journal.jsonl": _, ...files } = checksumsIn(folder.path("out"));
  assert(before > 2 && "positions-00002.csv" in files);
  keepJobs(folder, "out", 2);
  await solve();
  assert.deepEqual({ ...checksumsIn(folder.path("out")), "journal.jsonl": 0 }, { ...files, "journal.jsonl": 0 });

  folder.write("in.txt", lines.join("\n"));
  assert.equal((await solve()).result.badLines, 0);
  assert.deepEqual([jobs(), await positions()], [before + 1, lines]);
  folder.write("in.txt", lines.slice(0, 5).join("\n"));
  await solve();
  const shards = Object.keys(checksumsIn(folder.path("out"))).filter((name) => /^pos/.test(name));
  assert.equal(shards.filter((name) => !name.endsWith(".bak")).length, 1);
  assert(shards.some((name) => /00001.*bak$/.test(name)));
});

Deno.test("a dataset has one rule set, which its rows name, and its folder has one table", async () => {
  using folder = tempFolder();
  const kalah = (position) => JSON.stringify({ position, rules: "kalah" });
  folder.write("a.jsonl", kalah(ENDING));
  await label(folder, "a.jsonl");
  await label(folder, "out/positions-00000.parquet", { out: "again" });
  const [[first], [again]] = [await rowsIn(folder), await rowsIn(folder, "again")];
  assert.deepEqual(pick(again, "value rules"), [first.value, "kalah"]);

  folder.write("b.jsonl", kalah(`${parsePosition(ENDING, "kalah").after(0)}`));
  await assert.rejects(label(folder, "b.jsonl"), /its input is "a.jsonl", not "b.jsonl"/);
  folder.write("other/a.jsonl", folder.read("b.jsonl"));
  await assert.rejects(label(folder, "other/a.jsonl"), /holds the labels of another a.jsonl/);
  folder.write("moved/a.jsonl", folder.read("a.jsonl"));
  await label(folder, "moved/a.jsonl");
  await assert.rejects(label(folder, "out/positions-00000.parquet"), /is also an input/);
  folder.write("mixed.txt", `${kalah(ENDING)}\n${ENDING}`);
  await assert.rejects(label(folder, "mixed.txt", { out: "mixed" }), /mixed.txt:2: .* a dataset has one rule set/);
  folder.write("cut.parquet", Deno.readFileSync(folder.path("out/positions-00000.parquet")).slice(0, 200));
  await assert.rejects(label(folder, "cut.parquet", { out: "cut" }), /cannot read .*cut.parquet: it is damaged/);
});

Deno.test("a corpus is read whole from its folder, under its manifest's rules, with or without their column", async () => {
  using folder = tempFolder();
  const out = folder.path("c");
  const recipe = { games: 4, shardGames: 2, stones: 1, rules: "kalah", label: "perfect", table: 12, threads: 1, out };
  await runCorpus(recipe);
  await label(folder, "c");
  const labels = async (out) => (await rowsIn(folder, out)).map((row) => pick(row, "game ply position value rules"));
  assert.deepEqual(await labels("out"), await labels("c"));
  await assert.rejects(label(folder, "c", { rules: "mangala" }), /c is for kalah, not mangala/);
  const openings = folder.path("c/positions-00000.parquet");
  assert.equal((await runMatch(() => 0, "easy", { games: 2, rules: "kalah", openings })).games, 2);

  // As the first release wrote it.
  await withNotes(() => runCorpus({ ...recipe, format: "csv" }));
  const older = folder.read("c/positions-00000.csv").replace(/,(position|".*"),\w+$/gm, "");
  const analyze = (name) =>
    withNotes(() => analyzePositions([], { file: folder.write(name, older), player: "perfect" }));
  const { analyses } = (await analyze("c/positions-00000.csv")).result;
  const known = (await rowsIn(folder)).slice(0, analyses.length);
  assert.deepEqual(...[analyses, known].map((rows) => rows.map((row) => pick(row, "position value"))));
  assert.match((await analyze("copy.csv")).stderr, /names no rules, so it is read as mangala/);
});

Deno.test("where the time runs out, a row is not exact and has no move values", async () => {
  using folder = tempFolder();
  const over = GameState.from([0, 0, 0, 0, 0, 0, 30, 0, 0, 0, 0, 0, 0, 18], 1);
  const options = { out: folder.path("out"), moves: true, time: 50, table: 12, book: false };
  const { positions, proven } = await labelPositions(["start", "1,1,0,0,0,0/0/0,0,0,0,0,1/0/1", over], options);
  assert.deepEqual([positions, proven], [3, 2]);
  const [start, small, last] = await rowsIn(folder);
  assert.deepEqual(pick(start, "exact best value5"), [false, null, null]);
  assert.deepEqual([small.exact, ...pick(last, "exact value best")], [true, true, 12, null]);
});

Deno.test("Parquet's decimals keep every digit, in every format", async () => {
  using folder = tempFolder();
  const decimal = (name, physical, precision, scale) => (
    { name, ...physical, repetition_type: "OPTIONAL", converted_type: "DECIMAL", precision, scale }
  );
  const schema = [
    { name: "root", num_children: 3 },
    { name: "position", type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "REQUIRED" },
    decimal("id", { type: "FIXED_LEN_BYTE_ARRAY", type_length: 9 }, 20, 0),
    decimal("price", { type: "INT32" }, 5, 2),
  ];
  const columnData = [
    { name: "position", data: Array(3).fill("1,2,0,1,2,0/20/0,1,2,0,1,1/17/1") },
    { name: "id", data: [12345678901234567891n, -98765432109876543211n, null] },
    { name: "price", data: [110n, -5n, 0n] },
  ];
  folder.write("in.parquet", new Uint8Array(parquetWriteBuffer({ columnData, schema })));
  for (const format of ["parquet", "csv", "jsonl"]) {
    await label(folder, "in.parquet", { format });
    assert.deepEqual((await rowsIn(folder)).map(({ id, price }) => [id, price]), [
      ["12345678901234567891", "1.10"],
      ["-98765432109876543211", "-0.05"],
      [null, "0.00"],
    ], format);
  }
});
