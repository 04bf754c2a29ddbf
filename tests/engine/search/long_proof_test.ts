import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ALL_RULES, GameState, parsePosition } from "../../../engine/mod.ts";
import { positionKey, positionOfKey } from "../../../engine/notation/position.ts";
import { Random } from "../../../engine/random.ts";
import { Book } from "../../../engine/search/book.ts";
import { findingsIn, LongProof } from "../../../engine/search/long_proof/long_proof.ts";
import { Recorder } from "../../../engine/search/long_proof/recorder.ts";
import { takeStep } from "../../../engine/search/long_proof/take_step.ts";
import { checkTop, topOf } from "../../../engine/search/long_proof/top.ts";
import { anySwitches, check, minimax, moveValue, states } from "../../helpers.ts";
import { everyEngine } from "../engines.ts";

const engines = await everyEngine(2, 2048, ALL_RULES);
const HARD = "2,1,2,1,1,0/3/1,1,1,0,1,1/5/2";
const gainOf = (key, rules) => minimax(positionOfKey(key, rules));
const valuesOf = (state) => Object.fromEntries(state.legal.map((pit) => [pit, moveValue(state, pit)]));

function assertTrue({ proven }, rules) {
  for (const [key, low, high, pit] of proven) {
    const gain = gainOf(key, rules);
    assert(low <= gain && gain <= high, `${key} gains ${gain}, not ${low} to ${high}`);
    if (pit !== null) assert(moveValue(positionOfKey(key, rules), pit) >= low, `pit ${pit} of ${key}`);
  }
}

/** A step on one of three machines, each with a tiny hash of its own. Its findings travel as JSON. */
function stepOn(machine, rules, step) {
  const { kernel } = engines[rules];
  kernel.exports.useProofHash(kernel.regions.proofHash.address + machine * 2048, 2048);
  return JSON.parse(JSON.stringify({ ...takeStep(kernel, step), forBounds: step.forBounds }));
}

/** Runs a proof on workers whose results come in any order, and are sometimes lost, or delivered again much later. */
function runUnreliably(proof, seed, workers = 4) {
  const random = new Random(seed), { rules } = proof.state, value = minimax(proof.state);
  const running = [], delivered = [];
  engines[rules].kernel.bytesOf(engines[rules].kernel.regions.proofHash).fill(0, 0, 3 * 2048);
  while (proof.goals.length > 0) {
    for (let step; running.length < workers && (step = proof.nextStep(running));) running.push(step);
    assert(running.length > 0, "an unfinished proof has no step to take");
    const [step] = running.splice(random.below(running.length), 1);
    const findings = stepOn(random.below(3), rules, step);
    assertTrue(findings, rules);
    if (random.below(10) === 0) continue;
    delivered.push(findings);
    proof.add(findings);
    if (random.below(4) === 0) proof.add(random.pick(delivered));
    const { low, high, exact } = proof.solution;
    assert(low <= value && value <= high && exact === (low === high));
  }
  return delivered;
}

function assertSolved({ state, solution }, everyMove) {
  const { value, exact, moves, pv } = solution;
  assert.deepEqual([value, exact], [minimax(state), true]);
  assert.deepEqual(moves, everyMove ? valuesOf(state) : { [pv[0]]: value });
  pv.reduce((at, pit) => (assert.equal(moveValue(at, pit), minimax(at)), at.after(pit)), state);
}

Deno.test("a proof of tiny steps agrees with minimax, though results come late, twice, out of order or never", () => {
  let splits = 0;
  const sizes = fc.constantFrom(1, 3, 20, 200);
  check(
    fc.property(states(12, anySwitches), sizes, fc.boolean(), fc.nat(), (state, nodes, moves, seed) => {
      const proof = new LongProof(state, { moves, stepNodes: [nodes, 2 * nodes], boundsShare: 0.2 });
      splits += runUnreliably(proof, seed).flatMap(({ splits }) => splits).length;
      assertSolved(proof, moves);
    }),
    120,
  );
  assert(splits > 1000, `${splits} splits`);
});

Deno.test("a proof resumes from any part of its findings, in any order, and needs no step once it has them all", () => {
  const state = parsePosition(HARD), options = { moves: true, stepNodes: [40, 40] };
  const all = runUnreliably(new LongProof(state, options), 1);
  const resumedFrom = (findings) =>
    findings.reduce((proof, one) => (proof.add(one), proof), new LongProof(state, options));
  assert(all.length > 30);
  assertSolved(resumedFrom(all), true);
  assertSolved(resumedFrom(all.toReversed()), true);
  assert.equal(resumedFrom(all).nextStep([]), undefined);

  const most = resumedFrom(all.slice(0, all.length * 0.9));
  assert(runUnreliably(most, 2).length < all.length / 3);
  const some = resumedFrom(new Random(3).shuffled(all).slice(0, all.length / 2));
  runUnreliably(some, 4);
  for (const proof of [most, some]) assertSolved(proof, true);
});

