import assert from "node:assert/strict";
import { exploreOpening, findTraps } from "../../../analysis/openings/explorer.ts";
import { OpeningStatistics } from "../../../analysis/openings/statistics.ts";
import { scoreOfElo } from "../../../analysis/ratings/elo.ts";
import { GameState } from "../../../engine/mod.ts";
import { Random } from "../../../engine/random.ts";
import { readBook } from "../../../pipelines/host/engine_files.ts";
import { readOpenings } from "../../../pipelines/mod.ts";
import { assertNear } from "../../helpers.ts";

const start = GameState.start();
const gameOf = (moves, tags) => ({ start, moves, tags, comments: {} });
const statisticsOf = (games, depth = 4) =>
  games.reduce((all, game) => all.add(game), new OpeningStatistics("mangala", depth));

/** The strong player likes pit 5 and the weak one pit 2, which are worth the same. Pit 0 costs anyone 200 Elo. */
function season(seed, games) {
  const random = new Random(seed), elo = { Strong: 200, Middling: 0, Weak: -200 };
  return Array.from({ length: games }, () => {
    const [Player1, Player2] = random.shuffled(Object.keys(elo));
    const liked = { Strong: 5, Weak: 2 }[Player1] ?? random.pick([2, 5]);
    const pit = random.fraction() < 0.2 ? 0 : liked;
    const won = random.fraction() < scoreOfElo(elo[Player1] - elo[Player2] - (pit === 0 ? 200 : 0));
    return gameOf([pit], { Player1, Player2, Result: won ? "1-0" : "0-1" });
  });
}

Deno.test("ratings explain a score that is only the players', and not one that is the move's", () => {
  const statistics = statisticsOf(season(1, 6000));
  const [bad, , weak, , , strong] = exploreOpening(start, { statistics }).moves;
  assert(strong.score - weak.score > 0.3);
  assertNear(strong.excess, weak.excess, 0.03);
  assertNear(strong.score - strong.expected, strong.excess, 0.0002);
  assert(bad.excessHigh < Math.min(strong.excessLow, weak.excessLow) - 0.1);
  assert.deepEqual([bad, weak, strong].map(({ mostlyBy }) => mostlyBy?.player), [undefined, "Weak", "Strong"]);
  assert.deepEqual(exploreOpening(start, { statistics: OpeningStatistics.parse(`${statistics}`) }).moves[5], strong);
});

Deno.test("spellings are one player, and nobody is named for an even share, a few games or no names", () => {
  const contextIn = (pairs) =>
    statisticsOf(pairs.map(([Player1, Player2]) => gameOf([4], { Player1, Player2, Result: "1-0" }))).context(start, 4);
  const times = (count, pair) => Array(count).fill(pair);
  assert.deepEqual(contextIn([...times(5, ["Işıl", "B"]), ...times(5, ["IŞIL", "?"]), ["B", "Işıl"]]).mostlyBy, {
    player: "Işıl",
    games: 10,
  });
  assert.equal(contextIn([...times(52, ["A", "B"]), ...times(48, ["B", "A"])]).mostlyBy, null);
  assert.equal(contextIn(times(2, ["A", "B"])).mostlyBy, null);
  for (const pair of [[], ["?", "?"], ["A", "A"]]) {
    const { expected, excess, mostlyBy } = contextIn(times(20, pair));
    assert.deepEqual([expected, excess, mostlyBy], [null, null, null]);
  }
});

Deno.test("more players than can be rated still give statistics", () => {
  const games = Array.from(
    { length: 600 },
    (_, i) => gameOf([4], { Player1: `a${i}`, Player2: `b${i}`, Result: "1-0" }),
  );
  const [{ games: played, expected }] = exploreOpening(start, { statistics: statisticsOf(games) }).moves.slice(4);
  assert.deepEqual([played, expected], [600, null]);
});

Deno.test("a move that was given is no one's trap", () => {
  const games = [...Array(30).fill(gameOf([0, 7], { GivenMoves: "1" })), gameOf([3], {}), gameOf([4], {})];
  const traps = findTraps(readBook("mangala"), statisticsOf(games)).filter(({ line }) => line.length === 0);
  assert.deepEqual(traps.map(({ pit, share }) => [pit, share]), [[3, 0.5]]);
});

Deno.test("no games is told from not counted", () => {
  const statistics = statisticsOf([gameOf([4, 11, 5], {}), gameOf([4, 12], {})], 2);
  const counted = (moves, sowings) => exploreOpening(start.after(...moves), { statistics }, sowings).counted;
  assert.deepEqual([counted([4]), counted([4, 11]), counted([4, 11, 5], 3)], [true, false, false]);
  assert.deepEqual([counted([0], 1), counted([0])], [true, false]);
  statistics.prune(2);
  assert.equal(counted([0], 1), false);
  assert.equal(OpeningStatistics.parse(`${statistics}`.replace(`"minGames":2,`, "")).minGames, 2);
});

Deno.test("the shipped first moves were assigned evenly, to players of the same strength", async () => {
  const { moves } = (await readOpenings()).explore();
  for (const { games, given, expected, mostlyBy } of moves) {
    assert.deepEqual([games, given, mostlyBy], [2000, 2000, null]);
    assertNear(expected, moves[0].expected, 0.02);
  }
});
