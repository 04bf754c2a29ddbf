import assert from "node:assert/strict";
import { winningChances } from "../../analysis/mod.ts";
import { remakeData } from "../../pipelines/dev/manifest/remake.ts";
import { runCorpus } from "../../pipelines/mod.ts";
import { sha256 } from "../../pipelines/system/hashes.ts";
import { assertNear, assertRefused, mangala, mangalaJson, ROOT, tempFolder } from "../helpers.ts";

Deno.test("a manifest's command makes the same files, on more threads and over a smaller corpus", async () => {
  using folder = tempFolder();
  const recipe = { shardGames: 6, players: ["easy", "greedy"], slips: 0.1, testShare: 0.2, table: 12, threads: 1 };
  await runCorpus({ ...recipe, games: 14, out: folder.path("a") });
  await runCorpus({ ...recipe, games: 8, out: folder.path("b") });
  const first = JSON.parse(folder.read("a/manifest.json"));
  const command = `${first.command.replace("mangala ", "")} --out b --threads 3`;
  assert.deepEqual(await mangalaJson(command, { cwd: folder.root }), [first]);
  assert.equal([...Deno.readDirSync(folder.path("b"))].length, first.files.length + 4);
});

Deno.test("solve --out writes a dataset, and fails once it has named any bad line", async () => {
  using folder = tempFolder();
  folder.write("in.txt", "4 4\n1,6,1,1,2,0/13/0,1,2,2,1,1/17/1");
  const solve = "solve --file in.txt --moves --out out --shard-rows 1000 --format csv --table 8 --threads 1 --json";
  const { code, stderr, json: [{ files }] } = await mangala(solve, { cwd: folder.root });
  assert.match(stderr, /^in\.txt:1: .*\n1 line rejected\n$/);
  assert.deepEqual([code, files.map(({ path }) => path)], [1, ["positions-00000.csv"]]);
  await assertRefused("solve start --format csv", /need --out/);
});

Deno.test("book stats saves what book show prints, and both write CSV", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root, input: "3 5 9 1-0\n3 5 9 0-1\n4 12 3 *\n" };
  assert.match((await mangala("book stats - --out s.json --csv all.csv", options)).stdout, /Traps[^]*start +3 +2 +67%/);
  const [{ games, moves }] = await mangalaJson("book show 3 --stats s.json --csv one.csv", options);
  assert.deepEqual([games, moves.at(-1).pit, moves.at(-1).score], [2, 5, 0.5]);
  for (const name of ["one.csv", "all.csv"]) assert.equal(folder.read(name).match(/^"4,4,4,1,5,5\/1.*/gm).length, 6);
  assert.equal((await mangalaJson("book traps --stats s.json", options))[0].pit, 3);
});

Deno.test("book show and book traps say where the shipped statistics come from", async () => {
  for (const command of ["show", "traps"]) {
    assert.match((await mangala(["book", command])).stdout, /first moves were assigned evenly/);
  }
});

Deno.test("book solve writes its book under runs/", async () => {
  using folder = tempFolder();
  const solve = "book solve --rules kalah --stones 1 --depth 1 --lines 2 --slack 0 --table 12 --hash 1 --threads 1";
  const [{ positions, proven, out }] = await mangalaJson(solve, { cwd: folder.root });
  assert(positions > 7 && proven === positions && /^runs.*kalah\.book$/.test(out), out);
  assert.match(folder.read(out), /^\{"format":"mangala-book"/);
});

Deno.test("book repertoire prints its decisions, and counts the only-moves", async () => {
  using folder = tempFolder();
  const command = "book repertoire --side 1 --against random --depth 3 --samples 2 --stones 1 --table 12 --threads 1";
  const { json, stderr } = await mangala(`${command} --out r.mpgn --json`, { cwd: folder.root });
  assert.match(stderr, new RegExp(`with ${json.filter(({ only }) => only).length} only-moves? to memorise`));
  assert.match(folder.read("r.mpgn"), /^\[Event /);
});

Deno.test("fixtures for other rules cover endings and laps, and pass the check", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  await mangalaJson("fixtures generate --rules kalah --seed 9 --out cases.json", options);
  const fixtures = JSON.parse(folder.read("cases.json"));
  assert(fixtures.filter(({ expected_state }) => expected_state.game_over).length >= 100);
  assert(fixtures.filter(({ initial, move }) => initial.pits[move] >= 13).length >= 50);
  const [{ cases, failed }] = await mangalaJson("fixtures check cases.json --rules kalah", options);
  assert.deepEqual([cases, failed], [2400, 0]);
});

Deno.test("fixtures check shows each difference on a board", async () => {
  using folder = tempFolder();
  const fixtures = JSON.parse(Deno.readTextFileSync(`${ROOT}data/fixtures.json`)).slice(0, 4);
  fixtures[1].expected_state.pits[6]++;
  fixtures[2].move = 6;
  const path = folder.write("theirs.json", `\ufeff${JSON.stringify([...fixtures, null], null, 1)}`);
  const { code, stdout } = await mangala(["fixtures", "check", path]);
  assert.match(
    stdout,
    /case 2:\n {2}expected_state.pits is[^]*In the file: +By the rules:[^]*\*[ \d]\d\*[^]*case 3:\n {2}pit 6 is not a legal move[^]*5 cases, 3 failed/,
  );
  assert.equal(code, 1);
  await assertRefused(["fixtures", "check", folder.write("bad.json", "[{")], /not JSON/);
});

Deno.test("data --check fails when a file drifts from its command, or is not listed", async () => {
  using folder = tempFolder();
  const commands = ["mangala book openings --count 3 --sowings 2 --out f"];
  function reset(more) {
    const files = [{ path: "f.json", slow: false, commands, result: "f", sha256: sha256("old"), ...more }];
    folder.write("manifest.json", JSON.stringify({ format: "mangala-data", version: 1, files }));
    folder.write("f.json", "old");
  }
  const data = (options, names = []) =>
    Array.fromAsync(remakeData(names, { folder: folder.root, ...options }), ({ status }) => status);
  reset();
  assert.equal((await mangala(["data", "--folder", folder.root])).stdout, "f.json: changed\n");
  assert.deepEqual(await data({ check: true }), ["made again, byte for byte"]);
  reset();
  await assert.rejects(data({ check: true }), /f.json has drifted/);

  reset({ keptFrom: "b555162" });
  assert.deepEqual(await data({ all: true }), ["kept as b555162 made it"]);
  assert.deepEqual(await data({ check: true }), ["its checksum is right"]);
  assert.deepEqual(await data({}, ["f.json"]), ["changed"]);
  assert.doesNotMatch(folder.read("manifest.json"), /keptFrom/);
  folder.write("stray.txt", "");
  const { code, stderr } = await mangala(["data", "--folder", folder.root, "--check"]);
  assert(code === 1 && /stray.txt is not in the manifest/.test(stderr), stderr);
});

Deno.test("chances fitted to other games come near the shipped curve", async () => {
  const [{ scale, power, toll }] = await mangalaJson("chances --games 300 --table 14 --seed 5 --threads 1");
  const chances = (value, stones) => 1 / (1 + Math.exp(toll - value / (scale * stones ** power)));
  for (const [value, stones] of [[0, 30], [2, 10], [4, 24], [8, 44]]) {
    assertNear(chances(value, stones), winningChances(value, stones), 0.05);
  }
});
