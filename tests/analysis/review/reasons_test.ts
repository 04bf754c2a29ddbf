import assert from "node:assert/strict";
import * as fc from "fast-check";
import { REASONS } from "../../../analysis/review/reasons.ts";
import { reviewOf } from "../../../analysis/review/review.ts";
import { GameState, parsePosition, replay, RULES_NAMES } from "../../../engine/mod.ts";
import { statesOf } from "../../../engine/notation/game.ts";
import { finish } from "../../../engine/search/budget.ts";
import { readBook } from "../../../pipelines/host/engine_files.ts";
import { freshEngine } from "../../engine/engines.ts";
import { check, moveValue, randomMoves, readCases, states } from "../../helpers.ts";

const engines = {};
for (const rules of RULES_NAMES) {
  engines[rules] = (await freshEngine(rules, rules === "mangala" ? 17 : 6, 16 << 20)).engine;
}

function errorsIn(start, moves, { effort = "exact", engine = engines[start.rules] } = {}) {
  const game = { tags: {}, start, moves, comments: {} };
  const judgements = finish(engine.judgeMoves(game, { effort }));
  const [english, turkish] = ["en", "tr"].map((language) => reviewOf(game, judgements, language).moves);
  return english.flatMap((move, ply) => {
    assert.equal(move.reason === null, ["best", "good"].includes(move.class));
    return move.reason ? [{ ...move, state: statesOf(game)[ply], turkish: turkish[ply].explanation }] : [];
  });
}

/** What a line has brought each side after each turn, counted from the boards. Index 0 is the mover. */
function ledger(state, pits) {
  const sides = [state.player, 3 - state.player].map((side) => ({ side, gained: 0, captured: 0, extra: 0, swept: 0 }));
  const turns = [];
  for (const move of replay({ start: state, moves: pits })) {
    const own = sides.find(({ side }) => side === move.player);
    own.captured += move.capture;
    if (move.sweep) sides.find(({ side }) => side === move.sweep.side).swept = move.sweep.stones;
    own.extra += Number(move.extraTurn);
    for (const one of sides) one.gained = move.state.score[one.side - 1] - state.score[one.side - 1];
    if (!move.extraTurn) turns.push(structuredClone(sides));
  }
  return (count) => turns[Math.min(count, turns.length) - 1];
}

const numbersIn = (text) => (text.match(/\d+/g) ?? []).map(Number);
const amount = (text, pattern) => Number(pattern.exec(text)?.[1] ?? 0);
const lastIn = (text) => amount(text, /last (\d+)/) || Number(text.includes("last stone"));
const SIDES_CLAIM =
  /(?:The opponent now|With the better move, the player|(?:With the better move, w|W)ithin (\d+) turns) [^.]*\. [^.]*\./g;

/** Reads each claim out of the English, and holds it against the two lines. No number may be left unread. */
function assertTrue({ state, pit, line, refutation, loss, reason, explanation, turkish }) {
  const played = ledger(state, [pit, ...refutation]), better = ledger(state, line);
  const lead = ([own, other]) => own.gained - other.gained;
  const gap = (turns) => lead(better(turns)) - lead(played(turns));
  const same = (said, counted) => assert.equal(said, counted, `${state} ${pit}: ${explanation}`);
  let accounted = 0;
  const unread = explanation.replace(SIDES_CLAIM, (claim, turns = 1) => {
    const [deeds, otherwise] = claim.split(". ");
    const isOpponent = deeds.includes("opponent");
    const [told, other] = (isOpponent ? [played, better] : [better, played])
      .map((after) => after(isOpponent ? 2 * turns : 2 * turns - 1)[Number(isOpponent)]);
    const said = {
      extra: amount(deeds.replace("an extra", "1 extra"), /takes (\d+) extra/),
      captured: amount(deeds, /captures (\d+)/),
      swept: lastIn(deeds),
    };
    for (const kind in said) same(said[kind], told[kind] > other[kind] ? told[kind] : 0);
    same(amount(deeds, /gain(?:s|ing) (\d+)/) || said.captured || said.swept, told.gained);
    same(amount(otherwise, /only (\d+)/), other.gained);
    assert(turns <= 3 && told.gained > other.gained);
    accounted += told.gained - other.gained;
    return "";
  }).replace(/feeds (\d+)/, (_, stones) => {
    const { path, capturedPits } = state.play(pit);
    same(
      Number(stones),
      path.filter((slot) => slot % 7 < 6 && slot < 7 !== pit < 7 && !capturedPits.includes(slot)).length,
    );
    return "";
  }).replace(
    /Either way, (the \w+) .*: (\d+) after this move, but (\d+) after the better one/,
    "In the end, $1 takes the last $2. After the better move, $1 takes the last $3",
  ).replace(/In the end, (.*)\. After the better move, (.*)\./, (_, ...endings) => {
    [[pit, ...refutation], line].forEach((moves, i) => {
      const { sweep } = replay({ start: state, moves }).at(-1);
      const stones = lastIn(endings[i]);
      same(stones, sweep?.stones ?? 0);
      same(endings[i].startsWith("the player"), sweep?.side === state.player);
      accounted += (i ? 1 : -1) * (sweep?.side === state.player ? stones : -stones);
    });
    return "";
  }).replace(/at first it is (\d+)/, (_, stones) => (same(Number(stones), -gap(2)), ""))
    .replace(/narrowed to (\d+)/, (_, stones) => (same(Number(stones), loss), ""))
    .replace(/after (\d+) turns? each.* is (\d+)/, (_, rounds, stones) => {
      same(Number(stones), gap(2 * rounds));
      const staysFrom = (first) => Array.from({ length: 200 }, (_, i) => gap(first + i)).every((g) => g >= loss / 2);
      assert(staysFrom(2 * rounds) && (rounds === "1" || !staysFrom(2 * rounds - 2)), explanation);
      return "";
    });
  assert.deepEqual(numbersIn(unread), [], explanation);
  assert.match(explanation, { capture: /captures/, extra: /extra turn/, stones: /feeds/ }[reason.split("-")[0]] ?? /./);
  assert(reason === "deep" ? accounted === 0 : accounted >= loss / 2, explanation);
  assert.deepEqual(numbersIn(turkish), numbersIn(explanation.replace(/last stone\b|an extra/g, "1")));
  same(gap(Infinity), loss);
}

