// Tables, workbooks and folders, through the commands.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { writeXlsx } from "hucre";
import { parquetWriteBuffer } from "hyparquet-writer";
import { formatGame, GameState, parsePosition } from "../../engine/mod.ts";
import { readOwnOpenings } from "../../pipelines/archives/own_openings.ts";
import { positionsInFile } from "../../pipelines/archives/position_list.ts";
import { labelPositions, rateGames, readCorpus, readGames } from "../../pipelines/mod.ts";
import { openParquet } from "../../pipelines/system/files/parquet.ts";
import { assertRefused, casePath, mangala, mangalaJson, randomMoves, tempFolder } from "../helpers.ts";

const expected = JSON.parse(Deno.readTextFileSync(casePath("tables/expected.json")));
const sample = (name) => casePath(`tables/${name}`);
const START = GameState.start(), ENDING = "1,0,0,2,1,1/21/0,1,0,2,0,1/18/1";
const record = (seed) =>
  formatGame({ tags: { Player1: "A", Player2: "B" }, start: START, moves: randomMoves(START, seed) });
const parquet = (columnData, schema) => new Uint8Array(parquetWriteBuffer({ columnData, schema }));

async function positionsIn(path, options) {
  const found = (await Array.fromAsync(positionsInFile(path, options))).flat();
  return found.map(({ start, moves }) => `${start.after(...moves)} ${start.rules}`);
}

