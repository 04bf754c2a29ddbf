import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { SAMPLE_CHARACTERS } from "../../../analysis/decoding/lines.ts";
import { partsOf } from "../../../analysis/decoding/parts.ts";
import { readRecords } from "../../../analysis/records/read_records.ts";
import { worded } from "../../../engine/messages/coded.ts";
import { formatGame, GameState, InputError, parseGames, winnerOf } from "../../../engine/mod.ts";
import { parseDate } from "../../../engine/notation/dates.ts";
import { readMpgnText } from "../../../engine/notation/mpgn/reader.ts";
import { gunzip } from "../../../pipelines/system/files/text.ts";
import { chunksOf } from "../../analysis/records/records.ts";
import { casePath, check, randomMoves, states } from "../../helpers.ts";

const expected = JSON.parse(Deno.readTextFileSync(casePath("mpgn/expected.json")));
const sample = (name) => Deno.readFileSync(casePath(`mpgn/${name}`));
const specification = new TextDecoder().decode(sample("specification.mpgn"));

async function readBytes(bytes, size) {
  const readings = [];
  for await (const part of partsOf(chunksOf(bytes, size), { gunzip })) {
    readings.push(...await Array.fromAsync(readRecords(part)));
  }
  return readings;
}

const digest = (readings) => ({
  rejected: readings.filter(({ cause }) => cause).length,
  games: readings.filter(({ game }) => game).map(({ game, last }) => (
    { players: [game.tags.Player1, game.tags.Player2], moves: game.moves, score: last.score, finished: last.gameOver }
  )),
});
const causeOf = (text, options) => worded(readMpgnText(text, options).find(({ cause }) => cause)?.cause ?? "none");
const movesOf = (text, options) => parseGames(text, options).map(({ moves }) => moves);

Deno.test("every sample reads as expected: whole, a few bytes at a time, and gzipped", async () => {
  for (const [name, { rejected, games }] of Object.entries(expected)) {
    for (const [bytes, size] of [[sample(name)], [sample(name), 7], [new Uint8Array(gzipSync(sample(name))), 50]]) {
      assert.deepEqual(digest(await readBytes(bytes, size)), { rejected, games }, name);
    }
  }
});

Deno.test("a long archive streams, with its line numbers right", async () => {
  const parts = Array.from({ length: 1200 }, (_, i) => sample(["names.mpgn", "title.mpgn"][i % 2]));
  const bytes = new Uint8Array(
    Buffer.concat([...parts.flatMap((part) => [part, new Uint8Array([10])]), sample("pass.mpgn")]),
  );
  const readings = await readBytes(bytes, 4099);
  assert(bytes.length > SAMPLE_CHARACTERS);
  assert.equal(readings[1198].game.tags.Player2, "Back\\slash, [B]; 盤");
  assert.deepEqual(readings.at(-1), {
    number: 1201,
    line: bytes.filter((byte) => byte === 10).length + 1,
    cause: { code: "pass", params: [], english: "a pass is not a Mangala move" },
  });
});

Deno.test("what people type is read", () => {
  for (
    const text of [
      "3 5 9 7",
      "3, 5, 9, 7 *",
      "1. 3 5 9 7",
      "1) pit 3\n\n2) pit 5\n3) pit 9\n4) pit 7",
      "3;5;9;7",
      "p1:3 P1 5! Player 2 pit 9? P2 7",
    ]
  ) {
    assert.deepEqual(movesOf(text), [[3, 5, 9, 7]], text);
  }
  assert.deepEqual(movesOf("Round 3, 14.03.2026\n3 5 9 7\n\n4 12 3 0\n"), [[3, 5, 9, 7], [4, 12, 3, 0]]);
  assert.deepEqual(movesOf("1. P1 pit 4 â†º extra turn 1. P1 pit 6 *"), [[3, 5]]);
  assert.deepEqual(movesOf("4 12 1/2-1/2\n4 11 ½–½"), [[4, 12], [4, 11]]);
  assert.deepEqual(movesOf("2 *", { pitNumbers: "label" }), [[1]]);
  const [{ tags, comments }] = parseGames(
    `[EVENT 'Cup']\n[sİte Ankara]\n[Player1 "A "B" C"]\n[Date "14 Mart 2026"]\n3 5 9 7 ½–½ {agreed}`,
  );
  assert.deepEqual(tags, { Event: "Cup", Site: "Ankara", Player1: `A "B" C`, Date: "2026-03-14", Result: "1/2-1/2" });
  assert.deepEqual(comments, { 4: "agreed" });
});

