// Archives as clubs keep them. Each must read rightly, or get a message with the line.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { formatGame, GameState, parseGames, winnerOf } from "../../../engine/mod.ts";
import { Random } from "../../../engine/random.ts";
import { readGames } from "../../../pipelines/mod.ts";
import { casePath, check, randomMoves } from "../../helpers.ts";
import { labels, read, someGames, START, wholeGame } from "./records.ts";

const [A, B, C] = [1, 2, 3].map((seed) => wholeGame(seed));
const typed = (moves) => labels(moves).join(" ");
const tagged = (name, moves, more = "") => `[Player1 "${name}"]\n${more}[PitNumbers "label"]\n${typed(moves)}`;
const withSides = (moves) => moves.map((pit) => `P${pit < 7 ? 1 : 2} pit ${pit}`).join(" ");
const SECOND_BEGINS = GameState.from(START.pits, 2);

Deno.test("every untidy sample reads as expected", async () => {
  for (const [name, { games }] of Object.entries(JSON.parse(Deno.readTextFileSync(casePath("untidy/expected.json"))))) {
    const found = (await Array.fromAsync(readGames(casePath(`untidy/${name}`)))).map(({ tags, moves }, i) => ({
      moves,
      ...games[i]?.players && { players: [tags.Player1, tags.Player2] },
      ...games[i]?.result && { result: tags.Result },
    }));
    assert.deepEqual(found, games, name);
  }
});

const MOVE_STYLES = [
  typed,
  (moves) => moves.join(", "),
  (moves) => labels(moves).join(";"),
  (moves) => labels(moves).join("-"),
  (moves) => labels(moves).join(" - "),
  (moves) => labels(moves).join(""),
  (moves) => moves.map((pit) => `${pit < 7 ? "D" : "H"}${pit % 7 + 1}`).join(" "),
  (moves) => labels(moves).map((label, i) => `${label}${i % 13 === 12 ? "\n" : " "}`).join("").trim(),
  (moves) => labels(moves).map((label, i) => `${i + 1}. ${label}`).join("\n"),
  withSides,
];
const HEADINGS = [
  () => "",
  (n) => `#${n} `,
  (n) => `Oyun ${n}: `,
  () => "Hamleler: ",
  (n) => `${n}. Tur\n`,
  (n) => `Round ${n}, board 2\n\n`,
  (n) => `;; board ${n}\n`,
  () => "Ege - Doğa\n",
  (n) => `${n}. Ege - Doğa\n`,
  (n) => `${n}. Tur (8 Kasım)\n`,
  () => "08.11.2026\n",
  () => "Kasım turnuvası, 14.11.2026\n",
];

Deno.test("whole games read alike in every style, under any heading, and with nothing to remark on", async () => {
  const between = fc.constantFrom("\n", "\n\n", "\n-----\n"), size = fc.constantFrom(7, 1e6);
  const styles = [MOVE_STYLES, HEADINGS].map((all) => fc.constantFrom(...all));
  await check(
    fc.asyncProperty(
      someGames,
      ...styles,
      between,
      fc.boolean(),
      size,
      async (games, style, heading, gap, scored, size) => {
        const score = (moves) => scored ? ` ${START.after(...moves).score.join("-")}` : "";
        const text = games.map((moves, i) => heading(i + 1) + style(moves) + score(moves)).join(gap);
        const { moves, messages } = await read(text, { size });
        assert.deepEqual([moves, messages], [games, []], text);
      },
    ),
    600,
  );
});

Deno.test("games cut short anywhere are read rightly, or else something is said", async () => {
  const lengths = fc.array(fc.integer({ min: 2, max: 70 }), { minLength: 5, maxLength: 5 });
  const heading = fc.constantFrom(...HEADINGS, () => "Açılış: "), gap = fc.constantFrom("\n", "\n\n");
  let silent = 0;
  await check(
    fc.asyncProperty(someGames, lengths, heading, gap, async (whole, lengths, heading, gap) => {
      const games = whole.map((moves, i) => moves.slice(0, lengths[i]));
      const text = games.map((moves, i) => heading(i + 1) + typed(moves)).join(gap);
      const { moves, messages } = await read(text, { pitNumbers: "label" }).catch(() => ({ messages: ["no games"] }));
      if (messages.length === 0 && ++silent) assert.deepEqual(moves, games, text);
    }),
    500,
  );
  assert(silent > 300);
});