Deno.test("every sample of positions is solved as expected, and no two columns differ only in case", async () => {
  using folder = tempFolder();
  for (const [name, { positions }] of Object.entries(expected).filter(([, { positions }]) => positions)) {
    const { badLines } = await labelPositions([], {
      file: sample(name),
      out: folder.path(name),
      table: 10,
      threads: 1,
    });
    const rows = await readCorpus(folder.path(name), "positions"), names = Object.keys(rows[0]);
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
  const deep = `{"position":"4","id":12345678901234567890,"x":${"[".repeat(50_000)}${
    "]".repeat(50_000)
  }}\n{"position":"4"}`;
  const bad = [],
    found = await positionsIn(folder.write("in", deep), { onBadLine: ({ english }) => bad.push(english) });
  assert(found.length === 1 && /in:1: its JSON is nested over 100 deep/.test(bad[0]));

  // Each is a gigabyte, as joined gzip files.
  const floods = [["3 5 {", "a ", /line 1 is over 16 MB/], ["3 5 *\n", "% a note\n", /no game ends in the 4 MB/]];
  for (const [head, filling, limit] of floods) {
    const megabyte = gzipSync(filling.repeat(1e6 / filling.length));
    const { code, stderr } = await mangala([
      "games",
      folder.write("in", Buffer.concat([gzipSync(head), ...Array(1000).fill(megabyte)])),
    ]);
    assert(code === 1 && limit.test(stderr), stderr);
  }
});

Deno.test("every line of a tree is an opening, and a move marked as a mistake is not learnt", async () => {
  const lines = await readOwnOpenings({ openings: sample("openings-tree.mpgn"), rules: "mangala" });
  assert.deepEqual(lines.map(({ moves }) => moves), expected["openings-tree.mpgn"].openings.map(({ moves }) => moves));
  using folder = tempFolder();
  for (const glyph of ["??", " $4", "?"]) {
    folder.write("r.mpgn", Deno.readTextFileSync(sample("repertoire-blunder.mpgn")).replace("??", glyph));
    const [{ best }] = await mangalaJson("analyze start --player easy:repertoire=r.mpgn --table 10", {
      cwd: folder.root,
    });
    assert.equal(best, 4);
  }
});

Deno.test("games says how it read a file, in either language, and a --column that fits no file is a wrong call", async () => {
  const { stderr } = await mangala(["games", sample("workbook.xlsx")]);
  assert.match(
    stderr,
    /Result = "Sonuç", Moves = "Hamleler"\n.*label \(assumed from the moves\).*Player1 moves first \(assumed\)\n/,
  );
  const turkish = await mangala(["games", sample("half-point.csv"), "--lang", "tr"]);
  assert.match(turkish.stderr, /tablo olarak okundu[^]*:3: 2\. oyun reddedildi: "½-0" sonucu okunamadı\n3 oyun okundu/);
  await assertRefused(["elo", sample("slash-dates.csv"), "--column", "Result=Skor"], /no column "Skor": choose "Date"/);
  await assertRefused(["elo", sample("total-row.csv"), "--column", "Outcome=5"], /the role in --column must be/);
  const aliased = await rateGames(sample("total-row.csv"), { aliases: sample("aliases.csv") });
  assert.deepEqual(aliased.players.map(({ name }) => name).sort(), ["Ada Erdem", "Bora Tan", "Cem"]);
});

Deno.test("no move beside a position is dropped", async () => {
  using folder = tempFolder();
  folder.write("cells.csv", "name,moves,,\na,4,11,5\nb,4,,");
  assert.deepEqual(
    await positionsIn(folder.path("cells.csv")),
    [[4, 11, 5], [4]].map((moves) => `${START.after(...moves)} mangala`),
  );
  folder.write("onward.csv", `name;FEN;moves\na;${ENDING};0`);
  await assert.rejects(positionsIn(folder.path("onward.csv")), /--column Start=2, and if not, --column Position=2/);
  const taken = async (choice) => (await positionsIn(folder.path("onward.csv"), { column: [choice] }))[0];
  assert.deepEqual([await taken("Start=2"), await taken("Position=2")], [
    `${parsePosition(ENDING).after(0)} mangala`,
    `${ENDING} mangala`,
  ]);
});

Deno.test("a user's games.csv is never passed over for its name", async () => {
  using folder = tempFolder();
  folder.write("games.mpgn", record(1));
  folder.write("games.csv", "Weiß;Schwarz;Ergebnis\nA;B;1-0");
  assert.match((await mangala(["games", folder.root])).stderr, /games\.csv: .*no header row/);
});

Deno.test("--lang tr words what is said of positions, aliases and unrated games", async () => {
  using folder = tempFolder();
  folder.write("list.txt", `Bulmacalar\n${ENDING}\n4 4`);
  folder.write("club.csv", "Beyaz;Siyah;Sonuç\nA;B;1-0\nB;A;+ - -");
  folder.write("names.txt", "A = X\nB = X");
  const said = async (command) => (await mangala(`${command} --lang tr`, { cwd: folder.root })).stderr;
  assert.match(
    await said("solve --file list.txt --table 8"),
    /:1: .* başlık sayılıp atlandı\n.*:3: konum.*\n1 satır red/,
  );
  assert.match(await said("elo club.csv"), /Oynanmamış 1 oyun alınmadı: club.csv:3/);
  assert.match(await said("elo club.csv --aliases names.txt"), /names.txt:2: "X", 1. satıra göre zaten "A"/);
});

Deno.test("no command takes a file for mangala while some of its games need other rules", async () => {
  using folder = tempFolder();
  folder.write(
    "in.mpgn",
    `${Deno.readTextFileSync(casePath("ratings/last-mover-untagged.mpgn"))}\n[White "A"]\n[Black "B"]\n4 11 1-0`,
  );
  for (const command of ["elo", "book stats", "review --quick --table 8", "puzzles --table 8"]) {
    const { code, stderr } = await mangala(`${command} in.mpgn`, { cwd: folder.root });
    assert(code === 1 && /2 games read, 0 kept/.test(stderr), stderr);
  }
  assert.equal((await rateGames(folder.path("in.mpgn"), { rules: "mangala" })).games, 1);
});

Deno.test("the sets of a match say nothing of what moving first is worth", async () => {
  using folder = tempFolder();
  const rated = (result, times) =>
    rateGames(folder.write("in.csv", `White,Black,Result\n${`A,B,${result}\nB,A,${result}\n`.repeat(times)}`));
  const [sets, games] = [await rated("2-1", 20), await rated("1-0", 20)];
  assert.deepEqual([sets.games, Math.round(sets.firstMoveElo), games.firstMoveElo > 100], [120, 0, true]);
});

Deno.test("a folder's files are read whatever their names, but for those that a run wrote there", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root }, review = "--quick --table 8 --skip 20 --threads 1";
  folder.write("club/games-2025.csv", "White,Black,Result\nC,D,1-0\n");
  folder.write("club/2025/round one", record(1));
  folder.write("club/.old/games.doc", randomMoves(START, 2).join(" "));
  folder.write("club/._games.mpgn", new Uint8Array([0, 5, 22, 7, 0, 2, 0, 0]));
  folder.write("club/notes.md", "# Friday\n\n3 5 9\n\nBring 4 boards.");
  const files = async (path) =>
    (await mangalaJson(["games", path], options)).map(({ file }) => file.replaceAll("\\", "/"));
  const own = ["club/.old/games.doc", "club/2025/round one", "club/games-2025.csv"];
  assert.deepEqual(await files("club"), own);
  await mangalaJson(`review club/2025 --out club/2025 ${review}`, options);
  await mangalaJson(`review club --out club ${review}`, options);
  const { stderr } = await mangala("games club", options);
  assert.deepEqual([await files("club"), stderr.match(/\S+(?=: skipped)/g).length], [own, 2]);

  await mangalaJson(`review club/2025 --out report ${review}`, options);
  assert.deepEqual(await files("report"), ["report/annotated.mpgn"]);
  folder.write("club/games.csv", "White,Black,Result\nE,F,1-0\n");
  assert((await files("club")).includes("club/games.csv"));
  folder.write("none/notes.txt", "Bring the boards.");
  await assert.rejects(rateGames(folder.path("none")), /none: it holds no games/);
});

Deno.test("a corpus's table of games reads in every format", async () => {
  using folder = tempFolder();
  for (const format of ["parquet", "jsonl"]) {
    await mangalaJson(
      `corpus --games 3 --players easy --label greedy --rules kalah --format ${format} --out ${format}`,
      { cwd: folder.root },
    );
    const [table, mpgn, all] = await Promise.all(
      [`/games-00000.${format}`, "/games-00000.mpgn", ""].map((name) =>
        Array.fromAsync(
          readGames(folder.path(format + name)),
          ({ tags, start, moves }) => [tags.Result, tags.GivenMoves, start.rules, moves],
        )
      ),
    );
    assert.deepEqual([table, all, mpgn.length], [mpgn, mpgn, 3]);
  }
});
