import assert from "node:assert/strict";
import { GameState, parsePosition } from "../../../engine/mod.ts";
import { Repertoire } from "../../../engine/search/repertoire.ts";
import { decisionsText, summaryLines } from "../../../pipelines/cli/commands/repertoire.ts";
import { analyzePositions, buildRepertoire, gatherStatistics, runCorpus, runMatch } from "../../../pipelines/mod.ts";
import { assertNear, moveValue, mpgnOf, tempFolder } from "../../helpers.ts";

/** Small enough for plain minimax. */
const SMALL = { stones: 1, table: 12, threads: 1 };

Deno.test("every decision keeps the result, `only` is right, and the MPGN holds the same moves", async () => {
  using folder = tempFolder();
  for (const [side, rules] of [[1, "mangala"], [2, "mangala"], [2, "kalah"]]) {
    const options = { ...SMALL, side, rules, depth: 6, samples: 2, out: folder.path(`${side}${rules}`) };
    const { decisions } = await buildRepertoire("random", options);
    const repertoire = Repertoire.parse(folder.read(`${side}${rules}`), rules), start = GameState.start(rules, 1);
    assert(decisions.length > 5 && (side === 2 || decisions[0].position === `${start}`));
    assert.equal(new Set(decisions.map(({ position }) => position)).size, decisions.length);
    for (const { position, pit, value, before, only, line } of decisions) {
      const state = parsePosition(position, rules), values = state.legal.map((pit) => moveValue(state, pit));
      const keepers = values.filter((other) => Math.sign(other) === Math.sign(Math.max(...values)));
      assert.deepEqual([state, state.player, line.length < 6], [start.after(...line), side, true]);
      assert.deepEqual([value, before, only], [moveValue(state, pit), Math.max(...values), keepers.length === 1]);
      assert.deepEqual([Math.sign(value), repertoire.moveIn(state)], [Math.sign(before), pit]);
    }
    assert.equal(repertoire.moveIn(start), side === 1 ? decisions[0].pit : undefined);
  }
});

Deno.test("replies are covered by how likely they are", async () => {
  const leaning = (state, { random }) => random() < 0.8 ? state.legal[0] : state.legal[1] ?? state.legal[0];
  const build = async (minShare) =>
    (await buildRepertoire(leaning, { ...SMALL, side: 2, depth: 2, samples: 100, minShare })).decisions;
  const [likely, rare] = await build(0.01);
  assert.deepEqual([likely.line, rare.line], [[0], [1]]);
  assertNear(likely.share, 0.8, 0.08);
  assert.deepEqual(await build(0.5), [likely]);
});

Deno.test("it finds an opponent's weakness among drawing moves, and outscores perfect on other seeds", async () => {
  using folder = tempFolder();
  const opponent = "hard:depth=4,book=off", out = folder.path("r.mpgn");
  const built = await buildRepertoire(opponent, { side: 1, games: 20, threads: 1, out });
  assert.match(decisionsText(built), /^start +4 +0 +100% +the only move/m);
  assert.equal(summaryLines(built, 1).at(-1), "The repertoire outscores perfect.");

  // A player follows it with no proofs.
  const games = [], options = { position: "start", games: 2, table: 12, threads: 1, out: false };
  await runMatch(`easy:repertoire=${out}`, opponent, { ...options, onGame: (game) => games.push(game) });
  const [{ start, moves }] = games, learnt = Repertoire.parse(folder.read("r.mpgn"), "mangala");
  const followed = moves.filter((pit, ply) => learnt.moveIn(start.after(...moves.slice(0, ply))) === pit);
  assert(moves[0] === 4 && followed.length >= 3);
});

Deno.test("against an archive, it takes the keeper that scored best against that player", async () => {
  using folder = tempFolder();
  const start = GameState.start();
  const games = (count, Player1, moves, Result) =>
    [...Array(count).keys()].map((i) => ({ start, moves, tags: { Round: `${i}`, Player1, Player2: "C", Result } }));
  // After pit 1, P2 wins by 8 with pit 10 and by 2 with pit 11, and loses with pit 9.
  const ofA = [...games(6, "A", [1, 10], "1-0"), ...games(6, "A", [1, 11], "0-1"), ...games(12, "A", [1, 9], "0-1")];
  const club = folder.write("club.mpgn", mpgnOf([...ofA, ...games(24, "B", [4, 11], "1-0")]));
  const build = async (against, more) =>
    (await buildRepertoire(against, { side: 2, depth: 2, table: 12, threads: 1, ...more })).decisions
      .map(({ line, pit, value, before, share }) => [line, pit, value, before, share]);
  assert.deepEqual(await build(club, { player: "a" }), [[[1], 11, 2, 8, 1]]);
  await gatherStatistics(club, { out: folder.path("club.json") });
  for (const against of [club, folder.path("club.json")]) {
    assert.deepEqual(await build(against), [[[1], 11, 2, 8, 0.5], [[4], 11, 0, 0, 0.5]]);
  }

  await assert.rejects(build(club, { side: 1, player: "A" }), /no game with A as P2/);
  await assert.rejects(build(club, { games: 10 }), /--games needs a player/);
  await assert.rejects(build("easy", { player: "A" }), /--player chooses among games/);
  await assert.rejects(build(["easy", "medium"]), /one player, or else files/);
  await assert.rejects(build("A"), /"A" is no file and no player/);
  await assert.rejects(build("easy", { out: club }), /does not hold a repertoire/);
});

Deno.test("a repertoire of one's own is played as written, and its moves never pass for proofs", async () => {
  using folder = tempFolder();
  const own = folder.write("own.mpgn", "\ufeff1. P1 pit 0 1. P2 pit 7 (1. P2 pit 8 2. P1 pit 5) 2. P1 pit 2 *\r\n");
  const options = { table: 8, threads: 1, player: `perfect:repertoire=${own}` };
  const { analyses } = await analyzePositions(["start", "0 8", "4"], options);
  assert.deepEqual(analyses.map(({ best, exact }) => [best, exact]), [[0, false], [5, false], [11, true]]);
  const play = (text) =>
    runMatch(`easy:repertoire=${folder.write("bad.mpgn", text)}`, "easy", { position: "start", out: false });
  await assert.rejects(play("1. P1 pit 0 1. P1 pit 0 *"), /cannot use .*bad.mpgn: line 1/);
  await assert.rejects(play(`[Rules "kalah"]\n\n1. P1 pit 0 *`), /cannot use .*bad.mpgn: .*kalah/);
});

Deno.test("a player with a repertoire is refused where the default openings would skip it", async () => {
  using folder = tempFolder();
  const player = `easy:repertoire=${folder.write("own.mpgn", `[PitNumbers "index"]\n\n1 *`)}`;
  const firstMoves = [];
  const options = { games: 2, threads: 1, out: false, onGame: ({ moves }) => firstMoves.push(moves[0]) };
  await assert.rejects(runMatch(player, "easy", options), /would not play its repertoire.*use --position start/);
  await assert.rejects(runCorpus({ players: [player], out: folder.path("corpus") }), /repertoire.*--opening 0/);
  for (const outside of [{ opening: 4 }, { position: "0 7" }]) {
    await assert.rejects(runMatch(player, "easy", { ...options, ...outside }), /openings begin outside it/);
  }
  await runMatch(player, "easy", { ...options, position: "start" });
  assert.equal(firstMoves[0], 1);
});
