import assert from "node:assert/strict";
import { annotate } from "../../../analysis/review/annotate.ts";
import { fitChances } from "../../../analysis/review/chances.ts";
import { Roster } from "../../../analysis/review/players.ts";
import { isError, needsLines, reviewOf } from "../../../analysis/review/review.ts";
import { formatGame, GameState, parseGames, parsePosition } from "../../../engine/mod.ts";
import { finish } from "../../../engine/search/budget.ts";
import { freshEngine } from "../../engine/engines.ts";
import { readCases } from "../../helpers.ts";

const { engine } = await freshEngine("mangala", 17, 16 << 20);
const cases = readCases("games.jsonl");
const gameOf = (start, moves, tags = {}) => ({ tags, start, moves, comments: {} });
const review = (game, effort = "exact") => reviewOf(game, finish(engine.judgeMoves(game, { effort })));

Deno.test("what a quick review calls proven is right, and a best move loses nothing", () => {
  for (const { moves, values, losses } of cases) {
    const reviewed = review(gameOf(GameState.start(), moves), "quick").moves;
    reviewed.forEach(({ value, loss, exact, pit, best, line }, ply) => {
      if (exact) assert.deepEqual([value, loss], [values[ply], losses[ply]]);
      assert(loss >= 0 && (loss === 0) === (pit === best) && line[0] === best);
      GameState.start().after(...moves.slice(0, ply), ...line);
    });
    assert(reviewed.at(-1).exact && !reviewed[0].exact);
  }
});

Deno.test("an unfinished game is reviewed up to where it stops", () => {
  const { moves, values, losses } = cases[0];
  const start = GameState.start().after(...moves.slice(0, 20));
  const { moves: reviewed, finished, winner } = review(gameOf(start, moves.slice(20, 26)));
  assert.deepEqual(
    reviewed.map(({ value, loss }) => [value, loss]),
    values.slice(20, 26).map((value, i) => [value, losses[20 + i]]),
  );
  assert.deepEqual([finished, winner], [false, null]);
});

Deno.test("a proven change of result is flagged, is at least an inaccuracy, and is the turning point", () => {
  const { moves: [move], turningPoint, accuracy } = review(
    gameOf(parsePosition("1,6,1,1,2,0/13/0,1,2,2,1,1/17/1"), [0]),
  );
  assert.deepEqual([move.value, move.loss, move.class, move.resultChange], [2, 10, "blunder", {
    from: "win",
    to: "loss",
  }]);
  assert(turningPoint === 0 && accuracy[0] < 10 && accuracy[1] === null);
  const slight = reviewOf(gameOf(GameState.start(), [3]), [{ best: 4, line: [4], value: 0, loss: 0.1, exact: true }]);
  assert.equal(slight.moves[0].class, "inaccuracy");
});

Deno.test("stones lost in a decided game are no blunder, and forced moves count for nothing", () => {
  const decided = review(gameOf(parsePosition("1,6,1,1,2,0/30/0,1,2,2,1,1/0/1"), [0]));
  assert.deepEqual([decided.moves[0].loss, decided.moves[0].class, decided.accuracy[0]], [10, "good", 100]);
  const forced = review(gameOf(parsePosition("0,0,3,0,0,0/20/1,1,1,1,1,1/19/1"), [2]));
  assert.deepEqual([forced.moves[0].forced, forced.accuracy[0], new Roster().add(forced).summaries()[0].moves], [
    true,
    null,
    0,
  ]);
});

Deno.test("players are added up across letter case and Unicode forms", () => {
  const start = parsePosition("1,6,1,1,2,0/13/0,1,2,2,1,1/17/1");
  const roster = new Roster("kırmızı şube");
  for (
    const Player1 of ["KIRMIZI ŞUBE", "Kırmızı  Şube".normalize("NFD"), "kırmızı şube", "Kirmizi Şube", "Kırmızı Sube"]
  ) {
    roster.add(review(gameOf(start, [1], { Player1 })));
  }
  assert.deepEqual(roster.summaries().map(({ name, games, accuracy }) => [name, games, accuracy]), [[
    "KIRMIZI ŞUBE",
    3,
    100,
  ]]);
});

Deno.test("annotations keep a coach's comments, and replace earlier annotations", () => {
  const game = { ...gameOf(parsePosition("1,6,1,1,2,0/13/0,1,2,2,1,1/17/1"), [0]), comments: { 1: "Why this?" } };
  const once = formatGame(annotate(review(game)));
  assert.match(
    once,
    /\{Why this\? \[%review Blunder, value \+2, loses 10, best line [12] .*, refutation \d.*win to loss, turning point, reason [\w-]+: [A-Z].*\.\]\}/,
  );
  assert.equal(
    formatGame(annotate(review(parseGames(once)[0]))).replace(/line [\d ]+/, ""),
    once.replace(/line [\d ]+/, ""),
  );
});

Deno.test("the fit finds the curve that made its data", () => {
  const outcomes = [6, 12, 24, 48].flatMap((stonesInPlay) =>
    [-6, -2, 2, 4].map((value) => ({
      value,
      stonesInPlay,
      positions: 100,
      points: 100 / (1 + Math.exp(0.25 - value / (0.3 * stonesInPlay ** 0.8))),
    }))
  );
  assert.deepEqual(fitChances(outcomes), { scale: 0.3, power: 0.8, toll: 0.25 });
});

Deno.test("a proven review names the same better moves and lines, whatever the table", async () => {
  const { engine: smaller } = await freshEngine("mangala", 12, 1 << 18);
  for (const { moves } of cases) {
    const game = gameOf(GameState.start().after(...moves.slice(0, -24)), moves.slice(-24));
    const told = ({ moves }) => moves.map(({ best, refutation, explanation }) => [best, refutation, explanation]);
    assert.deepEqual(told(reviewOf(game, finish(smaller.judgeMoves(game, { effort: "exact" })))), told(review(game)));
  }
});

Deno.test("a review is the same when only the lines that it shows are proven", () => {
  let spared = 0;
  for (const { moves } of cases) {
    const game = gameOf(GameState.start().after(...moves.slice(0, -24)), moves.slice(-24));
    const judgements = finish(engine.judgeMoves(game, { effort: "exact", needsLines }));
    const spare = reviewOf(game, judgements);
    // Any other move's `line` is only as much as the hash holds.
    const told = ({ moves }) => moves.map((move) => isError(move) ? move : { ...move, line: move.line[0] });
    assert.deepEqual(told(spare), told(review(game)));
    assert.deepEqual(judgements.map(({ lines }) => lines !== undefined), spare.moves.map(isError));
    spared += spare.moves.filter((move) => move.class === "good").length;
  }
  assert(spared > 0);
});
