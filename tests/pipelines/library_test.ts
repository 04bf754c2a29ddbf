import assert from "node:assert/strict";
import { formatGame, GameState, InputError, parseGames } from "../../engine/mod.ts";
import {
  checkFixtures,
  generateFixtures,
  minePuzzles,
  openEngine,
  rateGames,
  readCorpus,
  readGames,
  readOpenings,
  reviewGames,
  runCorpus,
  runMatch,
  runTournament,
} from "../../pipelines/mod.ts";
import { freshEngine } from "../engine/engines.ts";
import { assertRefused, csvRecords, mangalaJson, readCases, ROOT, tempFolder } from "../helpers.ts";

Deno.test("runMatch plays the games of selfplay, which then finds them done", async () => {
  using folder = tempFolder();
  const counts = [];
  const match = await runMatch("medium", "easy", {
    games: 6,
    threads: 1,
    out: folder.root,
    onPair: ({ games }) => counts.push(games),
  });
  const [again] = await mangalaJson(["selfplay", "--games=6", "--p1=medium", "--p2=easy", "--out", folder.root]);
  assert.deepEqual([again.resumedGames, again.pairs, counts], [6, match.pairs, [2, 4, 6]]);
  assert.equal((await Array.fromAsync(readGames(folder.root))).length, 6);
});

Deno.test("a signal stops a match, which returns what has finished", async () => {
  using folder = tempFolder();
  const stop = new AbortController();
  const options = { games: 100_000, threads: 1, out: folder.root, signal: stop.signal, onPair: () => stop.abort() };
  const { games, interrupted } = await runMatch("easy", "random", options);
  assert(interrupted && games >= 2 && games < 5000);
});

Deno.test("reviewGames gives the proven losses", async () => {
  using folder = tempFolder();
  const [{ moves, losses }] = readCases("games.jsonl");
  const ending = {
    tags: {},
    start: GameState.start().after(...moves.slice(0, 20)),
    moves: moves.slice(20),
    comments: {},
  };
  const [review] = await reviewGames([ending], { effort: "exact", table: 14, threads: 1, out: folder.root });
  assert.deepEqual(review.moves.map(({ loss }) => loss), losses.slice(20));
});

Deno.test("a corpus loads as rows and as opening statistics, unless a file has changed", async () => {
  using folder = tempFolder();
  await runCorpus({ games: 20, table: 8, threads: 1, slips: undefined, out: folder.root });
  const games = await readCorpus(folder.root, "games");
  const positions = await readCorpus(folder.root, "positions");
  assert.deepEqual([games.length, positions.length], [20, games.reduce((sum, { plies }) => sum + plies, 0)]);

  const start = (await readOpenings(folder.root)).explore();
  assert.deepEqual([start.value, start.games, start.wins], [0, 20, games.filter(({ winner }) => winner === 1).length]);

  folder.write("games-00000.parquet", "edited");
  await assert.rejects(readCorpus(folder.root, "games"), /games-00000.parquet does not match its checksum/);
});

Deno.test("runTournament and rateGames give what tournament and elo print, from shared openings", async () => {
  using folder = tempFolder();
  const options = { games: 20, anchor: "easy@1500", threads: 1, out: folder.root };
  const { players, crossTable, games } = await runTournament(["random", "easy", "medium"], options);
  const command = "tournament random easy medium --games 20 --anchor easy@1500 --out .";
  assert.deepEqual(players, await mangalaJson(command, { cwd: folder.root }));
  assert.deepEqual(players.map(({ name, games }) => [name, games]), [["medium", 40], ["easy", 40], ["random", 40]]);
  assert.deepEqual([games, crossTable[0][1] + crossTable[1][0], crossTable[0][0], players[1].elo], [
    60,
    20,
    null,
    1500,
  ]);
  assert.equal(new Set(csvRecords(folder.read("games.csv")).map(({ opening }) => opening)).size, 10);

  const printed = await mangalaJson(["elo", folder.root, "--anchor", "EASY@1500"]);
  assert.deepEqual(...[printed, players].map((all) => all.map(({ elo, eloError }) => [elo, eloError])));
  for (const source of [folder.root, parseGames(folder.read("games.mpgn")), readGames(folder.root)]) {
    const { players, firstMoveElo, firstMoveError } = await rateGames(source, { anchor: "EASY@1500" });
    assert.deepEqual(players.map((player) => ({ ...player, firstMoveElo, firstMoveError })), printed);
  }
});

