// A club's files, through the commands.
import assert from "node:assert/strict";
import { formatGame, GameState, parseGames } from "../../engine/mod.ts";
import { gatherStatistics, rateGames, readGames } from "../../pipelines/mod.ts";
import { assertRefused, casePath, mangala, mangalaJson, randomMoves, tempFolder } from "../helpers.ts";

const START = GameState.start();
const ratings = (name) => casePath(`ratings/${name}.mpgn`);
const record = (seed, tags, start = START) => formatGame({ tags, start, moves: randomMoves(start, seed) });
const gamesOf = ({ players }) => Object.fromEntries(players.map(({ name, games }) => [name, games]));

Deno.test("a folder's spreadsheets are read by every command, and its other tables by none", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  folder.write("club/kasım.csv", Deno.readFileSync(casePath("untidy/sheet-excel-tr.csv")));
  folder.write("club/fees.csv", "month,paid,owed\n3,5,9\n");
  await mangalaJson("selfplay --p1 easy --p2 greedy --games 2 --out club/match", options);
  const listed = await mangala("games club --json", options);
  assert.deepEqual([listed.code, listed.json.length], [0, 5]);
  assert.match(listed.stderr, /fees.csv: skipped: it has no header row/);

  const sheet = "club/kasım.csv";
  assert.equal(
    (await mangalaJson(`review ${sheet} --quick --table 12 --threads 1 --out club/review`, options)).length,
    3,
  );
  assert.equal((await mangalaJson(`elo ${sheet}`, options)).length, 4);
  assert.equal((await mangalaJson(`book stats ${sheet}`, options))[0].games, 3);
  assert.match(
    (await mangala(`puzzles ${sheet} --table 12 --threads 1 --out puzzles`, options)).stderr,
    /3 games read, 3 kept/,
  );
  assert.equal(
    (await mangalaJson(`selfplay --p1 easy --p2 easy --games 2 --openings ${sheet} --no-out`, options)).length,
    1,
  );
  assert.deepEqual(await mangalaJson("elo club/review/games.csv", options), await mangalaJson(`elo ${sheet}`, options));
  assert.equal((await mangalaJson("games club", options)).length, 5);
});

Deno.test("our own games.csv holds the games of the MPGN beside it", async () => {
  using folder = tempFolder();
  const runs = {
    "selfplay --p1 easy --p2 greedy --games 4 --stones 3 --threads 1": "games",
    "corpus --games 4 --players easy --label greedy --format csv": "games-00000",
    "corpus --games 4 --players easy --label greedy --format csv --opening 0": "games-00000",
    "corpus --games 4 --players easy --label greedy --format csv --slips 0.1": "games-00000",
  };
  for (const [run, [command, name]] of Object.entries(runs).entries()) {
    await mangalaJson(`${command} --out run${run}`, { cwd: folder.root });
    const [table, mpgn] = await Promise.all(["csv", "mpgn"].map((kind) =>
      Array.fromAsync(
        readGames(folder.path(`run${run}/${name}.${kind}`)),
        ({ tags, start, moves }) => [tags.Player1, tags.Player2, tags.Result, tags.GivenMoves, `${start}`, moves],
      )
    ));
    assert.deepEqual([table, table.length], [mpgn, 4]);
  }
});

Deno.test("variations and glyphs survive games --out and a review, with --skip too", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root },
    inputs = ["variations", "glyphs"].map((name) => casePath(`untidy/${name}.mpgn`));
  const notesIn = (games) => games.map(({ glyphs, variations }) => ({ glyphs, variations }));
  const expected = notesIn(await Array.fromAsync(readGames(inputs)));
  assert(expected[0].variations[2][0].moves[0] === 7 && expected[2].glyphs[3] === "!?");
  await mangalaJson(["games", ...inputs, "--out", "clean.mpgn"], options);
  await mangalaJson("review clean.mpgn --quick --table 12 --threads 1 --out all", options);
  await mangalaJson("review clean.mpgn --quick --table 12 --threads 1 --skip 2 --out late", options);
  assert.deepEqual(notesIn(parseGames(folder.read("all/annotated.mpgn"))), expected);
  const late = parseGames(folder.read("late/annotated.mpgn"));
  assert.deepEqual([late[0].variations, late[2].glyphs[1]], [{ 5: expected[0].variations[7] }, "!?"]);
});

