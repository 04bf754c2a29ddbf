import assert from "node:assert/strict";
import { DIFFICULTIES, THEMES } from "../analysis/puzzles/puzzle.ts";
import { GameState, parsePosition } from "../engine/mod.ts";
import { positionKey, positionOfKey } from "../engine/notation/position.ts";
import { marginFor, moverPits } from "../engine/rules/game_state.ts";
import { checkTop } from "../engine/search/long_proof/top.ts";
import { checkFixtures } from "../pipelines/batch/fixtures/check.ts";
import { DataFolder } from "../pipelines/dev/manifest/manifest.ts";
import { inconsistentEntries } from "../pipelines/dev/manifest/remake.ts";
import { bookAt, readBook, smallBookPath } from "../pipelines/host/engine_files.ts";
import { freshEngine } from "./engine/engines.ts";
import { jsonLines, ROOT } from "./helpers.ts";

const read = (name) => JSON.parse(Deno.readTextFileSync(`${ROOT}data/${name}`));
const { kernel, engine } = await freshEngine("mangala", 16, 8 << 20);
const book = readBook("mangala"), smallBook = bookAt(smallBookPath("mangala"));

Deno.test("every file is listed with its checksum, and is small enough", () => {
  assert.deepEqual(new DataFolder().faults(), []);
  assert(
    Deno.statSync(`${ROOT}data/mangala.book`).size < 2e6 && Deno.statSync(`${ROOT}data/nets/mangala.net`).size < 500e3,
  );
});

Deno.test("the book proves the first moves as the baseline does, and agrees with itself", () => {
  const start = GameState.start();
  const worth = (next) => marginFor(start, next, book.provenValue(next));
  assert.deepEqual(start.legal.map((pit) => worth(start.after(pit))), [-8, -8, -8, -2, 0, -2]);
  // The whole book takes too long for a test, so `data --check` does that.
  const { checked, wrong } = inconsistentEntries(smallBook);
  assert.deepEqual([checked > 7000, wrong], [true, []]);
});

Deno.test("the viewer's book is a part of the whole one", () => {
  const missing = [...smallBook.entries()].filter(([key, { value }]) =>
    book.provenValue(positionOfKey(key, "mangala")) !== value
  );
  assert.deepEqual([missing, book.size > 10 * smallBook.size], [[], true]);
});

// Checking it takes too long for a test, so `.ci/run` does that.
Deno.test("the certificate claims that the start is a draw, in under 4 MB", () => {
  const { position, rules, value } = read("mangala.certificate");
  assert.deepEqual([position, rules, value], [`${GameState.start()}`, "mangala", 0]);
  assert(Deno.statSync(`${ROOT}data/mangala.certificate`).size < 4e6);
});

// `data --check` proves some of their leaves again.
Deno.test("the values of Kalah with 6 stones follow from the tops of their proofs, which take under 1 MB each", () => {
  for (const [rules, value] of Object.entries({ "kalah": 4, "kalah-empty-capture": 2 })) {
    const top = read(`proofs/${rules}-6.proof`), start = GameState.start(rules, 6);
    assert.deepEqual([top.position, top.rules, top.value], [`${start}`, rules, value]);
    assert.deepEqual(checkTop(start, value, top.claims), [0]);
    assert(Deno.statSync(`${ROOT}data/proofs/${rules}-6.proof`).size < 1e6);
  }
});

Deno.test("there are 5,000 distinct openings, each proven within two stones of level", () => {
  const states = read("mangala-openings.json").openings.map(({ moves }) => parsePosition(moves));
  assert(new Set(states.map(positionKey)).size === states.length && states.length >= 5000);
  assert(states.every((state) => Math.abs(book.provenValue(state)) <= 2));
});

const suite = jsonLines(Deno.readTextFileSync(`${ROOT}data/suite.jsonl`));

// `data --check` proves a sample of these two files again.
Deno.test("the suite has ten groups of 150 distinct positions, none of them in the book", () => {
  const states = suite.map(({ position }) => parsePosition(position));
  assert.deepEqual(
    [...Map.groupBy(suite, ({ group }) => group).values()].map(({ length }) => length),
    Array(10).fill(150),
  );
  assert(new Set(states.map(positionKey)).size === 1500 && states.every((state) => !book.lookUp(state)));
  for (const [index, { moves, phase }] of suite.entries()) {
    assert.deepEqual(Object.keys(moves).map(Number), states[index].legal);
    if (phase === "endgame") assert.deepEqual(engine.solve(states[index], { moves: true }).moves, moves);
  }
});

Deno.test("there are 2,000 distinct sharp openings, none of them in the book", () => {
  const states = read("mangala-sharp.json").openings.map(({ moves }) => parsePosition(moves));
  assert.deepEqual([new Set(states.map(positionKey)).size, states.some((state) => book.lookUp(state))], [2000, false]);
});

Deno.test("the fixtures hold for the readable rules and the kernel, and cover endings and laps", async () => {
  const fixtures = read("fixtures.json");
  assert.deepEqual((await checkFixtures(fixtures)).failures, []);
  for (const { initial, move, expected_state } of fixtures) {
    const [state, next] = [initial, expected_state].map((json) => GameState.fromJSON(json));
    kernel.setRoot(state);
    assert.equal(kernel.exports.playAtRoot(move % 7) >> 2, marginFor(state, next, next.lead) - state.lead);
    assert.deepEqual([...kernel.root.subarray(0, 6), ...kernel.root.subarray(8, 14)], moverPits(next));
  }
  const count = (test) => fixtures.filter(test).length;
  assert(fixtures.length >= 2000 && count(({ initial, move }) => initial.pits[move] >= 14) >= 50);
  for (const winner of [0, 1, -1]) assert(count(({ expected_state }) => expected_state.winner === winner) >= 50);
});

Deno.test("the puzzles are spread over themes and difficulty, with all 48 stones and real choices", () => {
  const { puzzles } = read("puzzles.json");
  assert(new Set(puzzles.map(({ id }) => id)).size >= 200);
  for (const theme of THEMES) assert(puzzles.filter(({ themes }) => themes.includes(theme)).length >= 20, theme);
  for (const level of DIFFICULTIES) {
    assert(puzzles.filter(({ difficulty }) => difficulty === level).length >= 40, level);
  }
  for (const { position, tempting, steps } of puzzles) {
    const { pits, legal } = parsePosition(position);
    assert(
      pits.reduce((a, b) => a + b) === 48 && legal.length >= 3 && legal.includes(tempting) && tempting !== steps[0].pit,
    );
  }
});

Deno.test("a sample of the puzzles is proven again, at every step", () => {
  for (const { position, goal, steps } of read("puzzles.json").puzzles.filter((_, i) => i % 6 === 0)) {
    let state = parsePosition(position);
    for (const { pit, values, replies, refutations, position } of steps) {
      assert.deepEqual([`${state}`, engine.solve(state, { moves: true }).moves], [position, values]);
      assert.deepEqual(state.legal.filter((move) => values[move] >= (goal === "win" ? 1 : 0)), [pit]);
      for (const [wrong, line] of Object.entries(refutations)) {
        const end = state.after(Number(wrong), ...line);
        assert.equal(marginFor(state, end, engine.solve(end).value), values[wrong]);
      }
      state = state.after(pit, ...replies);
    }
  }
});
