import assert from "node:assert/strict";
import * as fc from "fast-check";
import { GameState, InputError, parsePosition, replay } from "../../../engine/mod.ts";
import { startSizeOf } from "../../../engine/notation/game.ts";
import { anySwitches, check, randomMoves, states } from "../../helpers.ts";

const play = (text, pit, rules) => parsePosition(text, rules).play(pit);
const sum = (numbers) => numbers.reduce((a, b) => a + b);
const turned = ({ pits, player, rules }) => GameState.from([...pits.slice(7), ...pits.slice(0, 7)], 3 - player, rules);

Deno.test("one stone stays behind, and a lone stone moves one place", () => {
  assert.deepEqual(play("start", 0).path, [1, 2, 3]);
  assert.equal(`${play("start", 0).state}`, "1,5,5,5,4,4/0/4,4,4,4,4,4/0/2");
  assert.equal(`${play("1,1,0,0,0,0/0/1,0,0,0,0,0/0/1", 0).state}`, "0,2,0,0,0,0/0/1,0,0,0,0,0/0/2");
});

Deno.test("a lap skips the opponent's treasury but not the origin", () => {
  const { path, state } = play("1,1,1,1,1,1/0/15,1,1,1,1,1/0/2", 7);
  assert.deepEqual(path, [8, 9, 10, 11, 12, 13, 0, 1, 2, 3, 4, 5, 7, 8]);
  assert.equal(`${state}`, "2,2,2,2,2,2/0/2,3,2,2,2,2/1/1");
});

Deno.test("an opposing pit is captured only when it becomes even", () => {
  const even = play("1,0,0,0,0,3/0/3,1,0,0,0,0/0/1", 5);
  assert.deepEqual([even.capture, even.capturedPits, even.state.score], [4, [7], [5, 0]]);
  assert.equal(play("1,0,0,0,0,3/0/2,1,0,0,0,0/0/1", 5).capture, 0);
  assert.equal(play("1,0,0,0,0,2/0/3,1,0,0,0,0/0/1", 5, "kalah").capture, 0);
});

Deno.test("an own empty pit captures only if the facing pit has stones, except in kalah-empty-capture", () => {
  assert.equal(play("1,0,0,0,0,1/0/1,0,0,0,5,0/0/1", 0).capture, 6);
  assert.equal(play("1,0,0,0,0,1/0/1,0,0,0,0,0/0/1", 0).capture, 0);
  assert.equal(play("1,0,0,0,0,1/0/1,0,0,0,0,0/0/1", 0, "kalah-empty-capture").capture, 1);
});

Deno.test("each rule set sweeps its own way when a capture empties the opposing row", () => {
  const scoreUnder = (rules) => play("1,0,0,0,0,3/0/0,0,0,0,5,0/0/1", 0, rules).state.score;
  assert.deepEqual(scoreUnder("mangala"), [6, 3]);
  assert.deepEqual(scoreUnder("mangala-last-mover"), [9, 0]);
  assert.deepEqual(scoreUnder("kalah"), [9, 0]);
  assert.deepEqual(play("0,0,0,0,0,1/0/2,0,0,0,0,0/0/1", 5, "kalah").state.score, [1, 2]);
});

Deno.test("a finished game keeps its last mover, and earns no extra turn", () => {
  const move = play("0,0,0,0,0,1/20/2,0,0,0,0,1/24/1", 5);
  assert.deepEqual([move.extraTurn, move.capture, move.sweep], [false, 0, { side: 1, stones: 3 }]);
  const pits = [0, 0, 0, 0, 0, 0, 24, 0, 0, 0, 0, 0, 0, 24];
  assert.deepEqual(move.state.toJSON(), { pits, current_player: 0, game_over: true, winner: -1, legal: [] });
  assert.deepEqual(GameState.fromJSON(move.state.toJSON()), move.state);
});

Deno.test("a position with an empty row is swept, by the other player under mangala-last-mover", () => {
  assert.deepEqual(parsePosition("0,0,0,0,0,0/1/2,0,0,0,0,1/2/1").score, [4, 2]);
  assert.deepEqual(parsePosition("0,0,0,0,0,0/1/2,0,0,0,0,1/2/1", "mangala-last-mover").score, [1, 5]);
});

Deno.test("illegal moves and positions are refused with their cause", () => {
  for (const pit of [6, 7, 13, -1, 1.5, NaN, "3"]) assert.throws(() => GameState.start().play(pit), InputError);
  assert.throws(() => parsePosition("4 4"), /at move 2, pit 4 is not a legal move: P2 may sow 7, 8/);
  assert.throws(() => parsePosition("4,4,-1,4,4,4/0/4,4,4,4,4,4/0/1"), /slot 2 .* not "-1"/);
  assert.throws(() => parsePosition("6,6,6,6,6,6/1/6,6,6,6,6,6/0/1"), /at most 72 stones, not 73/);
  assert.throws(() => parsePosition("4,4,4,4,4,4/0/4,4,4,4,4,4/0/0"), /must be 1 or 2/);
  for (const text of ["", "4,4/0/4/0/1", "pit four"]) assert.throws(() => parsePosition(text), /expected "start"/);
  assert.throws(() => GameState.fromJSON({ pits: Array(14).fill("1"), current_player: 0 }), /must hold a number/);
});

Deno.test("stones are conserved, inputs never change, and games end", () => {
  check(fc.property(states(72, anySwitches), fc.nat(), (start, seed) => {
    const text = `${start}`;
    const moves = replay({ start, moves: randomMoves(start, seed, 2000) });
    for (const { state } of moves) assert.equal(sum(state.pits), sum(start.pits));
    assert(moves.at(-1).state.gameOver);
    assert.equal(`${start}`, text);
    assert.throws(() => start.pits[0]++, TypeError);
  }));
});

Deno.test("the two sides are symmetric", () => {
  check(fc.property(states(72, anySwitches), (state) => {
    for (const pit of state.legal) assert.deepEqual(turned(state).after((pit + 7) % 14), turned(state.after(pit)));
  }));
});

Deno.test("position text and state JSON read back as they were", () => {
  check(fc.property(states(72, anySwitches), (state) => {
    assert.deepEqual(parsePosition(`${state}`, state.rules), state);
    assert.deepEqual(GameState.fromJSON(JSON.parse(JSON.stringify(state)), state.rules), state);
  }));
});

Deno.test("only a start has a size, and an empty board is none", () => {
  for (const size of [1, 4, 6]) assert.equal(startSizeOf(GameState.start("mangala", size)), size);
  for (const text of ["3", "4,4,4,4,4,4/0/4,4,4,4,4,4/0/2", "0,0,0,0,0,0/0/0,0,0,0,0,0/0/1"]) {
    assert.equal(startSizeOf(parsePosition(text)), undefined, text);
  }
});
