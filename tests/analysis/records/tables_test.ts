// Tables as clubs keep them. What a column holds is decided from all its rows, and a conflict names its flag.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { writeXlsx } from "hucre";
import { whyUnrated } from "../../../analysis/ratings/unrated.ts";
import { finalState } from "../../../engine/notation/game.ts";
import { formatGame, GameState, parseGames, winnerOf } from "../../../engine/mod.ts";
import { casePath, check } from "../../helpers.ts";
import { labels, read, START, wholeGame } from "./records.ts";

const expected = JSON.parse(Deno.readTextFileSync(casePath("tables/expected.json")));
const sample = (name) => read(Deno.readFileSync(casePath(`tables/${name}`)));
const summaries = ({ games }) => games.map((game) => `${game.tags.Player1}-${game.tags.Player2} ${winnerOf(game)}`);
const winners = async (text, options) => (await read(text, options)).games.map((game) => winnerOf(game));
const dates = async (cells, options) =>
  (await read(`Date;White;Black;Result\n${cells.map((cell) => `${cell};A;B;1-0`).join("\n")}`, options)).games
    .map(({ tags }) => tags.Date);

Deno.test("every sample of games reads as expected", async () => {
  for (const [name, { games, rated, unplayed = 0, dates, namedLine }] of Object.entries(expected)) {
    if (!(games ?? rated ?? dates) || games?.[0].sets) continue;
    const found = await sample(name);
    assert.deepEqual(found.rejections.map((text) => parseInt(text)), namedLine ? [namedLine] : [], name);
    const kept = found.games.filter((game) => whyUnrated(game) !== "unplayed");
    assert.equal(found.games.length - kept.length, unplayed, name);
    const wanted = games ?? rated ?? dates.map((date) => ({ date }));
    const facts = kept.map((game, at) => {
      const { tags: { Player1, Player2, Round: round, Date: date, Result }, moves } = game;
      const all = {
        players: [Player1, Player2],
        winner: winnerOf(game),
        round,
        date,
        moves,
        score: Result.split("-").map(Number),
      };
      return Object.fromEntries(Object.keys(wanted[at] ?? all).map((key) => [key, all[key]]));
    });
    assert.deepEqual(facts, wanted, name);
  }
});

Deno.test("FEN and Variant say where a game begins and under which rules, under any of their names", async () => {
  for (const name of ["fen-tag.mpgn", "variant-tag.mpgn"]) {
    const { games: [game] } = await sample(name),
      { start = `${START}`, rules = "mangala", finalPosition } = expected[name];
    for (const one of [game, ...parseGames(formatGame(game))]) {
      assert.deepEqual([`${one.start}`, one.start.rules, `${finalState(one)}`], [start, rules, finalPosition]);
    }
  }
  const small = `${GameState.start("kalah", 3)}`;
  const texts = [
    `[Kurallar "KALAH"]\n[Konum "${small}"]\n2 8 *`,
    ...["FEN", "Position", "Konum"].map((name) => `Kurallar: Kalah\n${name}: ${small}\n2 8 *`),
    `Beyaz;Siyah;Oyun türü;Başlangıç;Hamleler\nA;B;Kalah;${small};2 8`,
  ];
  for (const text of texts) {
    const { games: [{ start }] } = await read(text, { pitNumbers: "index" });
    assert.deepEqual([`${start}`, start.rules], [small, "kalah"], text);
  }
  const rulesOf = (tags, rules) => parseGames(`${tags}\n4 11 *`, { rules })[0].start.rules;
  assert.equal(rulesOf(`[Variant "Standard"]`), "mangala");
  assert.equal(rulesOf(`[Variant "Mangala"]`, "mangala-last-mover"), "mangala-last-mover");
  assert.throws(() => rulesOf(`[Variant "Oware"]`), /unknown rules "Oware"/);
  assert.throws(() => rulesOf(`[Rules "mangala"]\n[Variant "Kalah"]`), /its Rules and its Variant disagree/);
});

