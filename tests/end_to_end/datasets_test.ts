import assert from "node:assert/strict";
import { winningChances } from "../../analysis/mod.ts";
import { GameState, parseGames } from "../../engine/mod.ts";
import { positionKey } from "../../engine/notation/position.ts";
import { readCorpus } from "../../pipelines/mod.ts";
import { sha256 } from "../../pipelines/system/hashes.ts";
import { freshEngine } from "../engine/engines.ts";
import { assertNear, assertRefused, mangala, mangalaJson, ROOT, tempFolder } from "../helpers.ts";

const CORPUS = "corpus --games 70 --shard-games 30 --players easy greedy --slips 0.1 --test-share 0.2 --table 12";

const stateOf = (row) => GameState.from(Object.values(row).slice(2, 16), row.side);

Deno.test("a corpus's tables, MPGN and manifest agree, and its split shares no position", async () => {
  using folder = tempFolder();
  const [manifest] = await mangalaJson(`${CORPUS} --out a --threads 1`, { cwd: folder.root });
  const at = folder.path("a");
  for (const file of manifest.files) assert.equal(sha256(Deno.readFileSync(`${at}/${file.path}`)), file.sha256);
  const games = [0, 1, 2].flatMap((shard) => parseGames(folder.read(`a/games-0000${shard}.mpgn`)));
  assert.deepEqual(
    (await readCorpus(at, "games")).map(({ moves }) => moves),
    games.map(({ moves }) => moves.join(" ")),
  );

  const [train, test] = await Promise.all(["train", "test"].map((split) => readCorpus(at, "positions", split)));
  const trained = new Set(train.map((row) => positionKey(stateOf(row))));
  assert(test.length > 300 && test.every((row) => !trained.has(positionKey(stateOf(row)))));
  assert.deepEqual([manifest.games, manifest.positions], [70, train.length + test.length]);

  const { engine } = await freshEngine("mangala", 12);
  for (const row of test) {
    const { start, moves } = games[row.game - 1];
    const state = start.after(...moves.slice(0, row.ply - 1));
    const [a, b] = start.after(...moves).score;
    assert.deepEqual([stateOf(row), row.move, row.capture], [state, moves[row.ply - 1], state.play(row.move).capture]);
    assert.equal(row.final_margin, row.side === 1 ? a - b : b - a);
    if (row.exact && row.stones <= 16) assert.equal(row.value, engine.solve(state).value);
    assert(row.exact || row.stones > 12);
  }
});

Deno.test("the manifest's command makes the same files, and every format holds the same rows", async () => {
  using folder = tempFolder();
  const make = async (words) => (await mangalaJson(words, { cwd: folder.root }))[0];
  const first = await make(`${CORPUS} --out a --threads 1`);
  await make(`${CORPUS.replace("70", "40")} --out b --threads 1`);
  assert.deepEqual(await make(`${first.command.replace("mangala ", "")} --out b --threads 3`), first);
  assert.equal([...Deno.readDirSync(folder.path("b"))].length, first.files.length + 3);
  for (const format of ["csv", "jsonl"]) {
    await make(`${CORPUS} --out ${format} --format ${format} --threads 1`);
    assert.deepEqual(
      await readCorpus(folder.path(format), "positions"),
      await readCorpus(folder.path("a"), "positions"),
    );
  }
});

Deno.test("book solve proves a small book, which solve and perfect then use at once", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  assert.deepEqual(
    (await mangalaJson("book solve --depth 1 --out b", options)).map(({ positions, proven }) => [positions, proven]),
    [[7, 7]],
  );
  const [{ moves }] = await mangalaJson("book show --book b/mangala.book", options);
  assert.deepEqual(moves.map(({ value, exact }) => exact && value), [-8, -8, -8, -2, 0, -2]);
  const [{ best, exact, nodes }] = await mangalaJson(
    "analyze start --player perfect --table 4 --book b/mangala.book",
    options,
  );
  assert(best === 4 && exact && nodes < 100_000);
  await assertRefused("solve --rules kalah --book b/mangala.book", /it has rules mangala, not kalah/, options);
});

Deno.test("where its nodes run out, book solve marks an estimate, which never passes for a proof", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  assert.equal(
    (await mangalaJson(
      "book solve --rules kalah --depth 1 --lines 3 --nodes 2000 --table 10 --hash 1 --out b",
      options,
    ))[
      0
    ].proven,
    0,
  );
  assert.match((await mangala("book show --rules kalah --book b/kalah.book", options)).stdout, /Value ~.*an estimate/);
  assert.equal(
    (await mangalaJson("solve --rules kalah --book b/kalah.book --table 10 --time 10", options))[0].exact,
    false,
  );
});

Deno.test("book stats saves what book show prints, and both write CSV", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root, input: "3 5 9 1-0\n3 5 9 0-1\n4 12 3 *\n" };
  assert.match((await mangala("book stats - --out s.json --csv all.csv", options)).stdout, /Traps[^]*start +3 +2 +67%/);
  const [{ games, moves }] = await mangalaJson("book show 3 --stats s.json --csv one.csv", options);
  assert.deepEqual([games, moves.at(-1).pit, moves.at(-1).score], [2, 5, 0.5]);
  assert.deepEqual(["one.csv", "all.csv"].map((name) => folder.read(name).match(/^"4,4,4,1,5,5\/1.*/gm).length), [
    6,
    6,
  ]);
  assert.equal((await mangalaJson("book traps --stats s.json", options))[0].pit, 3);
});

