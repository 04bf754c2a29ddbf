import assert from "node:assert/strict";
import { formatGame, GameState, parseGames, parsePosition } from "../../engine/mod.ts";
import { readOwnOpenings } from "../../pipelines/archives/own_openings.ts";
import { readCorpus, reviewGames, runCorpus, runMatch, runTournament } from "../../pipelines/mod.ts";
import { randomMoves, tempFolder } from "../helpers.ts";

const START = GameState.start();
const ENDING = "1,6,1,1,2,0/13/0,1,2,2,1,1/17/2";
const record = (moves, tags) => formatGame({ start: START, moves, tags });

async function read(openings, options) {
  const lines = await readOwnOpenings({ openings, rules: "mangala", ...options });
  return lines.map(({ start, moves }) => moves.length > 0 ? moves.join(" ") : `${start}`);
}

Deno.test("openings read alike from lines, MPGN, JSON and memory", async () => {
  using folder = tempFolder();
  const json = {
    format: "mangala-openings",
    version: 1,
    rules: "mangala",
    openings: ["4 11", "3 5 9"].map((moves) => ({ moves, value: 0, exact: false })),
  };
  const texts = [
    "4 11\n3 5 9\n",
    "\ufeffmoves\r\n# P1 pit 4, as in 1. e4\r\n4,11;\r\n\r\nstart 3 5 9  # a 1-0 line\r\n4 11",
    `{"position":"4 11"}\n{"position":"${parsePosition("3 5 9")}","line":[3,5,9]}`,
    record([4, 11]) + record([3, 5, 9]),
    record([4, 11, 0, 7], { GivenMoves: "2" }) + record([3, 5, 9]),
    "1. P1 pit 5 P2 pit 5 *\n1. P1 pit 4 P1 pit 6 P2 pit 3 *",
    JSON.stringify(json),
    JSON.stringify({ version: 1, ...json }),
    JSON.stringify(json, null, 2),
  ];
  for (const text of texts) assert.deepEqual(await read(folder.write("openings", text)), ["4 11", "3 5 9"], text);
  assert.deepEqual(await read(folder.write("labels", "5 5\n4, 6, 3 # a line"), { pitNumbers: "label" }), [
    "4 11",
    "3 5 9",
  ]);
  const inMemory = ["4 11", [3, 5, 9], parsePosition(ENDING), { start: START, moves: [0] }];
  assert.deepEqual(await read(inMemory), ["4 11", "3 5 9", ENDING, "0"]);
});

Deno.test("a finished game gives its first moves", async () => {
  using folder = tempFolder();
  const moves = randomMoves(START, 1);
  const path = folder.write("club.mpgn", record(moves));
  assert.deepEqual(
    [await read(path), await read(path, { sowings: 9 })],
    [6, 9].map((n) => [moves.slice(0, n).join(" ")]),
  );
});

Deno.test("a bad opening is refused, with its place", async () => {
  using folder = tempFolder();
  const faults = [
    ["4 11\n4 4\n", /bad:2: .*at move 2, pit 4 is not a legal move/],
    [`4\n${randomMoves(START, 1).join(" ")}`, /bad:2: the game is over there.*--sowings/],
    [`{"position":"4","rules":"kalah"}`, /bad:1: .*use --rules kalah/],
    [record([4]) + `[Event "x"]\n1. P1 pit 9 *`, /bad:\d+: game 2: /],
    ["# nothing\n", /holds no positions/],
  ];
  for (const [text, pattern] of faults) await assert.rejects(read(folder.write("bad", text)), pattern);
  await assert.rejects(read(["4", GameState.start("kalah")]), /opening 2: it has rules kalah/);
  await assert.rejects(read([]), /empty/);
  await assert.rejects(read(["4"], { position: "4" }), /either/);
});

Deno.test("a match plays each opening from both sides, and they come round again", async () => {
  using folder = tempFolder();
  const openings = folder.write("lines.txt", `4 11\n${ENDING}\n`);
  const play = (games) => runMatch("easy", "greedy", { openings, games, threads: 1, out: folder.path("run") });
  await play(4);
  const begun = parseGames(folder.read("run/games.mpgn")).map(({ tags, start, moves }) =>
    `${tags.Player1} ${start.after(...moves.slice(0, tags.GivenMoves))}`
  );
  const expected = ["easy", "greedy"].flatMap((name) => [`${name} ${ENDING}`, `${name} ${parsePosition("4 11")}`]);
  assert.deepEqual(begun.sort(), expected);
  const longer = await play(6);
  assert.deepEqual([longer.games, longer.resumedGames, longer.openings], [6, 4, 2]);
  folder.write("lines.txt", "4 11\n3\n");
  await assert.rejects(play(20), /its openings are others/);
  const starts = [], onGame = ({ start }) => starts.push(`${start}`);
  await runTournament(["easy", "greedy", "random"], { position: ENDING, games: 2, threads: 1, out: false, onGame });
  assert.deepEqual(starts, Array(6).fill(ENDING));
});

Deno.test("a corpus begins at the openings, and has no rows for their moves", async () => {
  using folder = tempFolder();
  const out = await runCorpus({
    openings: ["4 11", ENDING],
    games: 2,
    opening: 0,
    label: "easy",
    threads: 1,
    out: folder.root,
  });
  const [games, positions] = await Promise.all(["games", "positions"].map((table) => readCorpus(out, table)));
  assert.deepEqual(games.map(({ start, given }) => `${start} ${given}`).sort(), [`${ENDING} 0`, `${START} 2`]);
  for (const { game, start, given, moves } of games) {
    const rows = positions.filter((row) => row.game === game);
    const pits = moves.split(" ").map(Number);
    assert.deepEqual(rows.map(({ ply, move }) => [ply, move]), pits.map((pit, ply) => [ply + 1, pit]).slice(given));
    assert(parsePosition(start).after(...pits).gameOver);
  }
});

Deno.test("a review leaves given moves out, and keeps the file's move numbers", async () => {
  using folder = tempFolder();
  await runMatch("perfect", "perfect", {
    openings: [randomMoves(START, 3, 24)],
    games: 2,
    table: 16,
    threads: 1,
    out: folder.path("run"),
  });
  const review = async (games, out, more) =>
    (await reviewGames(games, { table: 16, threads: 1, effort: "quick", out: folder.path(out), ...more }))[0];
  const [game] = parseGames(folder.read("run/games.mpgn"));
  const { moves, accuracy, turningPoint } = await review(folder.path("run"), "given");
  assert.deepEqual([moves.length, moves.findIndex(({ given }) => !given), accuracy, turningPoint], [
    game.moves.length,
    24,
    [100, 100],
    null,
  ]);
  assert.match(folder.read("given/players.csv"), /^perfect,.*,100,0,0,\d+,0,0,0,0,/m);
  assert((await review([{ ...game, tags: {} }], "untagged")).accuracy.every((figure) => figure < 95));
  assert.equal((await review([game], "skipped", { skip: 20 })).moves.findIndex(({ given }) => !given), 4);
  assert.throws(() => parseGames(`[GivenMoves "six"] 4 11 *`), /GivenMoves must be a whole number/);
});