Deno.test("a name never turns a result round, whatever colour is in it", async () => {
  const name = fc.tuple(
    fc.constantFrom("Ece", "Jo", "Team", "Al Bay"),
    fc.constantFrom("Beyaz", "Siyah", "White", "Black", "Ak"),
  )
    .map((words) => words.join(" "));
  const ending = fc.constantFrom(["kazandı", 0], ["won on time", 0], ["resigned", 1], ["kaybetti", 1]);
  await check(fc.asyncProperty(name, name, fc.nat(1), ending, async (first, second, seat, [words, loses]) => {
    fc.pre(first !== second);
    const said = `${[first, second][seat]} ${words}`, winner = (seat ^ loses) + 1;
    assert.deepEqual(await winners(`White,Black,Result\n${first},${second},${said}`), [winner]);
    assert.deepEqual(await winners(`[White "${first}"]\n[Black "${second}"]\n[Termination "${said}"]\n4 11 *`), [
      winner,
    ]);
  }));
  assert.match((await read("White,Black,Result\nAda,Ece Beyaz,Beyaz kazandı")).rejections[0], /cannot read the result/);
  assert.deepEqual(await winners("Beyaz,Siyah,Kazanan\nWhite,Black,White\nBlack,White,White"), [1, 2]);
});

Deno.test("each set is a game, however the match is written", async () => {
  const { games } = await sample("match-scores.csv");
  for (const { players, sets } of expected["match-scores.csv"].games) {
    const own = games.filter(({ tags }) => tags.Player1 === players[0]).map((game) => winnerOf(game));
    assert.deepEqual(
      [1, 2].map((side) => own.reduce((sum, won) => sum + (won === "draw" ? 0.5 : +(won === side)), 0)),
      sets,
    );
  }
  const matches = {
    "White;Black;Result\nA;B;2½ - ½\nA;B;1-0": [1, 1, "draw", 1],
    "White;Black;Score 1;Score 2\nA;B;2;1\nA;B;0;2": [1, 1, 2, 2, 2],
    "White;Black;Set 1;;Set 2;;Set 3;;Result\nA;B;26;22;20;28;24;24;1,5-1,5\nA;B;;;;;;;+/-": [1, 2, "draw", 1],
    [`White;Black;1. Oyun;2. Oyun\nA;B;B;${labels(wholeGame(1)).join(" ")}`]: [2, START.after(...wholeGame(1)).winner],
  };
  for (const [text, sets] of Object.entries(matches)) assert.deepEqual(await winners(text), sets, text);
  assert.match((await read("White;Black;Set 1;Set 2;Result\nA;B;26-22;30-18;0-2")).rejections[0], /both 2-0 and 0-2/);
  const mixed = "White;Black;Result\nA;B;28-20\nA;B;30-18\nA;B;2-0";
  assert.match((await read(mixed)).rejections[0], /^4: 2-0 looks like sets won.*--column Sets=3/);
  assert.deepEqual(await winners(mixed, { column: ["Sets=3"] }), [1, 1, 1, 1]);
});

Deno.test("a game that was not played is never rated, and half a point is no result", async () => {
  const marks = [
    "+ - -",
    "- - +",
    "+/-",
    "-:+",
    "- - -",
    "1F-0F",
    "0K - 1K",
    "0F-0F",
    "0-0",
    "hükmen 1-0",
    "1-0 (forfeit)",
  ];
  const { games, messages } = await read(`White;Black;Result\n${marks.map((mark) => `Ada;Can;${mark}`).join("\n")}`);
  assert.deepEqual([games.map((game) => whyUnrated(game)), messages], [marks.map(() => "unplayed"), []]);
  assert.equal(whyUnrated(parseGames(`[White "Ada"]\n[Black "Can"]\n[Result "+/-"]`)[0]), "unplayed");
  for (const text of [`[White "A"]\n[Result "½-0"]`, `[White "A"]\n4 11 0-½`, "White,Black,Result\nA,B,1½-0"]) {
    assert.match((await read(text)).rejections[0], /cannot read the result/);
  }
});

