import assert from "node:assert/strict";
import * as fc from "fast-check";
import { GameState } from "../../../engine/mod.ts";
import { readMpgnText } from "../../../engine/notation/mpgn/reader.ts";
import { repairsFor } from "../../../engine/notation/mpgn/repair.ts";
import { assertNear, check, randomMoves } from "../../helpers.ts";

const START = GameState.start();
const WRITINGS = [(pit) => `${pit % 7 + 1}`, (pit) => `${pit}`, (pit) => `P${pit < 7 ? 1 : 2} pit ${pit + 1}`];
const SLIPS = {
  "is pit": (moves, at, by) => moves.with(at, moves[at] - moves[at] % 7 + (moves[at] % 7 + by) % 6),
  "is missing": (moves, at) => moves.toSpliced(at, 1),
  "twice": (moves, at) => moves.toSpliced(at, 0, moves[at]),
  "swapped": (moves, at) => moves.toSpliced(at, 2, ...moves.slice(at, at + 2).reverse()),
};

Deno.test("the true game is among a slip's repairs, and each is legal and agrees with the score", () => {
  const places = [];
  const slip = fc.record({
    kind: fc.constantFrom(...Object.keys(SLIPS)),
    at: fc.nat(999),
    by: fc.integer({ min: 1, max: 5 }),
  });
  check(fc.property(fc.nat(), slip, fc.constantFrom(...WRITINGS), (seed, { kind, at, by }, writing) => {
    const moves = randomMoves(START, seed), { score } = START.after(...moves);
    const copied = SLIPS[kind](moves, at % moves.length, by);
    const [{ account }] = readMpgnText(`${copied.map(writing).join(" ")} ${score.join("-")}`);
    if (!account) return;
    const repairs = repairsFor(account), likelihoods = repairs.map(({ likelihood }) => likelihood);
    for (const repair of repairs) assert.deepEqual(account.start.after(...repair.moves).score, score);
    assert.deepEqual(likelihoods, likelihoods.toSorted((a, b) => b - a));
    assertNear(likelihoods.reduce((a, b) => a + b, 0), 1, 1e-9);
    assert.equal(new Set(repairs.map(({ moves }) => `${moves}`)).size, repairs.length);
    places.push(repairs.findIndex((repair) => `${repair.moves}` === `${moves}`));
    assert(repairs[places.at(-1)].edit.includes(kind));
  }));
  assert(places.length > 150 && places.filter((place) => place === 0).length > 0.7 * places.length);
});

Deno.test("an edit is told in the file's own numbers, with its line", () => {
  const moves = randomMoves(START, 1), labels = moves.map((pit) => pit % 7 + 1);
  const text = `${labels.slice(0, 10).join(" ")}\n${labels.slice(10).with(0, 9).join(" ")}`;
  const [best] = repairsFor(readMpgnText(text)[0].account);
  assert.deepEqual([best.edit, best.line, best.moves], [`move 11 is pit ${labels[10]}, not 9`, 2, moves]);
});