Deno.test("numbered games read, whatever follows the number", async () => {
  for (const number of ["N) ", "N. ", "N: ", "N - ", "N- ", "(N) ", "N\t", "N;", "N ", "N\n"]) {
    const text = [A, B, C].map((moves, i) => number.replace("N", i + 1) + typed(moves)).join("\n");
    const { moves, rejections, remarks } = await read(text);
    assert.deepEqual([moves, rejections, remarks.length], [[A, B, C], [], /^N[ \n]$/.test(number) ? 3 : 0], number);
  }
  // This slip leaves a whole game behind the first move, but not one with the recorded score.
  assert.deepEqual((await read("1256621465643652636516556 25-23")).remarks, []);
  const unfinished = [A, B].map((moves) => moves.slice(0, 14));
  assert.deepEqual(
    (await read(unfinished.map((moves, i) => `${i + 1}) ${typed(moves)}`).join("\n\n"))).moves,
    unfinished,
  );
});

Deno.test("a sheet of thousands of games with no blank line streams, and a slip costs only its own game", async () => {
  const games = Array.from({ length: 1500 }, (_, seed) => wholeGame(seed));
  const lines = games.map(typed).with(700, `${typed(games[700])} x`);
  const { moves, rejections } = await read(lines.join("\n"), { size: 4099 });
  assert.deepEqual([moves, rejections], [games.toSpliced(700, 1), [`701: ${rejections[0].slice(5)}`]]);
  const wrapped = games.slice(0, 200).map(MOVE_STYLES[7]).join("\n");
  assert.deepEqual((await read(wrapped)).moves, games.slice(0, 200));
});

Deno.test("text that may hold moves or a result is never skipped without its line", async () => {
  for (const text of ["3", "1454", "Ege won", "# 4 5 4", "% 28-20", "Sonuç 28:20 oldu", "4;x;4", "Ege D4 oynadı"]) {
    const { moves, messages } = await read(`${typed(A)}\n\n${text}\n\n${typed(B)}`);
    assert.deepEqual([moves, messages.length, messages[0]?.slice(0, 2)], [[A, B], 1, "3:"], text);
  }
  const tail = await read(`Açılış: ${typed(A.slice(0, 1))}\n${typed(A.slice(1, 5))}`, { pitNumbers: "label" });
  assert.deepEqual([tail.moves, tail.rejections.length], [[], 1]);
});

Deno.test("a result or a comment under the moves stays with them", async () => {
  const [first, second] = [tagged("Ege", A.slice(0, 9)), tagged("Doğa", B.slice(0, 9))];
  const under = [`\n[Result "0-1"]\n\n`, ` *\n[Result "0-1"]\n\n`, "\nSonuç: 0-1\n\n", "\n\n0-1\n\n", " (0-1)\n"];
  const doubtful = [`\n[Result "0-1"]\n`, `\n\n[Result "0-1"]\n\n`];
  for (const between of [...under, ...doubtful]) {
    const { games, messages } = await read(first + between + second);
    assert.deepEqual([games.map(({ tags }) => tags.Result), messages.length], [
      ["0-1", "*"],
      +doubtful.includes(between),
    ]);
  }
  const headed = await read(`${first}\n\n[Result "0-1"]\n${second}`);
  assert.deepEqual(headed.games.map(({ tags }) => tags.Result), ["*", "0-1"]);
  for (const between of [" 0-1\n{gave up}\n\n", " 0-1\n\n{gave up}\n\n", " 0-1\n; gave up\n"]) {
    const { games } = await read(`${first}${between}${second}${between}`);
    assert.deepEqual(games.map(({ comments }) => comments), [{ 9: "gave up" }, { 9: "gave up" }]);
  }
  assert.deepEqual((await read(`${first} *\n\n{the final}\n${second}`)).games[1].comments, { 0: "the final" });
});