Deno.test("standings are never results", async () => {
  const pairings = {
    "Bo.,Name,Pts.,Result,Pts.,Name\n1,A,1,,0,B\n2,C,0,1 - 0,1,D": [null, 1],
    "White,White points,Black,Black points,Result\nA,1,B,0,\nC,2,D,1,0-1": [null, 2],
    "Beyaz,Puan,Sonuç,Puan.1,Siyah\nA,1,0,0,B\nC,2,½,1,D\nE,0,1,1,F": [2, "draw", 1],
  };
  for (const [text, results] of Object.entries(pairings)) assert.deepEqual(await winners(text), results, text);
  const unplayed = "Beyaz;Puan;Puan;Siyah\nA;1;1;B\nC;1;0;D\nE;0;0;F";
  await assert.rejects(read(unplayed), /look like standings.*--column Score1=2 --column Score2=3/);
});

Deno.test("points and small pairs are results only where a name or the user says so", async () => {
  for (const column of ["Puan\nA;B;2\nA;C;0", "Puanlar\nA;B;2-2\nC;D;2-1", "Saat\nA;B;10-14\nC;D;11-13"]) {
    await assert.rejects(read(`Beyaz;Siyah;${column}`), /no column is surely the result.*--column Result=3/);
  }
  const chosen = { column: ["Result=3"] };
  assert.deepEqual(await winners("Beyaz;Siyah;Puan\nA;B;2\nA;C;0\nA;D;1", chosen), [1, 2, "draw"]);
  assert.deepEqual(await winners("Beyaz;Siyah;Puan\nA;B;1\nA;C;0", chosen), [1, 2]);
  assert.deepEqual(await winners("Beyaz;Siyah;Sonuç\nA;B;2\nA;C;0\nA;D;1"), [2, "draw", 1]);
  assert.deepEqual(await winners("Beyaz;Siyah;Sonuç\nA;B;2\nA;C;0\nA;D;0\nA;E;1"), [1, 2, 2, "draw"]);
  assert.deepEqual(
    await winners("Beyaz;Puan;Siyah;Puan\nA;3;B;0\nA;0;C;3\nA;1;D;1", { column: ["Score1=2", "Score2=4"] }),
    [1, 2, "draw"],
  );
});

Deno.test("a match counts once, and its sets must add up", async () => {
  const teams = await read("Beyaz;Siyah;Sonuç\nX;Y;2-1\nA;B;1-0\nC;D;1-0\nE;F;0-1");
  assert.deepEqual([teams.games.length, teams.rejections.map((text) => parseInt(text))], [3, [2]]);
  assert.deepEqual(await winners("Beyaz;Siyah;Sonuç;Skor\nA;B;2-1;70-74\nA;C;3-1;110-82"), [1, 1, 2, 1, 1, 1, 2]);
  assert.deepEqual(await winners("Beyaz;Set 1;Set 2;Siyah;Set 1;Set 2\nA;1;½;B;0;½"), [1, "draw"]);
  const short = await read("Beyaz;Siyah;1. Set;2. Set;3. Set;Sonuç\nA;B;28-20;;;2-1\nC;D;1-0;1-0;X;2-0");
  assert.deepEqual([short.games.length, short.rejections.length], [0, 2]);

  const merges = [0, 1, 3].map((startCol) => ({ startRow: 1, endRow: 3, startCol, endCol: startCol }));
  for (const [name, sets] of [["Skor", [2, 1, 1]], ["Not", [1, 1, 2]]]) {
    const rows = [["Beyaz", "Siyah", name, "Sonuç"], ["A", "B", "20-28", "2-1"], [null, null, "26-22"], [
      null,
      null,
      "30-18",
    ]];
    assert.deepEqual(await winners(await writeXlsx({ sheets: [{ name: "S", rows, merges }] })), sets);
  }
});