Deno.test("book show says what ratings predict, who played, and what was not counted", async () => {
  using folder = tempFolder();
  const game = (first, second, moves) => `[Player1 "${first}"]\n[Player2 "${second}"]\n\n${moves}\n\n`;
  const options = { cwd: folder.root, input: game("A", "B", "4 11 5 1-0").repeat(6) + game("B", "A", "3 5 9 1-0") };
  await mangalaJson("book stats - --keep-duplicates --depth 2 --out s.json", options);
  const show = (position) => mangala(["book", "show", position, "--stats", "s.json"], options);
  const { stdout } = await show("start");
  assert.match(stdout, /Score \(95%\) +Expected +Beyond/);
  // Beyond has no interval where one player supplied the move.
  assert.match(stdout, /^ +4 .*% +[-+]?\d+ +- +6 +A \(100%\)$/m);
  assert.match(stdout, /^ +3 .* \([-+]?\d+ to [-+]?\d+\)/m);
  const [{ moves }] = await mangalaJson("book show --stats s.json", options);
  assert.deepEqual([moves[3], moves[4]].map(({ excessLow }) => excessLow === null), [false, true]);
  assert.match((await show("4 11")).stdout, /Reached in 6 games. Its moves are past the depth that was counted, 2/);
  assert.match((await show("0")).stdout, /Reached in 0 games/);
  const past = (await show("4 11 5")).stdout;
  assert(/no statistics past the depth that was counted, 2 sowings/.test(past) && !/0 games|Played/.test(past), past);
  const [atDepth, beyond] = await Promise.all(
    ["4 11", "4 11 5"].map(async (line) =>
      (await mangalaJson(["book", "show", line, "--stats", "s.json"], options))[0]
    ),
  );
  assert.deepEqual([atDepth.games, atDepth.moves[0].games, beyond.games, beyond.counted], [6, null, null, false]);
  for (const command of ["show", "traps"]) {
    assert.match((await mangala(["book", command])).stdout, /first moves were assigned evenly/);
  }
});

Deno.test("mined puzzles have exactly one move that keeps their goal, at every step", async () => {
  using folder = tempFolder();
  const puzzles = await mangalaJson(["puzzles", `${ROOT}data/sample.mpgn`, "--table", "16", "--out", folder.root]);
  const { engine } = await freshEngine("mangala", 12, 8 << 20);
  assert(puzzles.length >= 5);
  assert.deepEqual(JSON.parse(folder.read("puzzles.json")).puzzles, puzzles);
  for (const { goal, steps } of puzzles) {
    for (const { position, pit } of steps) {
      const { moves } = engine.solve(position, { moves: true });
      assert.deepEqual(Object.keys(moves).filter((move) => moves[move] >= (goal === "win" ? 1 : 0)), [`${pit}`]);
    }
  }
});

Deno.test("chances fitted to other games come near the shipped curve", async () => {
  const [{ scale, power, toll }] = await mangalaJson("chances --games 600 --table 14 --seed 5");
  const chances = (value, stones) => 1 / (1 + Math.exp(toll - value / (scale * stones ** power)));
  for (const [value, stones] of [[0, 30], [2, 10], [4, 24], [8, 44]]) {
    assertNear(chances(value, stones), winningChances(value, stones), 0.05);
  }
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
    /^Case 2: expected_state.pits is[^]*In the file: +By the rules:[^]*\*[ \d]\d\*[^]*Case 3: pit 6 is not a legal move[^]*5 cases, 3 failed/,
  );
  assert.equal(code, 1);
  await assertRefused(["fixtures", "check", folder.write("bad.json", "[{")], /not JSON/);
});

Deno.test("data --check fails when a file drifts from its command, or is not listed", async () => {
  using folder = tempFolder();
  const entry = {
    path: "f.json",
    slow: false,
    commands: ["mangala book openings --count 3 --sowings 2 --out f"],
    result: "f",
    sha256: sha256("old"),
  };
  folder.write("manifest.json", JSON.stringify({ format: "mangala-data", version: 1, files: [entry] }));
  folder.write("f.json", "old");
  const data = (...flags) => mangala(["data", "--folder", folder.root, ...flags]);
  assert.match((await data("--check")).stderr, /f.json has drifted/);
  assert.deepEqual([(await data()).stdout, (await data("--check")).code], ["f.json: changed\n", 0]);
  const kept = { ...entry, keptFrom: "b555162" };
  folder.write("manifest.json", JSON.stringify({ format: "mangala-data", version: 1, files: [kept] }));
  folder.write("f.json", "old");
  assert.deepEqual([(await data("--all")).stdout, (await data("--check")).code], [
    "f.json: kept as b555162 made it\n",
    0,
  ]);
  assert.equal((await data("f.json")).stdout, "f.json: changed\n");
  assert.doesNotMatch(folder.read("manifest.json"), /keptFrom/);
  folder.write("stray.txt", "");
  assert.match((await data("--check")).stderr, /stray.txt is not in the manifest/);
});
