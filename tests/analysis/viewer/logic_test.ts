import assert from "node:assert/strict";
import { LESSONS } from "../../../analysis/viewer/lessons.ts";
import { askRematch, firstGame, mergePeer, turnedRound } from "../../../analysis/viewer/screens/friends/peer_game.ts";
import { GameState, parsePosition } from "../../../engine/mod.ts";
import { finish } from "../../../engine/search/budget.ts";
import { freshEngine } from "../../engine/engines.ts";
import { randomMoves, readCases } from "../../helpers.ts";

Deno.test("each lesson has 48 stones, and its move does what its text says", () => {
  const done = LESSONS.map(({ position, pit }) => {
    const state = parsePosition(position);
    const { path, extraTurn, capture, capturedPits, sweep, state: next } = state.play(pit);
    assert.equal(state.pits.reduce((a, b) => a + b), 48);
    return [path.length, extraTurn, capture, capturedPits, sweep && [sweep.stones, ...next.score]];
  });
  assert.deepEqual(done, [
    [3, false, 0, [], null],
    [3, true, 0, [], null],
    [3, false, 6, [8], null],
    [2, false, 8, [3, 9], null],
    [1, false, 0, [], [8, 28, 20]],
  ]);
});

Deno.test("a peer's view is taken only as far as the peer had the right", () => {
  const own = { ...firstGame(1), moves: [4] };
  const from = (changes) => mergePeer(own, { ...firstGame(2), ...changes });
  assert.deepEqual([from({ moves: [4, 11] }).moves, from({ moves: [] }).moves], [[4, 11], [4]]);
  assert.deepEqual([from({ resigned: 1 }).resigned, from({ resigned: 2 }).resigned, from({ rematch: [1, 2] }).round], [
    null,
    2,
    0,
  ]);
  for (
    const changes of [{ moves: [4, 11, 5] }, { moves: [4, 3] }, { moves: [3] }, { moves: [4, "11"] }, { side: 1 }, {
      round: 1,
      side: 1,
    }]
  ) {
    assert.throws(() => from(changes), JSON.stringify(changes));
  }
});

Deno.test("two peers come to one result, whichever of their messages cross", () => {
  const settled = (first, second) => {
    for (let round = 0; round < 2; round++) [first, second] = [mergePeer(first, second), mergePeer(second, first)];
    assert.deepEqual(turnedRound(first), second);
    return first;
  };
  const view = (side, changes) => ({ ...firstGame(side), moves: [4], ...changes });
  assert.equal(settled(view(1, { resigned: 1 }), view(2, { resigned: 2 })).resigned, 1);

  const moves = randomMoves(GameState.start(), 1), mover = moves.at(-1) < 7 ? 1 : 2, other = 3 - mover;
  assert.equal(
    settled(view(mover, { moves }), view(other, { moves: moves.slice(0, -1), resigned: other })).resigned,
    null,
  );

  // Whoever offered the rematch has closed their tab, and got the game back from the other.
  const offered = view(2, { resigned: 1, rematch: [1] });
  assert.equal(settled(turnedRound(offered), askRematch(offered, 2)).round, 1);
});

Deno.test("live values start as estimates, and whatever they call proven is right", async () => {
  const { engine } = await freshEngine("mangala", 14, 8 << 20);
  let estimates = 0;
  for (const { position, value, moves } of readCases("positions.jsonl").filter(({ stones }) => stones === 28)) {
    let last;
    finish(engine.valueMoves(position, { slice: 8000 }, (values) => {
      for (const [pit, worth] of Object.entries((last = values).moves)) {
        assert(worth.exact ? worth.value === moves[pit] : ++estimates);
      }
    }));
    assert.deepEqual([last.value, last.exact], [value, true]);
  }
  assert(estimates > 0);
});