Deno.test("a semicolon begins a comment, unless it stands between moves", async () => {
  const readings = {
    "P1 pit 3 ; 8?\nP1 pit 5": [[3, 5], 0],
    "P1 pit 3; P1 pit 5; P2 pit 9": [[3, 5, 9], 0],
    "3 ; 4 was better\n5 9": [[3, 5, 9], 0],
    "3 5 ; good; 4 was worse\n9": [[3, 5, 9], 0],
    "3 5 ; 9; 7\n8": [[3, 5, 8], 1],
    "3 ; 5 ; 9": [[3, 5, 9], 0],
    "3 5; 9 7": [[3, 5, 9, 7], 0],
    "3 5 ; 8?\n9": [[3, 5, 9], 1],
    [`${A.slice(0, 5).join(" ")} ; ${A.slice(5).join(" ")}`]: [A, 0],
  };
  for (const [text, [expected, remarks]] of Object.entries(readings)) {
    const { moves, messages } = await read(`[PitNumbers "index"]\n${text}`);
    assert.deepEqual([moves, messages.length], [[expected], remarks], text);
  }
  assert.equal((await read("3 5; 9 7; good")).rejections.length, 1);
});

Deno.test("tags and headings are understood under their other names", async () => {
  const heads = [
    `[White "Ege"]\n[Black "Doğa"]\n[Date "2026-11-01"]\n[Round "2"]`,
    `[Oyuncu 1 "Ege"]\n[2. Oyuncu "Doğa"]\n[TARİH "01.11.2026"]\n[Tur "2"]\n[Pit Numbers "label"]`,
    `[Player 1 Ege]\n[Player 2: 'Doğa']\n[Date 2026.11.01]\n[round 2]`,
    "2. Tur\nTarih: 1 Kasım 2026\nOyuncu 1: Ege\nOyuncu 2: Doğa\nHamleler:",
  ];
  for (const head of heads) {
    const { games: [{ tags, moves }], messages } = await read(`${head}\n${typed(A)}`);
    const found = [tags.Player1, tags.Player2, tags.Date, tags.Round, moves, messages];
    assert.deepEqual(found, ["Ege", "Doğa", "2026-11-01", "2", A, []], head);
  }
  assert.equal(parseGames(`[White "a"]\n[Player1 "b"]\n3 5 9`)[0].tags.Player1, "b");
});

Deno.test("P2 may begin, as the first move, a tag or a hint says", async () => {
  const moves = wholeGame(4, SECOND_BEGINS), score = SECOND_BEGINS.after(...moves).score.join("-");
  const starter = (name) => `[Player2 "Ege"]\n[Starter "${name}"]\n${typed(moves)}`;
  for (const text of [withSides(moves), moves.join(" "), MOVE_STYLES[6](moves), ...["2", "P2", "ege"].map(starter)]) {
    const { games: [game] } = await read(`${text} ${score}`);
    assert.deepEqual([game.moves, `${game.start}`], [moves, `${SECOND_BEGINS}`]);
    assert.deepEqual(parseGames(formatGame(game))[0].moves, moves);
  }
  assert.match((await read(`${typed(moves)} ${score}`)).rejections[0], /legal with P2 moving first: .*Starter/);
});

Deno.test("two more numberings read by flag or tag only, and a rejection names the flag that would do", async () => {
  const numberings = { "mirrored": (pit) => pit < 7 ? pit + 1 : 13 - pit, "1-12": (pit) => pit < 7 ? pit + 1 : pit };
  for (const [name, numberOf] of Object.entries(numberings)) {
    const text = A.map(numberOf).join(" ");
    assert.deepEqual((await read(text, { pitNumbers: name })).moves, [A]);
    assert.deepEqual((await read(`[PitNumbers "${name}"]\n${text}`)).moves, [A]);
    assert((await read(text)).rejections[0].endsWith(`It is legal with --pit-numbers ${name}`));
  }
  assert.match((await read(`[PitNumbers "index"]\n${typed(A)}`)).rejections[0], /--pit-numbers label, in place of its/);
  assert.match(
    (await read(wholeGame(5, GameState.start("kalah")).join(" "))).rejections[0],
    /legal with --rules kalah$/,
  );
  const lastMover = Deno.readTextFileSync(casePath("ratings/last-mover-untagged.mpgn"));
  assert.match((await read(lastMover)).rejections[0], /legal with --rules mangala-last-mover$/);
});