Deno.test("games --repair lists edits and applies none, and --keep-legal keeps the game's first part", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root }, moves = randomMoves(START, 1);
  const score = START.after(...moves).score.join("-");
  folder.write(
    "sheet.txt",
    `${moves.toSpliced(12, 1).map((pit) => pit % 7 + 1).join(" ")} ${score}\n${moves.join(" ")}`,
  );
  const { code, json } = await mangala("games sheet.txt --repair --json --out clean.mpgn", options);
  assert.deepEqual([code, json[0].line, parseGames(folder.read("clean.mpgn")).length], [1, 1, 1]);
  assert.match(
    json[0].repairs.find((repair) => `${repair.moves}` === `${moves}`).edit,
    /^pit \d is missing before move 13$/,
  );
  assert.match((await mangala("games sheet.txt --repair --quiet", options)).stdout, /would mend it\n +\d+% +line 1: /);
  assert.deepEqual((await mangalaJson("games sheet.txt --keep-legal", options)).map(({ finished }) => finished), [
    false,
    true,
  ]);
});

Deno.test("only true duplicates are dropped, and whatever counts games drops them by default", async () => {
  using folder = tempFolder();
  const kept = async (...paths) => (await mangalaJson(["games", ...paths, "--unique"])).length;
  assert.deepEqual([await kept(ratings("unique-results"), ratings("unique-results")), await kept(ratings("dups"))], [
    3,
    4,
  ]);
  const occasions = [{}, { Date: "2026-03-01" }, { Date: "1 Mart 2026" }, { Date: "2026-03-02" }, {
    Date: "2026-03-02",
  }, {
    Date: "2026-03-02",
    Round: "2",
  }];
  assert.equal(await kept(folder.write("dated.mpgn", occasions.map((tags) => record(1, tags)).join(""))), 3);
  assert.equal(await kept(folder.write("sets.csv", `White,Black,Result\n${"Ege,Can,1-0\n".repeat(3)}`)), 3);
  assert.match(
    (await mangala(["elo", ratings("dups")])).stderr,
    /4 duplicates left out: .*dups.mpgn:29/,
  );
  const match = folder.write("match.csv", `Tur;Beyaz;Siyah;Sonuç\n${"1;Ege;Can;1-0\n1;Can;Ege;1-0\n".repeat(2)}`);
  assert.equal(await kept(match, folder.write("copy.csv", folder.read("match.csv"))), 4);
  for (const count of [rateGames, gatherStatistics]) {
    const games = async (options) => (await count(ratings("dups"), options)).games;
    assert.deepEqual([await games({}), await games({ keepDuplicates: true })], [4, 8]);
  }
  assert.equal((await Array.fromAsync(readGames(ratings("dups")))).length, 8);
});

Deno.test("a clean copy in a club's own folder changes no rating, even of results with no date or round", async () => {
  using folder = tempFolder();
  folder.write("club/games.mpgn", record(1, { Player1: "A", Player2: "C" }));
  folder.write("club/week-1.csv", "White,Black,Result\nA,B,1-0\nB,A,1/2\nA,B,1-0\n");
  folder.write("club/week-2.csv", "White,Black,Result\nA,B,1-0\n");
  folder.write("club/cup.csv", "Date,White,Black,Result\n14.03.2026,A,C,0-1\n14.03.2026,B,C,0-1\n14.03.2026,A,C,0-1\n");
  const rated = async () => gamesOf(await rateGames(folder.path("club")));
  assert.deepEqual(await rated(), { A: 7, B: 5, C: 4 });
  await mangalaJson("games club --out club/clean.mpgn", { cwd: folder.root });
  folder.write("club/cup (1).csv", folder.read("club/cup.csv"));
  assert.deepEqual(await rated(), { A: 7, B: 5, C: 4 });
});