Deno.test("a split only guides the work, so a false one changes no value", () => {
  const state = parsePosition(HARD, "kalah"), key = positionKey(state);
  const proof = new LongProof(state, { stepNodes: [200, 200] });
  const splits = Array.from({ length: 33 }, (_, i) => ({ key, target: i - 16, open: i % 4 ? [] : [[5, 9]] }));
  proof.add({ proven: [], splits, guess: { key, gain: 99 }, nodes: 0, seconds: 0 });
  runUnreliably(proof, 5);
  assertSolved(proof);
});

Deno.test("bounds that contradict each other end the proof", () => {
  const proof = new LongProof(parsePosition(HARD));
  const add = (low, high) => proof.add({ proven: [[proof.key, low, high, null, 1]], splits: [], nodes: 1, seconds: 0 });
  add(2, 16);
  assert.throws(() => add(-16, 0), /two proofs disagree/);
});

Deno.test("a finished game needs no step, and a book's value only a best move", () => {
  const over = new LongProof(GameState.from([0, 0, 0, 0, 0, 0, 30, 0, 0, 0, 0, 0, 0, 18], 1), { moves: true });
  assert.deepEqual([over.goals, over.solution.value, over.solution.exact], [[], 12, true]);
  const state = parsePosition(HARD), book = new Book("mangala");
  book.set(state, { value: minimax(state), exact: true });
  const proof = new LongProof(state, { book, stepNodes: [50, 50] });
  assert.deepEqual([proof.solution.exact, proof.solution.pv], [true, []]);
  runUnreliably(proof, 6);
  assertSolved(proof);
});

Deno.test("a book's value is never handed over as a finding, so it cannot outlive the book", () => {
  const state = parsePosition(HARD), book = new Book("mangala"), solution = engines.mangala.engine.solve(state);
  assert.equal(findingsIn(state, solution, book).proven.length, 1);
  book.set(state, solution);
  assert.deepEqual(findingsIn(state, solution, book).proven, []);
});

Deno.test("a direct proof that is stopped hands over true bounds, and the work that it had done", () => {
  const state = parsePosition(HARD), { kernel, engine } = engines.mangala;
  const nodesAfter = (nodes) => {
    engine.forget();
    const stopAt = kernel.nodes + nodes;
    using recorder = new Recorder(kernel, 2000);
    const solution = engine.solve(state, { moves: true, slice: 2000, stop: () => kernel.nodes >= stopAt });
    const proof = new LongProof(state, { moves: true, stepNodes: [2000, 2000], boundsShare: 0 });
    for (const findings of [{ ...recorder.findings, nodes: 0, seconds: 0 }, findingsIn(state, solution)]) {
      assertTrue(findings, "mangala");
      proof.add(findings);
    }
    const more = runUnreliably(proof, 7, 1).reduce((sum, { nodes }) => sum + nodes, 0);
    assertSolved(proof, true);
    return more;
  };
  const whole = nodesAfter(0);
  nodesAfter(whole * 0.2);
  assert(nodesAfter(whole * 0.7) < whole * 0.6);
});

Deno.test("every claim in the top of a proof is true, and the value follows from its leaves", () => {
  check(
    fc.property(states(12, anySwitches), fc.constantFrom(2, 10, 1000), fc.nat(), (state, size, seed) => {
      const proof = new LongProof(state, { stepNodes: [10, 10] });
      runUnreliably(proof, seed);
      const claims = topOf(proof.tree, proof.key, size);
      assert(claims.length < size + 6);
      for (const [key, relation, gain] of claims) {
        assert(relation === ">=" ? gainOf(key, state.rules) >= gain : gainOf(key, state.rules) <= gain);
      }
      const value = minimax(state), firstPit = state.player === 1 ? 0 : 7;
      for (const pit of checkTop(state, value, claims)) assert.equal(moveValue(state, firstPit + pit), value);
    }),
    40,
  );
});

Deno.test("a top is refused if it lacks a claim, has one too many, or names another value", () => {
  const state = parsePosition(HARD), proof = new LongProof(state, { stepNodes: [30, 30] });
  runUnreliably(proof, 8);
  const claims = topOf(proof.tree, proof.key, 60), value = minimax(state);
  assert(claims.filter(([, , , isLeaf]) => !isLeaf).length > 10);
  checkTop(state, value, claims);
  for (const other of [value - 2, value + 2]) assert.throws(() => checkTop(state, other, claims), /do not pin/);
  for (const claim of claims) {
    assert.throws(
      () => checkTop(state, value, claims.filter((other) => other !== claim)),
      /not follow|not pin|not rest/,
    );
  }
  const [[key, relation, gain], ...rest] = claims;
  assert.throws(() => checkTop(state, value, [[key, relation, gain, true], ...rest]), /does not rest on the claim/);
  assert.throws(() => checkTop(state, value, [...claims, claims.at(-1)]), /has a claim twice/);
});
