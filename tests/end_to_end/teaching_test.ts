// What a coach gets from an archive: a player's openings, and puzzles to print.
import assert from "node:assert/strict";
import { parseHTML } from "linkedom";
import { GameState, parsePosition } from "../../engine/mod.ts";
import { gatherStatistics } from "../../pipelines/mod.ts";
import { csvRecords, mangala, mangalaJson, mpgnOf, readCases, tempFolder } from "../helpers.ts";

const cases = readCases("games.jsonl");
const START = GameState.start();
const PUPIL = "Mavi <b>";
const gameOf = (moves, Player1, Player2, more) => ({ tags: { Player1, Player2, ...more }, start: START, moves });
const textsOf = (node, selector) =>
  [...node.querySelectorAll(selector)].map(({ textContent }) => textContent.replace(/\s+/g, " ").trim());

Deno.test("book stats --side counts one player's own choices, and says where they leave proven play", async () => {
  using folder = tempFolder();
  const games = [
    gameOf([4, 12, 0], "A", "B"),
    gameOf([4, 12, 1], "C", "B"),
    gameOf([4, 11], "A", "B"),
    gameOf([3, 5, 9], "B", "A"),
  ];
  // Here B has the first seat, but moves second.
  games.push({ ...gameOf([11, 5], "B", "A"), start: parsePosition("4,4,4,4,4,4/0/4,4,4,4,4,4/0/2") });
  const options = { cwd: folder.root, input: mpgnOf(games) };
  const views = await mangalaJson("book stats - --player b --side 2 --out b.json --csv b.csv", options);
  const choices = views.flatMap(({ line, moves }) =>
    moves.filter(({ games }) => games).map(({ pit, games }) => [line, pit, games])
  );
  assert.deepEqual([views[0].games, choices], [4, [[[4], 11, 1], [[4], 12, 3]]]);
  assert(csvRecords(folder.read("b.csv")).some(({ pit, games }) => pit === "12" && games === "3"));
  const { stdout } = await mangala("book stats - --player b --side 2", options);
  assert.match(stdout, /^4 12 +3 +0 +0 +0 +4 +12 +11 +4 +3\n4 11 +1 .* -\n\nThey left proven play in 3 games/m);
  assert.match((await mangala("book show 4 --stats b.json", options)).stdout, /Only the choices of b as P2/);
  await assert.rejects(gatherStatistics(games, { side: 1 }), /--side needs --player/);
});

Deno.test("puzzles --missed are all of a player's errors that spoilt a result, and the worksheet keeps its answers apart", async () => {
  using folder = tempFolder();
  const games = cases.map(({ moves }, i) =>
    gameOf(moves, ...i % 2 ? [PUPIL, "Sarı"] : ["Sarı", PUPIL], { Date: `${i + 13}.03.2026` })
  );
  const options = { cwd: folder.root, input: mpgnOf(games) };
  const flags = "--missed --table 20 --threads 1 --out out".split(" ");
  const puzzles = await mangalaJson(["puzzles", "-", "--player", PUPIL, ...flags], options);
  const spoilt = cases.flatMap(({ moves, values, losses }, index) =>
    moves.flatMap((_, ply) => {
      const state = START.after(...moves.slice(0, ply)), isOwn = games[index].tags[`Player${state.player}`] === PUPIL;
      return isOwn && Math.sign(values[ply]) !== Math.sign(values[ply] - losses[ply]) ? [`${state}`] : [];
    })
  );
  assert.deepEqual(new Set(puzzles.map(({ position }) => position)), new Set(spoilt));
  const rightIn = ({ steps: [{ pit, values }] }) =>
    Object.keys(values).filter((other) => Math.sign(values[other]) === Math.sign(values[pit]));
  assert(puzzles.some((puzzle) => rightIn(puzzle).length > 1));
  for (const { game, date, ply, played, player, position, steps: [{ pit, values }] } of puzzles) {
    const { moves, values: proven, losses } = cases[game - 1], state = START.after(...moves.slice(0, ply - 1));
    assert.deepEqual([position, played, date, player], [`${state}`, moves[ply - 1], `2026-03-${game + 12}`, PUPIL]);
    assert.equal(games[game - 1].tags[`Player${state.player}`], PUPIL);
    assert.deepEqual([values[pit], values[played]], [proven[ply - 1], proven[ply - 1] - losses[ply - 1]]);
  }
  const page = parseHTML(folder.read("out/worksheet.html")).document;
  const boards = [...page.querySelectorAll(".questions svg")].map((board) => board.getAttribute("aria-label"));
  assert.deepEqual(boards, puzzles.map(({ position }) => position));
  const answers = textsOf(page, ".answers li > b:first-child").map((text) => text.match(/\d/g).map(Number));
  assert.deepEqual(answers, puzzles.map((puzzle) => rightIn(puzzle).map((pit) => pit % 7 + 1)));
  assert(textsOf(page, ".origin").every((text) => text.startsWith(`${PUPIL} – Sarı · `)));
  assert.deepEqual(new Set(folder.read("out/worksheet.html").match(/#[0-9a-f]{3,6}(?=")/g)), new Set(["#fff", "#000"]));
});
