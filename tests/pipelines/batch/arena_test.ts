import assert from "node:assert/strict";
import { pairedMatch } from "../../../analysis/ratings/match.ts";
import { parseGames } from "../../../engine/mod.ts";
import { rateGames, readGames, runCorpus, runMatch, runTournament } from "../../../pipelines/mod.ts";
import { tempFolder } from "../../helpers.ts";

const QUICK = { threads: 1, out: false };

async function gamesOf(first, second, options) {
  const games = [];
  await runMatch(first, second, { ...QUICK, ...options, onGame: (game) => games.push(game) });
  return games;
}

const openingOf = ({ moves, tags }) => moves.slice(0, tags.GivenMoves).join(" ");

Deno.test("node-limited games are the same on any number of threads, and differ with the seed", async () => {
  const play = async (more) =>
    (await gamesOf("expert:nodes=2000", "hard:depth=3", { games: 12, table: 12, ...more })).map(({ moves }) => moves);
  const games = await play();
  assert.notDeepEqual(await play({ seed: 2 }), games);
  assert.deepEqual(await play({ threads: 3 }), games);
});

Deno.test("an SPRT stops when it decides", async () => {
  const { sprt, games } = await runMatch("easy", "random", { ...QUICK, sprt: { elo0: 0, elo1: 5 } });
  assert(sprt.decision === "H1" && sprt.llr < sprt.llrBound + 0.1 && games > 200);
});

Deno.test("one opening gives no interval or verdict, in a match, a tournament or its games", async () => {
  using folder = tempFolder();
  const players = ["medium:depth=2", "medium:depth=4"], options = { ...QUICK, position: "0 7" };
  const test = await runMatch(...players, { ...options, sprt: { elo0: 0, elo1: 5 } });
  assert.deepEqual([test.games, test.sprt.decision], [2, null]);
  const match = await runMatch(...players, { ...options, games: 40, out: folder.path("match") });
  const figures = ["games", "openings", "eloError", "eloLow", "eloHigh", "los", "marginError"].map((name) =>
    match[name]
  );
  assert.deepEqual(figures, [40, 1, null, null, null, null, null]);
  const games = parseGames(folder.read("match/games.mpgn"));
  assert.deepEqual([pairedMatch(games).openings, pairedMatch(games).los], [1, null]);
  const ratings = [
    await runTournament(players, { ...options, games: 40 }),
    await rateGames(games),
    await rateGames(folder.path("match/games.csv")),
  ];
  for (const { players } of ratings) {
    assert.deepEqual(players.map((one) => [one.games, one.eloError]), [[40, null], [40, null]]);
  }
});

Deno.test("`opening` gives distinct openings after the position", async () => {
  const begun = [], onGame = (game) => begun.push(openingOf(game));
  const match = await runMatch("easy", "greedy", { ...QUICK, position: "0 7", opening: 3, games: 60, onGame });
  assert(match.openings === 30 && match.eloError > 0 && new Set(begun).size === 30);
  assert(begun.every((line) => /^0 7( \d+){3}$/.test(line)));
});

Deno.test("a game too small for endless openings gives them again, in the same order", async () => {
  const forfeits = () => -1;
  const games = await gamesOf(forfeits, forfeits, { rules: "kalah-empty-capture", stones: 1, games: 18_000 });
  const lines = games.filter((_, game) => game % 2 === 0).map(openingOf), { size } = new Set(lines);
  assert(size > 100 && size < lines.length, `${size}`);
  assert.deepEqual(lines.slice(size), lines.slice(0, -size));
});

Deno.test("a match that is shown again keeps its time, and a longer one adds to it", async () => {
  using folder = tempFolder();
  const play = async (games) => (await runMatch("easy", "greedy", { games, threads: 1, out: folder.root })).seconds;
  const first = await play(20);
  assert.deepEqual([await play(20), JSON.parse(folder.read("summary.json")).seconds], [first, first]);
  assert.equal(await play(10), null);
  assert(await play(22) > first);
  // As after a kill, nothing says how long the stored games took.
  Deno.removeSync(folder.path("summary.json"));
  assert.equal(await play(24), null);
});

Deno.test("a match's and a corpus's tables of games read back under their own rules and start", async () => {
  using folder = tempFolder();
  const rules = "mangala-last-mover", options = { rules, games: 6, threads: 1 };
  await runMatch("easy", "greedy", { ...options, out: folder.path("match") });
  await runCorpus({ ...options, label: "greedy", format: "csv", out: folder.path("corpus") });
  for (const table of ["match/games.csv", "corpus/games-00000.csv"]) {
    const games = await Array.fromAsync(readGames(folder.write("copy.csv", folder.read(table)), { stones: 6 }));
    assert.deepEqual(games.map(({ start }) => [start.rules, start.stonesInPlay]), Array(6).fill([rules, 48]));
  }
});

Deno.test("a wrong player or folder is refused before any game", async () => {
  using folder = tempFolder();
  const out = folder.path("run");

  await assert.rejects(runMatch("easy", "easy:speed=3", { out }), /no setting "speed"/);
  await assert.rejects(runTournament(["easy", "EASY"], { out }), /entered twice/);
  assert.deepEqual([...Deno.readDirSync(folder.root)], []);
  const blocked = `${folder.write("file", "")}/run`;
  await assert.rejects(runMatch("easy", "easy", { out: blocked }), /cannot write to .*file.run/);
});
