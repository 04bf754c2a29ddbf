import assert from "node:assert/strict";
import * as fc from "fast-check";
import { CheckedGame } from "../../../analysis/viewer/kept/checked_game.ts";
import { formatGame, GameState, parseGames } from "../../../engine/mod.ts";
import { check } from "../../helpers.ts";

const read = (text) => CheckedGame.of(parseGames(text, { pitNumbers: "index" })[0]);
const sorted = ({ lines }) => lines.map(String).sort();

Deno.test("a checked game takes no illegal move, and cannot be changed", () => {
  const moves = [4, 11], game = CheckedGame.bare(moves);
  moves.pop();
  assert.deepEqual(game.moves, [4, 11]);
  assert.throws(() => game.with([4, 4]), /not a legal move/);
  assert.throws(() => game.lines.pop(), TypeError);
  assert.throws(() => game.moves.pop(), TypeError);
});

Deno.test("moves past a game's end carry it on, unless it has a result", () => {
  assert.deepEqual(read("4 11 *").with([4, 11, 5]).lines, [[4, 11, 5]]);
  const explored = read("4 11 {Resigns} 0-1").with([4, 11, 5]).toGame();
  assert.deepEqual([explored.moves, explored.tags.Result, explored.variations], [[4, 11], "0-1", {
    2: [{ moves: [11, 5], comments: {} }],
  }]);
  assert.equal(CheckedGame.of(explored).promoted([4, 11, 5]).tags.Result, undefined);
});

Deno.test("only a promotion makes a variation the game", () => {
  assert.deepEqual(read("4 11 *").with([4, 11, 5, 7]).moves, [4, 11]);
  assert.deepEqual(read("4 11 *").with([4, 12]).with([4, 12, 0]).moves, [4, 11]);
  assert.deepEqual(read("4 (0 7) 11 *").without([4]).lines, [[]]);
  assert.deepEqual(read("4 11 *").with([4, 11, 5, 7]).with([4, 11, 5]).lines, [[4, 11, 5], [4, 11, 5, 7]]);
});

Deno.test("comments and glyphs stay with their moves when a variation becomes the game", () => {
  const { comments, glyphs, variations } = read("{First} 4 11? {Slow} (12! {Sharp} 0) 5 *").promoted([4, 12]).toGame();
  assert.deepEqual([comments, glyphs], [{ 0: "First", 2: "Sharp" }, { 2: "!" }]);
  assert.deepEqual(variations, { 2: [{ moves: [11, 5], comments: { 1: "Slow" }, glyphs: { 1: "?" } }] });
});

Deno.test("after any edits, a game's lines survive MPGN and storage", () => {
  const edits = fc.array(
    fc.tuple(
      fc.constantFrom("with", "with", "promoted", "without"),
      fc.array(fc.nat(1), { minLength: 1, maxLength: 6 }),
    ),
    { maxLength: 25 },
  );
  check(fc.property(fc.constantFrom("4 11 *", "0 7 1-0"), edits, (text, edits) => {
    let game = read(text);
    for (const [edit, choices] of edits) {
      const path = choices.reduce((path, choice) => [...path, GameState.start().after(...path).legal[choice]], []);
      game = game[edit](path);
      assert.equal(game.lineThrough(path) === undefined, edit === "without");
    }
    for (
      const copy of [
        CheckedGame.fromJSON(JSON.parse(JSON.stringify(game))),
        ...game.moves.length ? [read(formatGame(game.toGame()))] : [],
      ]
    ) {
      assert.deepEqual([copy.moves, sorted(copy)], [game.moves, sorted(game)]);
    }
  }));
});