Deno.test("a score with no moves is a result, and survives being written", async () => {
  const winners = { "28-20": 1, "20-28": 2, "24-24": "draw", "25-3": 1, "3-2": null, "0-1": 2 };
  for (const [result, winner] of Object.entries(winners)) {
    for (const after of ["", result]) {
      const { games: [game] } = await read(`[Player1 "Ege"]\n[Result "${result}"]\n${after}`);
      const [again] = parseGames(formatGame(game));
      assert.deepEqual([winnerOf(game), winnerOf(again), again.tags.Result], [winner, winner, result]);
    }
  }
  assert.match((await read(`[Result "30-20"]\n30-20`)).rejections[0], /only 48 stones/);
  assert.match((await read(`[Result "0-1"]\n28-20`)).rejections[0], /both 28-20 and 0-1/);
  assert.match((await read(`${tagged("Ege", A)}\n[Player1 "Can"]\n[Result "1-0"]\n`)).remarks[0], /^4: .*cut off/);
});

Deno.test("1-0 is a verdict even with one stone banked, and we never write it for a loss", () => {
  const winner = (tags, result = "1-0") => winnerOf(parseGames(`${tags}[PitNumbers "index"]\n3 ${result}`)[0]);
  const ended = (how) => `[Player1 "Işık Ak"]\n[Player2 "Ak"]\n[Termination "${how}"]\n`;
  assert.equal(winner(""), 1);
  const losses = ["P1 lost on time", "IŞIK AK resigned", "Ak won on time", "White resigns", "Işık Ak çekildi"];
  for (const how of losses) assert.deepEqual([winner(ended(how)), winner(ended(how), "*")], [2, 2], how);
  const written = (tags) => parseGames(formatGame({ tags, start: START, moves: [3] }))[0].tags.Result;
  assert.equal(written({ Result: "1-0", Termination: "P1 lost on time" }), "0-1");
  assert.deepEqual([written({ Result: "1-0" }), written({ Result: "7-7" })], ["1-0", "*"]);
});

const GLYPHS = ["!", "?", "!?", "??", "$14", "=", "∓", "±", "+-", "-+", "+/=", "∞"];

function annotatedLine(start, random, depth) {
  const moves = randomMoves(start, random.below(1e6), 1 + random.below(depth === 0 ? 60 : 5));
  const line = { moves, comments: random.below(4) === 0 ? { 0: "first (and) foremost" } : {} };
  moves.forEach((_, index) => {
    if (random.below(5) === 0) line.comments[index + 1] = "a note; 3)";
    if (random.below(3) === 0) {
      (line.glyphs ??= {})[index + 1] = random.shuffled(GLYPHS).slice(0, 1 + random.below(2)).join(" ");
    }
    if (depth > 2 || random.below(6) > 0) return;
    const from = start.after(...moves.slice(0, index));
    (line.variations ??= {})[index + 1] = [0, 1].slice(random.below(2)).map(() =>
      annotatedLine(from, random, depth + 1)
    );
  });
  return line;
}

Deno.test("variations and glyphs survive writing and reading", () => {
  check(fc.property(fc.nat(), (seed) => {
    const line = annotatedLine(START, new Random(seed), 0);
    const [{ tags: _tags, start: _start, ...again }] = parseGames(formatGame({ tags: {}, start: START, ...line }));
    assert.deepEqual(again, line);
  }));
});

Deno.test("a variation is read in the game's numbering, and one that is not legal is kept as a comment", async () => {
  const { games: [game], remarks } = await read(
    `[PitNumbers "label"]\n1. 4!? 5 (3 (2) 1) 1. ... 4 (iyi) 3 (9) $2 4 [1]`,
  );
  assert.deepEqual([game.moves, game.glyphs], [[3, 4, 10, 9, 3], { 1: "!?", 4: "$2" }]);
  assert.deepEqual(game.comments, { 3: "(iyi)", 4: "(9)" });
  const inner = { 1: [{ moves: [1], comments: {} }] };
  assert.deepEqual(game.variations, {
    2: [{ moves: [2, 7], comments: {}, variations: inner }],
    5: [{ moves: [0], comments: {} }],
  });
  assert.match(remarks.join(), /^2: kept a variation as a comment/);
  for (const text of ["3 5 (4 9 *", `3 ${"(3 ".repeat(10_000)}`]) assert.equal((await read(text)).rejections.length, 1);
});