Deno.test("a player's own list is not taken for seats", async () => {
  for (const rows of ["Renk\nA;B;1-0;Beyaz\nA;C;1-0;Siyah", "Tur\nA;B;28-20;1\nB;A;20-28;1"]) {
    await assert.rejects(read(`Oyuncu;Rakip;Sonuç;${rows}`), /each player's own list.*--column Player1=1/);
  }
  assert.deepEqual(await winners("Oyuncu;Rakip;Sonuç;Tur\nA;B;1-0;1\nB;A;1-0;2"), [1, 1]);
});

Deno.test("what stands between and below the rows is not swallowed, and makes no game", async () => {
  const quotes = await read(`Beyaz;Siyah;Sonuç;Not\nA;B;1-0;"iyi\nC;D;0-1;\nE;F;1-0;12"\nG;H;1-0;"iki\nsatır"`);
  assert.deepEqual([summaries(quotes), quotes.rejections.length], [["C-D 2", "E-F 1", "G-H 1"], 1]);
  const standings = await read("Beyaz;Siyah;Sonuç\nA;B;1-0\n;;\nOyuncu;Okul;Puan\nA;Fatih;2");
  assert.deepEqual([summaries(standings), standings.messages.length], [["A-B 1"], 1]);
  assert.deepEqual(summaries(await read("Beyaz;;Siyah;\nAdı Soyadı;Puan;Adı Soyadı;Puan\nA;28;B;20")), ["A-B 1"]);
  assert.deepEqual(summaries(await read("|White|Black|Result|\n|---|---|---|\n|A|B|1-0|")), ["A-B 1"]);
  const { games: [, { tags }] } = await read(
    "Beyaz;Siyah;Sonuç\n1. Tur;01.03.2026;\nA;B;1-0\nFinal - 08.03.2026;;\nA;C;1-0",
  );
  assert.deepEqual([tags.Date, tags.Round], ["2026-03-08", undefined]);
  const column = ["Player1=1", "Player2=2", "Result=3"];
  assert.deepEqual(await winners("Ada;Bora;Ada\nCem;Ege;Ege", { column }), [1, 2]);
  assert.equal(whyUnrated((await read("Beyaz;Siyah;Sonuç\nA;not paired;0-1")).games[0]), "bye");
  assert.deepEqual(await winners("1. Sporcu;2. Sporcu;Fen;Sonuç;Kurallar\nA;B;85;1-0;Türk Mangalası"), [1]);
  await assert.rejects(read(`[{"player1":"A","player2":"B"}]`), /one JSON array/);
});

Deno.test("all the dates of a file settle the order of day and month", async () => {
  assert.deepEqual(await dates(["03/11/26", "11/17/26", "03.11.26", "46329"]), [
    "2026-03-11",
    "2026-11-17",
    "2026-11-03",
    "2026-11-03",
  ]);
  // One slip must not turn the other dates round.
  assert.deepEqual(await dates(["11.03.2026", "11.17.2026"]), ["2026-11-17"]);
  assert.deepEqual(await dates(["11.03.2026", "11.17.2026"], { dateOrder: "mdy" }), ["2026-11-03", "2026-11-17"]);
  assert.deepEqual(await dates(["14.03.2026 10.30", "1773446400000"]), ["2026-03-14", "2026-03-14"]);
  assert.deepEqual(await dates(["03/04/2026"]), ["03/04/2026"]);
  assert.deepEqual(await dates(["03/04/2026", "26-04-03"], { dateOrder: "mdy" }), ["2026-03-04", "26-04-03"]);
  const tagged = ["03/11/2026", "17/11/2026", "11/18/2026"].map((date) => `[Tarih "${date}"]\n4 11 *\n`);
  assert.equal(parseGames(tagged.slice(0, 2).join(""))[0].tags.Date, "2026-11-03");
  assert.match((await read(tagged.join(""))).rejections.join(), /^1: .* disagree on the order.*--date-order$/);
});

Deno.test("a file's numbering and rules are those of all its games", async () => {
  const whole = labels(wholeGame(1)).join(" ");
  assert.deepEqual((await read(`3 *\n\n${whole}`)).moves[0], [2]);
  assert.match(
    (await read(`4 11 *\n\n${whole}\n\n${whole}`)).rejections.join(),
    /^1: move 2 .*legal with --pit-numbers index/,
  );

  const start = GameState.start("mangala-last-mover"),
    played = [...Array(30).keys()].map((seed) => wholeGame(seed, start));
  const text = played.map((moves) => `${moves.join(" ")} ${start.after(...moves).score.join("-")}`).join("\n\n");
  const { games, rejections } = await read(text);
  assert.deepEqual([games.length, rejections.length], [0, 30]);
  assert(rejections.every((cause) => cause.includes("--rules mangala-last-mover")));
  assert(rejections.some((cause) => cause.includes("may be under those rules too")));
  assert.deepEqual((await read(text, { rules: "mangala-last-mover" })).moves, played);
  assert((await read(text, { rules: "mangala" })).games.length > 0);
});

Deno.test("--column names a column by its name or number, with or without a header", async () => {
  const seats = ["Player1=Weiß", "siyah=2"];
  assert.deepEqual(summaries(await read("Turnier\nWeiß;Schwarz;Ergebnis\nA;B;0-1", { column: seats })), ["A-B 2"]);
  const numbers = ["Player1=2", "Player2=1", "Result=3"];
  assert.deepEqual(summaries(await read("A,B,1-0\nC,D,0-1", { column: numbers })), ["B-A 1", "D-C 2"]);
  const two = "White,Black,Result,Skor\nA,B,onaylandı,20-28";
  const { games: [{ tags }] } = await read(two, { column: ["Result=skor"] });
  assert.deepEqual([tags.Result, tags.Result_3], ["20-28", "onaylandı"]);
  assert.deepEqual(await winners(two, { column: ["Result="] }), [null]);
  for (const text of ["Weiß;Schwarz;Ergebnis\nA;B;1-0", "A,B,1-0\nC,D,0-1", "name,games,moves\nA,3,45\nB,3,41"]) {
    await assert.rejects(read(text), /no header row.*--column/);
  }
});

Deno.test("every row is a game or is reported, and joined tables each go by their own header", async () => {
  const { games, messages } = await read(
    "#,White,Black,Result,Moves\n#1,A,B,1-0,42\n#2,#C,D,0-1,37\n,Total,2,,79\nHakem: E\n\nBlack,White,Result\nA,B,1-0",
  );
  assert.deepEqual(summaries({ games }), ["A-B 1", "#C-D 2", "B-A 1"]);
  assert.deepEqual(messages.map((text) => text.slice(0, 10)), ["4: skipped", "5: skipped"]);
  const gap = await read("Round,White,Black,Result\n1,A,B,1-0\n,C,D,1-0\n2,A,C,1-0");
  assert.deepEqual(gap.games.map(({ tags }) => tags.Round), ["1", undefined, "2"]);
  assert.deepEqual(summaries(await read("White,Black,Score1,Score2\nBot 2.0,Bot 2,28.0,20.0")), ["Bot 2.0-Bot 2 1"]);
  const wide = Array.from({ length: 3000 }, (_, at) => `feature_${at}`);
  assert.deepEqual(await winners(`White,Black,${wide},Result\nA,B,${wide.fill(0)},0-1`), [2]);
});

Deno.test("a workbook's merged cell holds for all its rows, and a sheet's name may give the round", async () => {
  const rows = [["Kış Kupası"], ["Tarih", "Oyuncu 1", "Oyuncu 2", "Skor"], [
    new Date("2026-11-03"),
    "Ada",
    "Can",
    "26-22",
  ], [null, null, null, "20-28"]];
  const merges = [0, 1, 2].map((startCol) => ({ startRow: 2, endRow: 3, startCol, endCol: startCol }));
  const { games, messages } = await read(
    await writeXlsx({ sheets: [{ name: "2. Tur", rows, merges }, { name: "Boş", rows: [] }] }),
  );
  assert.deepEqual([summaries({ games }), messages], [["Ada-Can 1", "Ada-Can 2"], []]);
  assert(games.every(({ tags }) => tags.Round === "2" && tags.Date === "2026-11-03"));
  await assert.rejects(
    read(Deno.readFileSync(casePath("tables/workbook.xlsx")).slice(0, 2000)),
    /not a workbook, or it is damaged/,
  );
});
