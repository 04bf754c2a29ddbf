import assert from "node:assert/strict";
import * as fc from "fast-check";
import { GameState, InputError, parsePosition } from "../../../engine/mod.ts";
import { marginFor } from "../../../engine/rules/game_state.ts";
import { finish } from "../../../engine/search/budget.ts";
import { parsePlayer } from "../../../engine/search/players.ts";
import { check, minimax, moveValue, states } from "../../helpers.ts";
import { everyEngine, freshEngine } from "../engines.ts";

const engines = await everyEngine(4);
const { engine } = engines.mangala;
const { engine: judge } = await freshEngine("mangala", 14);
const DECIDED = 1000;

/** Plain minimax to a depth, with no pruning. A side with more than half the stones gets DECIDED on top. */
function plainScore(state, depth, quiescence) {
  const decided = Math.abs(state.lead) > state.stonesInPlay ? Math.sign(state.lead) * DECIDED : 0;
  const standing = engines[state.rules].kernel.estimate(state, false) + decided;
  if (state.gameOver || (depth <= 0 && !quiescence)) return standing;
  const moves = state.legal.map((pit) => state.play(pit))
    .filter((move) => depth > 0 || move.capture || move.extraTurn || move.gameOver);
  const scores = moves.map((move) => marginFor(state, move.state, plainScore(move.state, depth - 1, quiescence)));
  return Math.max(...scores, depth > 0 ? -Infinity : standing);
}

for (const [quiescence, most, deepest] of [["off", 72, 5], ["on", 16, 3]]) {
  Deno.test(`search agrees with plain minimax, with quiescence ${quiescence}`, () => {
    check(
      fc.property(states(most), fc.integer({ min: 1, max: deepest }), fc.nat(), (state, depth, seed) => {
        const player = `medium:depth=${depth},quiescence=${quiescence}`;
        const { value, best } = engines[state.rules].engine.analyze(state, { player, seed });
        const expected = plainScore(state, depth, quiescence === "on");
        const next = state.after(best);
        assert.equal(
          value + 0,
          Math.abs(expected) > DECIDED / 2 ? expected - Math.sign(expected) * DECIDED : expected + 0,
        );
        assert.equal(marginFor(state, next, plainScore(next, depth - 1, quiescence === "on")) + 0, expected + 0);
      }),
      150,
    );
  });
}

Deno.test("search agrees with it where one side leads by 60 stones or more", () => {
  check(
    fc.property(states(12), fc.constantFrom(6, 13), fc.integer({ min: 1, max: 6 }), (open, treasury, depth) => {
      const pits = open.pits.with(6, 0).with(13, 0).with(treasury, 72 - open.stonesInPlay);
      const state = GameState.from(pits, open.player, open.rules);
      const expected = plainScore(state, depth, false);
      const { value } = engines[state.rules].engine.analyze(state, { player: `easy:depth=${depth}` });
      assert.equal(value, expected - Math.sign(expected) * DECIDED);
    }),
    60,
  );
});

Deno.test("whatever a player calls exact is the true value, with a best move", () => {
  let exactResults = 0;
  const players = ["easy", "medium", "medium:depth=64", "medium:nodes=300", "hard:nodes=40", "hard:depth=7", "perfect"];
  check(
    fc.property(states(8), fc.constantFrom(...players), fc.nat(), (state, player, seed) => {
      const { value, exact, best, pv } = engines[state.rules].engine.analyze(state, { player, seed });
      assert.equal(pv[0], best);
      state.after(...pv);
      assert(exact || !/perfect|64/.test(player));
      if (exact) assert.deepEqual([value + 0, moveValue(state, best)], [minimax(state), minimax(state)]);
      exactResults += exact;
    }),
    600,
  );
  assert(exactResults > 300);
});

Deno.test("a decided game is never valued as open, and the margin still counts", () => {
  check(
    fc.property(states(12).filter((state) => state.lead > state.stonesInPlay), (state) => {
      for (const player of ["easy", "hard:depth=2"]) {
        assert(engines[state.rules].engine.analyze(state, { player }).value > 0);
      }
    }),
    50,
  );
  assert.equal(engine.analyze("1,0,0,2,0,1/25/1,1,0,0,9,1/7/1", { player: "easy:depth=1" }).best, 0);
});

Deno.test("the smallest limits still give a legal move, within the nodes allowed", () => {
  check(
    fc.property(
      states(),
      fc.constantFrom("medium", "expert"),
      fc.constantFrom(1, 2, 300, 1000),
      (state, level, most) => {
        const { engine } = engines[state.rules];
        const analysis = engine.analyze(state, { player: `${level}:nodes=${most}` });
        assert(state.legal.includes(analysis.best) && analysis.nodes <= most);
        assert(state.legal.includes(engine.analyze(state, { player: level, stop: () => true }).best));
      },
    ),
  );
  assert(GameState.start().legal.includes(engine.analyze("start", { player: "expert:time=1" }).best));
});