Deno.test("the legal part of a game can be kept, with its recorded winner and the rest of its record", async () => {
  const text = `${withSides(A.slice(0, 20))} P1 pit 6 ${withSides(A.slice(21))} 10-38`;
  assert.match((await read(text)).rejections[0], /move 21 .* may be in an earlier move: `games --repair`/);
  const { games: [game], messages } = await read(text, { keepLegal: true });
  assert.deepEqual([game.moves, winnerOf(game)], [A.slice(0, 20), 2]);
  assert.match(game.comments[20], /The record goes on: P1 pit 6 P.*10-38$/);
  assert.match(messages.join(), /^1: kept only the first 20 moves/);
});

const summaries = async (text) => {
  const { games, messages } = await read(text, { pitNumbers: "label" });
  const found = games.map(({ tags, moves }) =>
    `${tags.Player1} ${tags.Result} ${moves.length} ${tags.Round} ${tags.Date}`
  );
  return [...found.map((line) => line.replaceAll(" undefined", "")), messages.length];
};

Deno.test("a sheet's entries keep their own players, results, rounds and dates", async () => {
  const sheets = {
    "Oyuncu 1: Ali\nOyuncu 2: Can\nSonuç: 1-0\n\nOyuncu 1: Ege\nHamleler: 4 5 4": ["Ali 1-0 0", "Ege * 3", 0],
    "Beyaz: Ali, Siyah: Can, Sonuç: 28-20\nBeyaz: Ege; Sonuç: 0-1\n4 5 4": ["Ali 28-20 0", "Ege 0-1 3", 0],
    "Beyaz: Ali\nSiyah: Can\n1. Set: 4 5 4\n2. Set: 4 5": ["Ali * 3", "Ali * 2", 1],
    "Beyaz: Ali\nRound 1 - 1 November 2026\n4 5 4\n\n08.11.2026\nBeyaz: Ege\n4 5": [
      "Ali * 3 1 2026-11-01",
      "Ege * 2 1 2026-11-08",
      0,
    ],
    "Beyaz: Ali\n4 5 4\nSonuç: 1-0\n\nBeyaz: Ege\n4 5\nSonuç: 0-1": ["Ali 1-0 3", "Ege 0-1 2", 0],
    "Beyaz: Ali\nWinner: Ali\n4 5 4": ["Ali * 3", 1],
    "Beyaz: Ali\n1- 4 5 4 1-0\nBeyaz: Ege\n2: 4 5 0-1": ["Ali 1-0 3", "Ege 0-1 2", 0],
    '[White "Ali"]\n[Result "1-0"]\n\n[Round "2"]\n[Player1 "Ege"]\n4 5': ["Ali 1-0 0", "Ege * 2 2", 0],
    '[White "Ali"]\n4 (0:35) 5 (1-0)\n4 (1-1) 0-1': ["Ali 0-1 3", 0],
    '% Players, moves, results\n[White "Ali"]\n4, 5': ["Ali * 2", 0],
  };
  for (const [text, expected] of Object.entries(sheets)) assert.deepEqual(await summaries(text), expected, text);
  assert.deepEqual((await read("4 5 4\nSonuç: 1-0\n4 5\nSonuç: 0-1")).games.map(({ tags }) => tags.Result), [
    "1-0",
    "0-1",
  ]);
  assert.match((await read("1\t4 5 4 4 1-0\n2\t4 5 4 3 0-1")).remarks.join(), /^2: the games begin with 1, then 2/);
  const starters = ["İlk hamle: Can", "First move: 2"].map((line) => read(`Siyah: Can\n${line}\n${typed(A)}`));
  assert.deepEqual((await Promise.all(starters)).map(({ games }) => games[0].start.player), [2, 1]);
});
