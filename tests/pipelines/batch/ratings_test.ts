import assert from "node:assert/strict";
import { formatGame, GameState, parseGames } from "../../../engine/mod.ts";
import { gatherStatistics, rateGames } from "../../../pipelines/mod.ts";
import { casePath, randomMoves, tempFolder, withNotes } from "../../helpers.ts";

const START = GameState.start();
const ratings = (name) => casePath(`ratings/${name}.mpgn`);
const record = (seed, tags, start = START) => formatGame({ tags, start, moves: randomMoves(start, seed) });

Deno.test("results are rated, and neither byes, unplayed games nor unknown players", async () => {
  using folder = tempFolder();
  const { result: { players }, stderr } = await withNotes(() => rateGames(ratings("bye")));
  assert(players.length === 2 && players.every(({ elo, games }) => Math.abs(elo) < 1e-6 && games === 2));
  assert.match(stderr, /^2 byes left out: .*bye.mpgn:1, .*bye.mpgn:9\n1 unplayed game left out: .*bye.mpgn:17\n/);
  const rows = "Ege;BAY GEÇTİ;1-0;\nEge;Can;1-0;hükmen\nEge;Can;+/-;\nEge;Can;0-1;Hakem Bay Ak";
  const sheet = folder.write("club.csv", `Beyaz;Siyah;Sonuç;Açıklama\n${rows}`);
  assert.deepEqual((await rateGames(sheet)).players.map(({ games }) => games), [1, 1]);
  const rated = { "unknown-names": 0, "results-only": 3, "termination-name": 1, "after-result": 1 };
  for (const [name, games] of Object.entries(rated)) assert.equal((await rateGames(ratings(name))).games, games, name);
});

Deno.test("what is left out is said in Turkish too", async () => {
  using folder = tempFolder();
  const sheet = folder.write("club.csv", "Beyaz;Siyah;Sonuç\nA;B;1-0\nB;A;+ - -");
  assert.match((await withNotes(() => rateGames(sheet, { lang: "tr" }))).stderr, /Oynanmamış 1 oyun alınmadı: .*csv:3/);
});

Deno.test("a game that P2 began counts for ratings and openings as if the seats were turned round", async () => {
  const turned = GameState.from(START.pits, 2), seeds = [1, 2, 3, 4, 5];
  const usual = parseGames(seeds.map((seed) => record(seed, { Player1: "Ege", Player2: "Can" })).join(""));
  const second = parseGames(seeds.map((seed) => record(seed, { Player1: "Can", Player2: "Ege" }, turned)).join(""));
  assert.deepEqual(await rateGames(second), await rateGames(usual));
  const views = async (games) => [...(await gatherStatistics(games)).positions()];
  assert.deepEqual(await views(second), await views(usual));
});

Deno.test("the sets of a match say nothing of what moving first is worth", async () => {
  using folder = tempFolder();
  const rated = (result, times) =>
    rateGames(folder.write("in.csv", `White,Black,Result\n${`A,B,${result}\nB,A,${result}\n`.repeat(times)}`));
  const [sets, games] = [await rated("2-1", 20), await rated("1-0", 20)];
  assert.deepEqual([sets.games, Math.round(sets.firstMoveElo), games.firstMoveElo > 100], [120, 0, true]);
});