Deno.test("both lines are best play to the end, and every number in an explanation is what they give", () => {
  let checked = 0;
  check(
    fc.property(states(9), fc.nat(), (start, seed) => {
      for (const error of errorsIn(start, randomMoves(start, seed, 3))) {
        for (const [from, moves] of [[error.state, error.line], [error.state.after(error.pit), error.refutation]]) {
          const along = statesOf({ start: from, moves });
          moves.forEach((pit, i) =>
            assert(along[i].legal.every((other) => moveValue(along[i], other) <= moveValue(along[i], pit)))
          );
          assert(along.at(-1).gameOver);
        }
        assertTrue(error);
        checked++;
      }
    }),
    400,
  );
  assert(checked > 50, `${checked}`);
});

Deno.test("in games every reason comes up and is true, and over half the serious errors have a concrete one", () => {
  const random = Array.from({ length: 100 }, (_, seed) => randomMoves(GameState.start(), seed));
  const errors = [...readCases("games.jsonl").map(({ moves }) => moves), ...random].flatMap((moves) => {
    const along = statesOf({ start: GameState.start(), moves });
    const ply = along.findIndex(({ stonesInPlay }) => stonesInPlay <= 27);
    return errorsIn(along[ply], moves.slice(ply));
  });
  errors.push(...errorsIn(parsePosition("0,5,1,2,2,0/18/0,0,1,1,2,7/9/2"), [12]));
  assert.match(errors.at(-1).explanation, /^This move feeds 5 stones .* now takes 8 extra turns/);
  errors.forEach(assertTrue);
  assert.deepEqual(new Set(errors.map(({ reason }) => reason)), new Set(REASONS));
  const serious = errors.filter((move) => move.class !== "inaccuracy");
  assert(serious.filter(({ reason }) => reason !== "deep").length > serious.length / 2);
});

Deno.test("a refutation is the same whatever the tablebase", async () => {
  const { engine } = await freshEngine("mangala", 8, 1 << 20);
  const { moves } = readCases("games.jsonl")[0], start = GameState.start().after(...moves.slice(0, 16));
  const [large, small] = [{}, { engine }].map((options) =>
    errorsIn(start, moves.slice(16), options).map(({ refutation }) => refutation)
  );
  assert(large.length > 0);
  assert.deepEqual(small, large);
});

Deno.test("lines that leave the book are the same whichever games came before, even where they are cut short", async () => {
  const book = readBook("mangala");
  const openings = [[0, 8], [1, 10, 12], [3, 5, 9], [0, 8, 1], [3, 4, 12]];
  async function linesIn(games) {
    const { engine } = await freshEngine("mangala", 12, 2 << 20);
    engine.useBook(book);
    return games.map((moves) => {
      engine.forget();
      return errorsIn(GameState.start(), moves, { engine, effort: "quick" }).map((
        { line, refutation },
      ) => [line, refutation]);
    });
  }
  const forwards = await linesIn(openings);
  assert(forwards.flat(2).some((line) => line.length > 4));
  assert.deepEqual((await linesIn(openings.toReversed())).reverse(), forwards);
});

Deno.test("an estimate says that it is one, and a last move has its refutation too", () => {
  const [error] = errorsIn(GameState.start(), [0], { effort: "quick" });
  assert(!error.exact && error.refutation.length > 0);
  assert.match(error.explanation, /This is an estimate\.$/);
});

Deno.test("a judgement of the first release is explained from the lines that it has, or not at all", () => {
  const game = { tags: {}, start: GameState.start(), moves: [1, 10], comments: {} };
  const [error] = reviewOf(game, [
    { best: 4, line: [4, 11, 4], value: 0, loss: 8, exact: true },
    { best: 10, line: [10, 12], value: 8, loss: 0, exact: true },
  ]).moves;
  assert.deepEqual([error.line, error.refutation, error.reason], [[4, 11, 4], [10, 12], "deep"]);
  assert.match(error.explanation, /not worked out far enough/);
});