Deno.test("a search in slices pauses, ends with the same value, and can be stopped", () => {
  const whole = engine.analyze("start", { player: "medium:depth=13" });
  let task = engine.analyzeInSlices("start", { player: "medium:depth=13", slice: 2000 });
  let step;
  let pauses = 0;
  while (!(step = task.next()).done) pauses++;
  assert(pauses > 10);
  assert.deepEqual([step.value.value, step.value.depth], [whole.value, 13]);

  pauses = 0;
  task = engine.analyzeInSlices("start", { player: "medium:depth=64", slice: 2000, stop: () => pauses >= 3 });
  while (!(step = task.next()).done) pauses++;
  assert(pauses === 3 && step.value.nodes < 20_000 && step.value.depth > 3);
});

Deno.test("a paused analysis never answers with another request's search", () => {
  const ending = "0,0,0,0,1,1/32/0,0,0,0,0,1/13/1";
  for (const player of ["medium:depth=14", "expert:nodes=100000"]) {
    const paused = engine.analyzeInSlices("start", { player, slice: 2000 });
    assert(!paused.next().done && engine.analyze(ending, { player: "medium:depth=64" }).exact);
    assert.throws(() => finish(paused), /the analysis of 4,4,4,4,4,4.* cannot go on/);
  }
});

Deno.test("of requests that take turns, each is right or throws", () => {
  const seen = { right: 0, thrown: 0 };
  const position = states(19, fc.constant("mangala")).filter((state) => state.stonesInPlay >= 15);
  const request = fc.tuple(position, fc.constantFrom("perfect", "expert:nodes=30000", "medium:nodes=30000"));
  check(
    fc.property(fc.array(request, { minLength: 2, maxLength: 3 }), (requests) => {
      const waiting = requests.map(([state, player]) => [state, engine.analyzeInSlices(state, { player, slice: 1 })]);
      for (const [state, task] of waiting) {
        let step;
        try {
          step = task.next();
        } catch (error) {
          assert(error instanceof InputError);
          seen.thrown++;
          continue;
        }
        if (!step.done) waiting.push([state, task]);
        if (!step.value?.exact) continue;
        const { value, moves } = judge.solve(state, { moves: true });
        assert.deepEqual([step.value.value + 0, moves[step.value.best]], [value, value]);
        seen.right++;
      }
    }),
    40,
  );
  assert(seen.right > 10 && seen.thrown > 10, JSON.stringify(seen));
});

Deno.test("a request from inside another one's callback spoils no value", () => {
  const other = () => void engine.analyze("1,6,1,1,2,0/13/0,1,2,2,1,1/17/1", { player: "medium:depth=64" });
  assert.throws(() => engine.analyze("start", { player: "medium", onDepth: other }), /cannot go on/);
  let asked = 0;
  const stop = () => ++asked > 500 && other();
  assert.throws(() => engine.solve("start", { stop }), /a stop function cannot use the engine/);
  const position = "2,2,3,2,1,1/9/1,1,2,1,1,1/21/1";
  assert.equal(engine.solve(position, { onBounds: other }).value, judge.solve(position).value);
});

Deno.test("a node-limited result does not depend on earlier requests", () => {
  const ask = () => ({
    ...engine.analyze("2,2,3,2,1,1/9/1,1,2,1,1,1/21/1", { player: "expert:nodes=3000" }),
    seconds: 0,
  });
  const first = ask();
  engine.solve("2,2,3,2,1,1/9/1,1,2,1,1,1/21/1");
  assert.deepEqual(ask(), first);
});

Deno.test("the seed chooses among equally good moves, and only among those", () => {
  const state = parsePosition("1,6,1,1,2,0/13/0,1,2,2,1,1/17/1");
  const chosen = Array.from({ length: 20 }, (_, seed) => engine.analyze(state, { player: "perfect", seed }).best);
  assert.deepEqual([...new Set(chosen)].sort(), [1, 2]);
});

Deno.test("greedy takes the most stones, and a finished game has no move", () => {
  assert.equal(engine.analyze("1,0,0,2,0,1/0/1,1,0,0,9,1/0/1", { player: "greedy" }).best, 0);
  const { best, value, exact } = engine.analyze("0,0,0,0,0,0/20/0,0,0,0,0,0/28/1");
  assert.deepEqual({ best, value, exact }, { best: null, value: -8, exact: true });
});

Deno.test("players and their settings are checked", () => {
  assert.deepEqual(parsePlayer("medium:time=50"), {
    name: "medium:time=50",
    level: "medium",
    quiescence: true,
    book: false,
    time: 50,
  });
  assert.throws(() => parsePlayer("genius"), /unknown player "genius": choose random, greedy/);
  assert.throws(() => parsePlayer("easy:book=on"), /easy has no setting "book"/);
  assert.throws(() => parsePlayer("hard:depth=65"), /from 1 to 64, not "65"/);
  assert.throws(() => parsePlayer("hard:time=1,time=2"), /twice/);
  assert.throws(() => parsePlayer("hard:book=maybe"), /on or off/);
});