Deno.test("ruled lines and headings between games need no result before them", () => {
  const game = `[Result "1-0"]\n3 5 9 7`;
  const both = [[3, 5, 9, 7], [3, 5, 9, 7]];
  for (const between of ["\n-----\n", "\r\n\r\n=== \r\n", "\n\nRound 2\n", "\n___\nRound 2\n=======\n\n"]) {
    assert.deepEqual(movesOf(`${game}${between}${game}\n———`), both, between);
  }
  assert.deepEqual(movesOf("3 5 9 7\n---\n3 5 9 7"), both);
  assert.deepEqual(movesOf(`[Result "1-0"]\n---\n3 5\n---\n9 7\n${game}`), both);
  for (const doubtful of [`${game} ---\n`, `${game}\n\nP2 passed\n`, `[Result "*"]\n3 5 9 7\n\npti 4\n`]) {
    assert.throws(() => movesOf(doubtful + game), /cannot read|a pass/, doubtful);
  }
});

Deno.test("dates are understood only where they are unambiguous", () => {
  const same = [
    "2026.03.14",
    "2026/3/14",
    "14.03.2026",
    "14/03/2026",
    "3/14/2026",
    "March 14th, 2026",
    "14 Mar 2026",
    "20260314",
    "2026-03-14T10:00:00Z",
    "14.03.26",
    "Sat Mar 14 2026",
    "14 Mart 2026 Cumartesi",
    "Cmt, 14-Mar-26",
    "46095",
    "46095.75",
  ];
  for (const text of same) assert.equal(parseDate(text), "2026-03-14", text);
  assert.deepEqual(["01.02.2026", "1 Şubat 2026"].map(parseDate), ["2026-02-01", "2026-02-01"]);
  for (const text of ["01/02/2026", "2026-02-30", "14-03-26", "4 5 12", "????.??.??", ""]) {
    assert.equal(parseDate(text), undefined, text);
  }
});

Deno.test("a game that stops early is won by its Termination, its verdict, or more than half the stones", () => {
  const winner = (text) => winnerOf(parseGames(text)[0]);
  assert.equal(winner(`[Termination "P1 lost on time"]\n3 5 9 7 2-1`), 2);
  assert.deepEqual(["1-0", "0-1", "1/2-1/2", "2-1", "*"].map((result) => winner(`3 5 9 7 ${result}`)), [
    1,
    2,
    "draw",
    null,
    null,
  ]);
  assert.equal(winner(new TextDecoder().decode(sample("stopped-at-25.mpgn"))), 1);
});

