// The checker must pass what is true and nothing else. Plain minimax over the readable rules says what is true.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ALL_RULES, parsePosition } from "../../engine/mod.ts";
import { marginFor, moverPits } from "../../engine/rules/game_state.ts";
import { verdictOn } from "../../pipelines/check_certificate.mjs";
import { everyEngine } from "../engine/engines.ts";
import { anySwitches, check, minimax, moveValue, ROOT, states } from "../helpers.ts";

const ENDINGS = 5;
const engines = await everyEngine(ENDINGS, undefined, ALL_RULES);

const claim = (state, value, endings) => (
  { format: "mangala-certificate", version: 1, position: `${state}`, rules: state.rules, value, endings }
);
const verdictFor = (certificate) => verdictOn(JSON.stringify(certificate));

function certify(state) {
  const { engine } = engines[state.rules];
  const { value } = engine.solve(state);
  const { atLeast, atMost } = engine.strategies(state, value, { mostMoves: 1e6 });
  return { ...claim(state, value, ENDINGS), atLeast: [atLeast.join("")], atMost: [atMost.join("")] };
}

const bestPit = (state) => state.legal.find((pit) => moveValue(state, pit) === minimax(state));

/** Walks as docs/certificate.md says, but never fails. So its digits stay in step even where the claim is false. */
function forgeStrategy(start, side, target, endings, choose) {
  const gains = new Map();
  let digits = "";
  function walk(state) {
    const lead = marginFor({ player: side }, state, state.lead);
    if (lead - state.stonesInPlay >= target) return lead - state.stonesInPlay;
    if (state.stonesInPlay <= endings) return marginFor({ player: side }, state, minimax(state));
    if (state.player !== side) return Math.min(...state.legal.map((pit) => walk(state.after(pit))));
    const key = moverPits(state).join();
    if (lead + gains.get(key) >= target) return lead + gains.get(key);
    const pit = choose(state, target);
    digits += pit % 7;
    const margin = walk(state.after(pit));
    gains.set(key, Math.max(margin, target) - lead);
    return Math.max(margin, target);
  }
  walk(start);
  return [digits];
}

const forge = (state, value, endings, choose = bestPit) => ({
  ...claim(state, value, endings),
  atLeast: forgeStrategy(state, state.player, value, endings, choose),
  atMost: forgeStrategy(state, 3 - state.player, -value, endings, choose),
});

const small = states(9, anySwitches);
const anyEndings = fc.integer({ min: 0, max: 6 });
const MIDGAME = parsePosition("1,6,1,1,2,0/13/0,1,2,2,1,1/17/1");

Deno.test("a small position's certificate is valid and has the value of plain minimax, under all rules", () => {
  check(fc.property(small, (state) => {
    const expected = { position: `${state}`, rules: state.rules, value: minimax(state), valid: true };
    assert.deepEqual(verdictFor(certify(state)), { ...expected, reason: null, line: null });
  }));
});

Deno.test("the checker's rules are the kernel's where sowings lap the board", () => {
  const hoards = states(17, anySwitches).filter(({ pits }) => pits.some((count, slot) => slot % 7 < 6 && count > 12));
  check(fc.property(hoards, (state) => assert.equal(verdictFor(certify(state)).reason, null)), 30);
});

Deno.test("a strategy that was written from the format's description is valid", () => {
  check(fc.property(small, anyEndings, (state, endings) => verdictFor(forge(state, minimax(state), endings)).valid));
});

Deno.test("the best attempt at a false value fails, on a line that does refute it", () => {
  check(fc.property(small, anyEndings, fc.constantFrom(-4, -2, -1, 1, 2, 4), (state, endings, error) => {
    const value = minimax(state) + error;
    const { valid, line } = verdictFor(forge(state, value, endings));
    assert.equal(valid, false);
    const end = state.after(...line);
    const reached = marginFor(state, end, minimax(end));
    assert(end.stonesInPlay <= endings && (error > 0 ? reached < value : reached > value));
  }));
});

Deno.test("one losing move fails a strategy that is otherwise perfect, and the line goes through it", () => {
  let slips = 0;
  check(fc.property(small, anyEndings, fc.nat(5), (state, endings, skipped) => {
    let slip;
    const certificate = forge(state, minimax(state), endings, (at, target) => {
      const losing = at.legal.find((pit) => moveValue(at, pit) < target);
      if (losing === undefined || skipped-- !== 0) return bestPit(at);
      slip = `${at.after(losing)}`;
      return losing;
    });
    const { valid, line } = verdictFor(certificate);
    assert.equal(valid, slip === undefined);
    if (valid) return;
    assert(line.some((_, i) => `${state.after(...line.slice(0, i + 1))}` === slip));
    slips++;
  }));
  assert(slips > 40);
});