Deno.test("--stones is for other people's games, and never changes ours", () => {
  const ours = record(1, {}), theirs = ours.replace(/\[Rules.*\n/, "").replace(/\[Result.*\n[^]*/, "\n4 *");
  assert.deepEqual(
    [ours, theirs].map((text) => parseGames(text, { stones: 6, pitNumbers: "index" })[0].start.stonesInPlay),
    [48, 72],
  );
  const untagged = record(1, {}, GameState.start("mangala", 6)).replace(/\[Position.*\n/, "");
  assert.throws(() => parseGames(untagged, { stones: 6 }), /say so with the tag \[Position "6,6,6/);
});

Deno.test("elo rates results, and neither byes, unplayed games nor unknown players", async () => {
  const { json, stderr } = await mangala(["elo", ratings("bye"), "--json"]);
  assert(json.length === 2 && json.every(({ elo, games }) => Math.abs(elo) < 1e-6 && games === 2));
  assert.match(stderr, /^2 byes left out: .*bye.mpgn:1, .*bye.mpgn:9\n1 unplayed game left out: .*bye.mpgn:17\n/);
  const input =
    "Beyaz;Siyah;Sonuç;Açıklama\nEge;BAY GEÇTİ;1-0;\nEge;Can;1-0;hükmen\nEge;Can;+/-;\nEge;Can;0-1;Hakem Bay Ak";
  assert.deepEqual((await mangalaJson("elo -", { input })).map(({ games }) => games), [1, 1]);
  const rated = { "unknown-names": 0, "results-only": 3, "termination-name": 1, "after-result": 1 };
  for (const [name, games] of Object.entries(rated)) assert.equal((await rateGames(ratings(name))).games, games, name);
});

Deno.test("elo leaves out games with no names", async () => {
  const { json, stderr } = await mangala("elo - --json", { input: "4 11 4 7 1-0\n\nRed vs Blue\n4 11 4 8 0-1\n" });
  assert.deepEqual(json.map(({ name }) => name), ["Blue", "Red"]);
  assert.match(stderr, /1 game with an unknown player left out: \S+:1\n/);
});

Deno.test("a game that P2 began counts for ratings and openings as if the seats were turned round", async () => {
  const turned = GameState.from(START.pits, 2), seeds = [1, 2, 3, 4, 5];
  const usual = parseGames(seeds.map((seed) => record(seed, { Player1: "Ege", Player2: "Can" })).join(""));
  const second = parseGames(seeds.map((seed) => record(seed, { Player1: "Can", Player2: "Ege" }, turned)).join(""));
  assert.deepEqual(await rateGames(second), await rateGames(usual));
  const views = async (games) => [...(await gatherStatistics(games)).positions()];
  assert.deepEqual(await views(second), await views(usual));
});

Deno.test("names that may be one player get a hint, which is an alias file that merges them", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const hint = /--aliases:\n(.*)\n/.exec((await mangala(["elo", ratings("names")])).stderr)[1];
  const files = [
    hint,
    `# Kulüp\r\nIşık Çelik;ISIK CELIK;Çelik, Işık;\r\n`,
    `Işık Çelik,Isik Celik\nIsik Celik,"Çelik, Işık"`,
  ];
  for (const text of files) {
    const aliases = folder.write("aliases.txt", text);
    assert.deepEqual(gamesOf(await rateGames(ratings("names"), { aliases, anchor: "Isik Celik" })), {
      "Işık Çelik": 4,
      "Deniz Ak": 4,
    });
  }
  const call = [
    "review",
    ratings("names"),
    ..."--aliases aliases.txt --quick --table 12 --threads 1 --out one --player".split(" "),
  ];
  assert.equal((await mangalaJson([...call, "Çelik, Işık"], options)).length, 4);
  assert.match(folder.read("one/players.csv"), /\nIşık Çelik,4,/);
  for (
    const [text, message] of [["a = b\nc = b", /bad:2: "b" is already "a", on line 1/], ["a b", /bad:1: expected/]]
  ) {
    folder.write("bad", text);
    await assertRefused(["elo", ratings("names"), "--aliases", "bad"], message, options);
  }
});

Deno.test("every archive command takes the same filters, and says what it left out for its date", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const tags = [
    { Event: "Kış Kupası", Round: "1.2", Date: "2026-03-01" },
    { Event: "Kış Kupası", Round: "10", Date: "2026-03-08" },
    { Event: "Kış Kupası 2", Round: "1", Date: "03/04/2026" },
    { Round: "1", Date: "2026-02-01", Player1: "Ece" },
  ];
  folder.write("in.mpgn", tags.map((more, seed) => record(seed, { Player1: "Ege", Player2: "Can", ...more })).join(""));
  const kept = async (filter) => (await Array.fromAsync(readGames(folder.path("in.mpgn"), filter))).length;
  assert.deepEqual([await kept({ event: "KIŞ KUPASI" }), await kept({ round: 1 }), await kept({ to: "2026-03-01" })], [
    2,
    3,
    2,
  ]);
  for (const command of ["games", "elo", "book stats", "review --quick --table 8", "puzzles --table 8"]) {
    const { code, stderr } = await mangala(`${command} in.mpgn --player ege --round 1 --from 2026-01-01`, options);
    assert.equal(code, 0, stderr);
    assert.match(
      stderr,
      /^1 game left out, with no date that can be read: in.mpgn:\d+\n[^]*4 games read, 1 kept/m,
      command,
    );
  }
  assert.match((await mangala("elo in.mpgn --event Kupa", options)).stderr, /The events include "Kış Kupası"/);
});