Deno.test("minePuzzles finds what puzzles does, with exactly one move that keeps the goal at every step", async () => {
  using folder = tempFolder();
  const games = parseGames(Deno.readTextFileSync(`${ROOT}data/sample.mpgn`)).slice(0, 12);
  const { puzzles, input } = await minePuzzles(games, { table: 14, threads: 1, out: folder.path("library") });
  assert(puzzles.length >= 3 && input.games === 12);
  assert.deepEqual(JSON.parse(folder.read("library/puzzles.json")).puzzles, puzzles);
  const archive = folder.write("games.mpgn", games.map(formatGame).join(""));
  const flags = ["--table=14", "--threads=1", "--out", folder.path("command")];
  assert.deepEqual(puzzles, await mangalaJson(["puzzles", archive, ...flags]));

  const { engine } = await freshEngine("mangala", 12, 8 << 20);
  for (const { goal, steps } of puzzles) {
    for (const { position, pit } of steps) {
      const { moves } = engine.solve(position, { moves: true });
      assert.deepEqual(Object.keys(moves).filter((move) => moves[move] >= (goal === "win" ? 1 : 0)), [`${pit}`]);
    }
  }
});

Deno.test("generated fixtures pass their check, from memory or a file, until one is changed", async () => {
  using folder = tempFolder();
  const out = folder.path("cases.json");
  const fixtures = generateFixtures({ count: 2000, out });
  assert.deepEqual(await checkFixtures(out), {
    cases: fixtures.length,
    failed: 0,
    onlyConventions: 0,
    causes: [],
    otherRules: null,
    failures: [],
  });
  fixtures[4].expected_events.capture += 2;
  assert.deepEqual((await checkFixtures(fixtures)).failures.map((failure) => failure.case), [5]);
});

Deno.test("the library and the command stop at the same table", async () => {
  await assert.rejects(openEngine({ table: 27 }), /table must be a whole number from 0 to 26/);
  await assertRefused("tablebase build --table 27", /--table must be a whole number from 0 to 26/);
});

Deno.test("an unknown option gets one warning that lists the known ones, and the call goes on", async () => {
  const { warn } = console;
  const warnings = [];
  console.warn = (text) => warnings.push(text);
  try {
    using engine = await openEngine({ table: 4, tabel: 8 });
    for (let again = 0; again < 3; again++) assert.equal(engine.analyze("start", { player: "easy", dept: 3 }).depth, 2);
  } finally {
    console.warn = warn;
  }
  assert.match(warnings[0], /^warning: openEngine has no option "tabel": it takes rules, stones, /);
  assert.match(warnings[1], /^warning: analyze has no option "dept"/);
  assert(warnings.length < 4);
});

Deno.test("a wrong option is an InputError, before any work", async () => {
  using folder = tempFolder();
  const out = folder.path("run");
  const kalahGame = { tags: {}, start: GameState.start("kalah"), moves: [], comments: {} };
  const calls = [
    [() => runMatch("genius", "easy", { out }), /unknown player/],
    [() => runMatch("easy", "easy", { games: 0, out }), /games must be/],
    [() => runMatch("easy", "easy", { threads: 0, out }), /threads must be/],
    [() => runMatch("easy", "easy", { seed: 0.5, out }), /seed must be/],
    [() => runMatch("hard", "easy", { table: -1, out }), /table must be/],
    [() => runCorpus({ games: 1, slips: 5, out }), /slips must be/],
    [() => runCorpus({ games: 1, opening: -1, out }), /opening must be/],
    [() => runCorpus({ games: 1, players: [], out }), /at least one player/],
    [() => reviewGames([], { effort: "deep", out }), /effort must be/],
    [() => reviewGames([kalahGame], { out }), /game 1 has rules kalah/],
  ];
  for (const [call, message] of calls) {
    await assert.rejects(call, (error) => error instanceof InputError && message.test(error.message), `${message}`);
  }
  assert.deepEqual([...Deno.readDirSync(folder.root)], []);
});
