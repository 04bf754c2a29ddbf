import assert from "node:assert/strict";
import * as fc from "fast-check";
import Papa from "papaparse";
import { formatGame, parseGames, winnerOf } from "../../../engine/mod.ts";
import { check } from "../../helpers.ts";
import { labels, read, someGames, START, wholeGame } from "./records.ts";

const A = wholeGame(1), MOVES = labels(A).join(" "), SCORE = START.after(...A).score;

const HEADERS = [
  ["Date", "Player1", "Player2", "Result", "Moves", "Note"],
  ["TARİH", "1. Oyuncu", "2. Oyuncu", "Sonuç", "HAMLELER", "Note"],
  ["date", "White", "Black", "Score", "Move list", "Note"],
];

Deno.test("a game a row reads with any separator, title, language and order of columns", async () => {
  const layout = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t"),
    header: fc.constantFrom(...HEADERS),
    title: fc.constantFrom([], [["Kasım turnuvası", "", ""], ["", "", ""]], [["sep=;"]]),
    order: fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 6 }),
    between: fc.constantFrom(" ", ",", "; "),
    size: fc.constantFrom(11, 1e6),
  });
  await check(
    fc.asyncProperty(someGames, layout, async (games, { delimiter, header, title, order, between, size }) => {
      const names = [`Çelik, "Işık"; Jr`, "=Ege"], note = "two\nlines";
      const rows = games.map((
        moves,
      ) => ["01.11.2026", ...names, START.after(...moves).score.join("-"), labels(moves).join(between), note]);
      const table = [...title, ...[header, ...rows].map((row) => order.map((at) => row[at]))];
      const text = Papa.unparse(table, { delimiter, escapeFormulae: true });
      const { games: found, moves, messages } = await read(text, { size });
      assert.deepEqual([moves, messages], [games, []]);
      const { Date: date, Player1, Player2, Note } = found.at(-1).tags;
      assert.deepEqual([date, Player1, Player2, Note], ["2026-11-01", ...names, note]);
      assert.deepEqual(parseGames(found.map(formatGame).join("")).map(({ moves }) => moves), games);
    }),
    150,
  );
});

Deno.test("a result may be a score, points, a winner or a word", async () => {
  const sheets = {
    "Oyuncu 1;Oyuncu 2;Sonuç\nEge;Can;20-28\nEge;Can;Ege\nEge;Can;berabere\nEge;Can;": [2, 1, "draw", null],
    "White,Black,Score1,Score2\nEge,Can,28,20\nEge,Can,0,1\nEge,Can,0.5,0.5": [1, 2, "draw"],
    "Tür,Tur,Player 1,Score,Player 2,Score\nhızlı,1,Ege,28,Can,20\nhızlı,1,Ege,0,Can,1": [1, 2],
    "Oyuncu A;Oyuncu B;Skor;\nEge;Can;0;1": [2],
    "1. Oyuncu Adı;2. Oyuncu Adı;Oyuncu 1 Puan;Oyuncu 2 Puan;Hamleler\nEge;Can;20;28;-": [2],
    'White;Black;Result\nEge;Can;0-1 (20-28)\nEge;Can;+/-\nEge;Can;Can kazandı\nEge;Can;="1-0"\nEge;Can;½': [
      2,
      1,
      2,
      1,
      "draw",
    ],
    "White\tBlack\tWinner\tResult\tScore\nEge\tCan\tcan\t0-1\t20-28": [2],
  };
  for (const [text, winners] of Object.entries(sheets)) {
    const { games, messages } = await read(text);
    assert.deepEqual([games.map((game) => winnerOf(game)), messages], [winners, []]);
  }
});

Deno.test("moves may fill several cells, and a heading between rows gives the round", async () => {
  const cells = labels(A), numbered = cells.map((_, i) => `Hamle ${i + 1}`);
  for (const header of ["Moves", numbered.join(), numbered.map((_, i) => i + 1).join(), "Moves,,,"]) {
    const { games: [{ moves, tags }] } = await read(`Player1,Player2,${header}\n2. Tur,,\nEge,Can,${cells}`);
    assert.deepEqual([moves, tags.Round], [A, "2"]);
  }
});

Deno.test("a bad row is rejected with its line, and costs no other", async () => {
  const good = `Ege,Can,${MOVES},${SCORE.join("-")}`;
  const faults = [
    [`"Ege,Can,${MOVES},`, /quotes do not match/],
    [`Ege,Can,4,5,4,1-0`, /more cells than the header/],
    [`Ege,Can,${MOVES},Oca.00`, /"Oca.00" has become a date/],
    [`Ege,Can,,0`, /write 0-1 or ½-½/],
    [`Ege,Can,${MOVES},47-1`, /the result is 47-1, but/],
    [`Ege,Can,4 5 1-0 4 3,`, /go on after a result/],
    [`Ege,Can,"6,41E+37",`, /cannot read/],
  ];
  for (const [row, cause] of faults) {
    const { moves, rejections } = await read(`Player1,Player2,Moves,Result\n${good}\n${row}\n${good}\n`);
    assert.deepEqual([moves, rejections.length], [[A, A], 1], row);
    assert(rejections[0].startsWith("3: ") && cause.test(rejections[0]), rejections[0]);
  }
  await assert.rejects(
    read("White,Player1,Player2,Result\na,b,c,1-0"),
    /column 1 "White" and column 2 "Player1" could each be the Player1: .*--column Player1=1/,
  );
});

Deno.test("a column whose name we do not know is told by its cells, and the layout says so", async () => {
  const { games, messages, layout } = await read(
    `Oyuncu;Rakip;Kayıt;Durum\nEge;Can;${MOVES};${SCORE.join("-")}\nCan;Ege;;28-20`,
  );
  assert.deepEqual([games.map(({ tags, moves }) => [tags.Player1, moves]), games[1].tags.Result, messages], [
    [["Ege", A], ["Can", []]],
    "28-20",
    [],
  ]);
  assert.match(layout, /Player1 = "Oyuncu", Player2 = "Rakip", Moves = "Kayıt", Result = "Durum".* label \(assumed/);
  await assert.rejects(read("White,Black,A,B\nEge,Can,1-0,0-1"), /could each be the Result: .*--column Result=3/);
  assert.deepEqual((await read("P1,P2\n5,5\n6,2")).moves, [[4, 11, 5, 8]]);
  assert.match((await read("Oyuncu 1;Oyuncu 2\n5;5")).rejections[0], /a row must hold a whole game/);
});

Deno.test("a heading above the header or between the rows gives the round and the date", async () => {
  const { games } = await read("1. Tur;;\nBeyaz;Siyah;Sonuç\nEge;Can;1-0\n2. Tur;08.11.2026;\nCan;Ege;1-0");
  assert.deepEqual(games.map(({ tags }) => [tags.Round, tags.Date]), [["1", undefined], ["2", "2026-11-08"]]);
});
