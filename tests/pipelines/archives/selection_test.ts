// Which games count, and under what names.
import assert from "node:assert/strict";
import { formatGame, GameState } from "../../../engine/mod.ts";
import { selectGames } from "../../../pipelines/batch/select_games.ts";
import { gatherStatistics, rateGames, readGames, reviewGames } from "../../../pipelines/mod.ts";
import { casePath, randomMoves, tempFolder, withNotes } from "../../helpers.ts";

const START = GameState.start();
const ratings = (name) => casePath(`ratings/${name}.mpgn`);
const record = (seed, tags) => formatGame({ tags, start: START, moves: randomMoves(START, seed) });
const gamesOf = ({ players }) => Object.fromEntries(players.map(({ name, games }) => [name, games]));
const countOf = async (paths, options) => (await Array.fromAsync(readGames(paths, options))).length;

Deno.test("only true duplicates are dropped, and whatever counts games drops them by default", async () => {
  using folder = tempFolder();
  const kept = (...paths) => countOf(paths, { unique: true });
  assert.equal(await kept(ratings("unique-results"), ratings("unique-results")), 3);
  assert.deepEqual([await kept(ratings("dups")), await countOf(ratings("dups"))], [4, 8]);
  const days = ["2026-03-01", "1 Mart 2026", "2026-03-02", "2026-03-02"].map((Date) => ({ Date }));
  const occasions = [{}, ...days, { Date: "2026-03-02", Round: "2" }];
  assert.equal(await kept(folder.write("dated.mpgn", occasions.map((tags) => record(1, tags)).join(""))), 3);
  assert.equal(await kept(folder.write("sets.csv", `White,Black,Result\n${"Ege,Can,1-0\n".repeat(3)}`)), 3);
  const match = folder.write("match.csv", `Tur;Beyaz;Siyah;Sonuç\n${"1;Ege;Can;1-0\n1;Can;Ege;1-0\n".repeat(2)}`);
  assert.equal(await kept(match, folder.write("copy.csv", folder.read("match.csv"))), 4);
  for (const count of [rateGames, gatherStatistics]) {
    const { result, stderr } = await withNotes(() => count(ratings("dups")));
    assert.deepEqual([result.games, (await count(ratings("dups"), { keepDuplicates: true })).games], [4, 8]);
    assert.match(stderr, /4 duplicates left out: .*dups.mpgn:29/);
  }
});

Deno.test("a clean copy in a club's own folder changes no rating, even of results with no date or round", async () => {
  using folder = tempFolder();
  folder.write("club/games.mpgn", record(1, { Player1: "A", Player2: "C" }));
  folder.write("club/week-1.csv", "White,Black,Result\nA,B,1-0\nB,A,1/2\nA,B,1-0\n");
  folder.write("club/week-2.csv", "White,Black,Result\nA,B,1-0\n");
  folder.write("club/cup.csv", "Date,White,Black,Result\n14.03.2026,A,C,0-1\n14.03.2026,B,C,0-1\n14.03.2026,A,C,0-1\n");
  const rated = async () => gamesOf(await rateGames(folder.path("club")));
  assert.deepEqual(await rated(), { A: 7, B: 5, C: 4 });
  await selectGames(folder.path("club"), { out: folder.path("club/clean.mpgn") });
  folder.write("club/cup (1).csv", folder.read("club/cup.csv"));
  assert.deepEqual(await rated(), { A: 7, B: 5, C: 4 });
});

Deno.test("names that may be one player get a hint, which is an alias file that merges them", async () => {
  using folder = tempFolder();
  const names = ratings("names"), aliases = folder.path("aliases.txt");
  const hint = /--aliases:\n(.*)\n/.exec((await withNotes(() => rateGames(names))).stderr)[1];
  const sheet = `# Kulüp\r\nIşık Çelik;ISIK CELIK;Çelik, Işık;\r\n`;
  for (const text of [hint, sheet, `Işık Çelik,Isik Celik\nIsik Celik,"Çelik, Işık"`]) {
    folder.write("aliases.txt", text);
    const rated = await rateGames(names, { aliases, anchor: "Isik Celik" });
    assert.deepEqual(gamesOf(rated), { "Işık Çelik": 4, "Deniz Ak": 4 });
  }
  const options = { aliases, player: "Çelik, Işık", skip: 30, table: 14, threads: 1, out: folder.path("one") };
  assert.equal((await reviewGames(names, options)).length, 4);
  assert.match(folder.read("one/players.csv"), /\nIşık Çelik,4,/);
});

Deno.test("aliases may be a table, and a faulty line of them is refused", async () => {
  using folder = tempFolder();
  const rated = (aliases) => rateGames(casePath("tables/total-row.csv"), { aliases });
  const { players } = await rated(casePath("tables/aliases.csv"));
  assert.deepEqual(players.map(({ name }) => name).sort(), ["Ada Erdem", "Bora Tan", "Cem"]);
  await assert.rejects(rated(folder.write("bad", "a = b\nc = b")), /bad:2: "b" is already "a", on line 1/);
  await assert.rejects(rated(folder.write("bad", "a b")), /bad:1: expected/);
});

Deno.test("games are chosen by event, round and date, and an event that none has gets examples", async () => {
  using folder = tempFolder();
  const tags = [
    { Event: "Kış Kupası", Round: "1.2", Date: "2026-03-01" },
    { Event: "Kış Kupası", Round: "10", Date: "2026-03-08" },
    { Event: "Kış Kupası 2", Round: "1", Date: "03/04/2026" },
    { Round: "1", Date: "2026-02-01" },
  ];
  const path = folder.write("in.mpgn", tags.map((tags, seed) => record(seed, tags)).join(""));
  for (const [filter, kept] of [[{ event: "KIŞ KUPASI" }, 2], [{ round: 1 }, 3], [{ to: "2026-03-01" }, 2]]) {
    assert.equal(await countOf(path, filter), kept);
  }
  assert.match((await withNotes(() => rateGames(path, { event: "Kupa" }))).stderr, /The events include "Kış Kupası"/);
});