Deno.test("each rejection names its cause", () => {
  const causes = [
    ["1. P1 pit 2 *", /index, index\+1 or label: say which with --pit-numbers/],
    [`[PitNumbers "index"]\n3 3 3`, /move 3 \(pit 3\) is not one of P2's pits/],
    [`[PitNumbers "index"]\nP1 pit 0 P1 pit 1`, /out of turn/],
    [`[PitNumbers "index"]\nP1 pit 0 (extra turn)`, /earns none/],
    [`[PitNumbers "roman"]\n3 *`, /PitNumbers must be/],
    [`[Result "1-0"]\n3 5 9 7 0-1`, /says 1-0, but 0-1/],
    [specification.replaceAll("20-28", "1-0"), /the result is 1-0, but the moves end at 20-28/],
    [`[Result "won"]\n3 5 9 7`, /cannot read the result/],
    ["3 5 9 7.", /move number has no move/],
    ["3 5 x 7 12", /cannot read "x 7 12" after move 2/],
    [`[Event "a"]\n[Date "1"]\n[Date "2"]\n3 5 9`, /two Date tags/],
    [`[Event "a"]`, /no moves/],
    [`[Position "9,9"]\n*`, /position "9,9"/],
    [`[Event "x"]\n[White "a"]\n[Black "b"]\n\n1. e4 e5 2. Nf3 1-0`, /chess/],
    [`[Event "x"]\n1. Nf3 d5`, /chess/],
    [`[Event "x"]\n3 5 e4`, /cannot read "e4" after move 2/],
    [`[Event "${"x".repeat(1001)}"]\n3 5 9`, /over 1000 characters/],
    [`3 5 9 {${"x".repeat(50_000)}}`, /over 10000 characters/],
    ["3 ".repeat(100_000), /over 2000 sowings/],
  ];
  for (const [text, pattern] of causes) assert.match(causeOf(text), pattern);
  assert.match(causeOf(`[Rules "kalah"]\n*`, { rules: "mangala" }), /use --rules kalah/);
});

Deno.test("an unclosed comment costs one game, and never swallows the next", () => {
  const readings = readMpgnText(
    `[Event "a"]\n3 5 {oops 9 7 *\n[Event "b"]\n3 5 9 7 } *\n[Event "c"]\n3 5 9 {fine} 7 *`,
  );
  assert.deepEqual(readings.map(({ game }) => game?.tags.Event), [undefined, undefined, "c"]);
});

Deno.test("files with no games say what they are", async () => {
  const encode = (text) => new TextEncoder().encode(text);
  await assert.rejects(readBytes(encode("\ufeff \n")), /it is empty/);
  await assert.rejects(readBytes(encode("Dear all,\nsee you on Friday.")), /no MPGN games/);
  await assert.rejects(readBytes(Deno.readFileSync(casePath("../baseline/mangala.net"))), /not text/);
  await assert.rejects(
    readBytes(new Uint8Array(gzipSync(specification)).slice(0, 200)),
    /gzip data is damaged or cut short/,
  );
});

const tricky = fc.constantFrom(...`"\\{}[] 盤İ*”`, `[Event "x"]`, "P1 pit 3", "24-24", "\\[");
const text = (extra = []) =>
  fc.string({
    unit: fc.oneof(tricky, fc.constantFrom("a", ...extra), fc.string({ unit: "grapheme", minLength: 1, maxLength: 1 })),
  });
const games = fc.record({
  start: fc.oneof(fc.constant(GameState.start()), states()),
  seed: fc.nat(),
  length: fc.nat(90),
  tags: fc.dictionary(fc.constantFrom("Event", "Player1", "Player2", "Hakem", "constructor", "X_1", "Şehir"), text()),
  notes: fc.array(fc.tuple(fc.nat(), text(["\n"])), { maxLength: 4 }),
}).map(({ start, seed, length, tags, notes }) => {
  const moves = randomMoves(start, seed, length);
  const last = start.after(...moves);
  const own = {
    Result: last.gameOver || seed % 2 ? last.score.join("-") : "*",
    PitNumbers: "index",
    Rules: start.rules,
  };
  if (`${start}` !== `${GameState.start()}`) own.Position = `${start}`;
  return {
    tags: { ...tags, ...own },
    start,
    moves,
    comments: Object.fromEntries(notes.map(([ply, note]) => [ply % (moves.length + 1), note])),
  };
});

Deno.test("writing and then reading is the identity, comments and unknown tags included", () => {
  check(
    fc.property(fc.array(games, { minLength: 1, maxLength: 3 }), (archive) => {
      assert.deepEqual(parseGames(archive.map(formatGame).join("")), archive);
    }),
    300,
  );
});

Deno.test("a game that we wrote never passes under other rules", () => {
  const written = formatGame({ tags: {}, start: GameState.start(), moves: [4, 11], comments: {} });
  assert.throws(() => parseGames(written, { rules: "mangala-last-mover" }), /the game's rules are mangala, not/);
});

Deno.test("mangled text never crashes the reader, and what it keeps is legal", () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(30), text(["\n", "9", ".", "(", "%"])), {
    minLength: 1,
    maxLength: 5,
  });
  check(
    fc.property(edits, (changes) => {
      const mangled = changes.reduce(
        (so, [at, cut, added]) => so.slice(0, at % so.length) + added + so.slice(at % so.length + cut),
        specification,
      );
      try {
        for (const { game, last, cause } of readMpgnText(mangled)) {
          if (game) assert.deepEqual(game.start.after(...game.moves).score, last.score);
          else assert.match(worded(cause), /^.+$/);
        }
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }),
    1000,
  );
});

Deno.test("a heading with vs names the next game's players, and other prose names nobody", () => {
  const namesIn = (text) => parseGames(text).map(({ tags }) => [tags.Player1, tags.Player2].join("|"));
  const moves = "4 11 4 7 5 9 1 12 0 9 1 7 3 *";
  for (const heading of ["Red vs Blue", "Round 1: Red VS. Blue", "2. Tur - Red  v Blue", "Red versus Blue:"]) {
    assert.deepEqual(namesIn(`${heading}\n${moves}\n\n${moves}`), ["Red|Blue", "|"], heading);
  }
  assert.deepEqual(namesIn(`Kırmızı Takım vs easy: ${moves}`), ["Kırmızı Takım|easy"]);
  const [pasted] = parseGames(`Round\u00a02:\u00a0Gök\u00a0vs\u00a0Çay\n${moves}`.normalize("NFD"));
  assert.deepEqual([pasted.tags.Round, pasted.tags.Player1, pasted.tags.Player2], ["2", "Gök", "Çay"]);
  for (const heading of ["Spring Cup - Ankara", "We tried attack vs defence today", "% Red vs Blue"]) {
    assert.deepEqual(namesIn(`${heading}\n${moves}`), ["|"], heading);
  }
  assert.deepEqual(namesIn(`Ankara vs Izmir\nPlayer 1: Red\nPlayer 2: Blue\n${moves}`), ["Red|Blue"]);
  assert.deepEqual(namesIn(`Ankara vs Izmir\n\n[Player1 "Red"]\n\n${moves}`), ["Red|"]);
  assert.deepEqual(namesIn(`Red vs Blue\nResult: 28-20\nGreen vs Red\nResult: 24-24\n`), ["Red|Blue", "Green|Red"]);
});