Deno.test("whatever is changed in a certificate, it is valid only if what it then says is true", () => {
  const changedDigit = fc.tuple(fc.constantFrom("atLeast", "atMost"), fc.nat(20), fc.constantFrom(..."012345", ""))
    .map(([name, at, digit]) => (made) => ({ [name]: [[...made[name][0]].toSpliced(at, 1, digit).join("")] }));
  const change = fc.oneof(
    changedDigit,
    anySwitches.map((rules) => () => ({ rules })),
    small.map((other) => () => ({ position: `${other}` })),
    anyEndings.map((endings) => () => ({ endings })),
    fc.integer({ min: -4, max: 4 }).map((error) => ({ value }) => ({ value: value + error })),
    fc.constant(({ atLeast, atMost, value }) => ({ atLeast: atMost, atMost: atLeast, value: -value })),
  );
  const outcomes = new Set();
  const property = fc.property(small, fc.array(change, { minLength: 1, maxLength: 3 }), (state, changes) => {
    const changed = changes.reduce((made, change) => ({ ...made, ...change(made) }), certify(state));
    const { valid, position, rules, value } = verdictFor(changed);
    outcomes.add(valid);
    assert(!valid || value === minimax(parsePosition(position, rules)));
  });
  check(property, 500);
  assert.equal(outcomes.size, 2);
});

Deno.test("a certificate does not pass for other rules that give another value", () => {
  const certificate = certify(MIDGAME);
  const valueUnder = (rules) => engines[rules].engine.solve(`${MIDGAME}`).value;
  const others = ALL_RULES.filter((rules) => valueUnder(rules) !== certificate.value);
  assert(others.length >= 12 && verdictFor(certificate).valid);
  for (const rules of others) assert(verdictFor({ ...certificate, rules }).line.length > 0, rules);
});

Deno.test("a file that is cut anywhere, or a strategy that is cut or padded, fails", () => {
  const certificate = certify(parsePosition("1,0,0,2,1,1/21/0,1,0,2,0,1/18/1"));
  const text = JSON.stringify(certificate);
  for (let length = 0; length < text.length; length++) {
    assert.match(verdictOn(text.slice(0, length)).reason, /cut short/);
  }
  for (const name of ["atLeast", "atMost"]) {
    const [digits] = certificate[name];
    assert.match(verdictFor({ ...certificate, [name]: [digits.slice(0, -1)] }).reason, /no legal move after this line/);
    assert.match(verdictFor({ ...certificate, [name]: [digits, "0"] }).reason, /never played/);
  }
});

Deno.test("a malformed certificate is told what is wrong, and none of its text is repeated", () => {
  const certificate = certify(parsePosition("1,0,0,2,1,1/21/0,1,0,2,0,1/18/1"));
  const faults = {
    format: [/not a certificate/, "mangala-book"],
    version: [/version 1/, 2, "1"],
    position: [/position/, "start", "\x1b[2J", [certificate.position], "1,0,0,0,0,0/0/0,0,0,0,0,0/0/1"],
    rules: [/rules/, "oware", "constructor", "mangala:", "mangala:sweep=none", "kalah:sweep=owner,sweep=empty-row"],
    value: [/value/, "6", 6.5, null],
    endings: [/endings/, -1, 27, "5"],
    atMost: [/strategy/, "15", ["6"], [1], ["1 5"], ["0".repeat(30e6), "0"]],
  };
  faults.position.push("9,9,9,9,9,9/9/9,9,9,9,9,9/9/1", `${certificate.position}\n`);
  for (const [field, [message, ...wrongs]] of Object.entries(faults)) {
    for (const wrong of [...wrongs, undefined]) {
      const verdict = verdictFor({ ...certificate, [field]: wrong });
      assert.match(verdict.reason, message);
      assert(!verdict.valid && (field === "atMost" || verdict[field] == null));
    }
  }
  for (const text of ["null", "[]", "3"]) assert.match(verdictOn(text).reason, /not a certificate/);
});

Deno.test("a strategy past the limit is given up, and a false value has none", () => {
  const { engine } = engines.mangala;
  assert.equal(engine.strategies(MIDGAME, 2, { mostMoves: 10 }), undefined);
  for (const value of [0, 4]) assert.throws(() => engine.strategies(MIDGAME, value, { mostMoves: 1e6 }), /value/);
});

Deno.test("the example in the docs is valid", () => {
  const [, example] = /```json\n([^]*?)```/.exec(Deno.readTextFileSync(`${ROOT}docs/certificate.md`));
  assert.equal(verdictOn(example).valid, true);
});

Deno.test("the checker is short, and imports only Node's own modules", () => {
  const source = Deno.readTextFileSync(`${ROOT}pipelines/check_certificate.mjs`);
  const imports = [...source.matchAll(/\bimport\b(?!\.meta).*/g)].map(([line]) => line);
  assert(source.split("\n").length <= 250 && imports.length > 0);
  assert.deepEqual(imports.filter((line) => !/ from "node:\w+";$/.test(line)), []);
});
