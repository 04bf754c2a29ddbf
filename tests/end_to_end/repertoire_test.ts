import assert from "node:assert/strict";
import { GameState, parseGames, parsePosition } from "../../engine/mod.ts";
import { Repertoire } from "../../engine/search/repertoire.ts";
import { buildRepertoire, runCorpus, runMatch } from "../../pipelines/mod.ts";
import { assertNear, assertRefused, mangala, mangalaJson, moveValue, mpgnOf, tempFolder } from "../helpers.ts";

/** Small enough for plain minimax. */
const SMALL = { stones: 1, table: 12, threads: 1 };
const SMALL_FLAGS = "--stones 1 --table 12 --threads 1";

Deno.test("every decision keeps the result, `only` is right, and the MPGN holds the same moves", async () => {
  using folder = tempFolder();
  for (const [side, rules] of [[1, "mangala"], [2, "mangala"], [2, "kalah"]]) {
    const command =
      `book repertoire --side ${side} --against random --depth 7 --samples 6 --rules ${rules} ${SMALL_FLAGS} --out r.mpgn`;
    const { json: decisions, stderr } = await mangala(`${command} --json`, { cwd: folder.root });
    const repertoire = Repertoire.parse(folder.read("r.mpgn"), rules), start = GameState.start(rules, 1);
    assert(decisions.length > 5 && (side === 2 || decisions[0].position === `${start}`));
    assert.equal(new Set(decisions.map(({ position }) => position)).size, decisions.length);
    for (const { position, pit, value, before, only, line } of decisions) {
      const state = parsePosition(position, rules), values = state.legal.map((pit) => moveValue(state, pit));
      const keepers = values.filter((other) => Math.sign(other) === Math.sign(Math.max(...values)));
      assert.deepEqual([state, state.player, line.length < 7], [start.after(...line), side, true]);
      assert.deepEqual([value, before, only], [moveValue(state, pit), Math.max(...values), keepers.length === 1]);
      assert.deepEqual([Math.sign(value), repertoire.moveIn(state)], [Math.sign(before), pit]);
    }
    assert.match(stderr, new RegExp(`with ${decisions.filter(({ only }) => only).length} only-moves? to memorise`));
    assert.equal(repertoire.moveIn(start), side === 1 ? decisions[0].pit : undefined);
  }
});

Deno.test("replies are covered by how likely they are", async () => {
  const leaning = (state, { random }) => random() < 0.8 ? state.legal[0] : state.legal[1] ?? state.legal[0];
  const build = async (minShare) =>
    (await buildRepertoire(leaning, { ...SMALL, side: 2, depth: 2, samples: 200, minShare })).decisions;
  const [likely, rare] = await build(0.01);
  assert.deepEqual([likely.line, rare.line], [[0], [1]]);
  assertNear(likely.share, 0.8, 0.08);
  assert.deepEqual(await build(0.5), [likely]);
});

Deno.test("it finds an opponent's weakness among drawing moves, and outscores perfect on other seeds", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root }, opponent = "hard:depth=4,book=off";
  const { stdout } = await mangala(`book repertoire --side 1 --against ${opponent} --games 20 --out r.mpgn`, options);
  assert.match(stdout, /^start +4 +0 +100% +the only move[^]*The repertoire outscores perfect/m);

  const usual = await mangala("selfplay --p1 easy:repertoire=r.mpgn --p2 easy --no-out", options);
  assert.match(usual.stderr, /use --position start/);

  // A player follows it with no proofs, and only on its own side.
  await mangalaJson(
    `selfplay --p1 easy:repertoire=r.mpgn --p2 ${opponent} --position start --games 2 --table 12 --out m`,
    options,
  );
  const [{ moves }] = parseGames(folder.read("m/games.mpgn"));
  const learnt = Repertoire.parse(folder.read("r.mpgn"), "mangala"), start = GameState.start();
  const followed = moves.filter((pit, ply) => learnt.moveIn(start.after(...moves.slice(0, ply))) === pit);
  assert(moves[0] === 4 && followed.length >= 3);
});

Deno.test("against an archive, it takes the keeper that scored best against that player", async () => {
  using folder = tempFolder();
  const start = GameState.start(), options = { cwd: folder.root };
  const games = (count, Player1, moves, Result) =>
    Array.from({ length: count }, (_, round) => (
      { start, moves, tags: { Round: `${round + 1}`, Player1, Player2: "Club", Result }, comments: {} }
    ));
  // After pit 1, P2 wins by 8 with pit 10 and by 2 with pit 11, and loses with pit 9.
  folder.write(
    "club.mpgn",
    mpgnOf([
      ...games(6, "A", [1, 10], "1-0"),
      ...games(6, "A", [1, 11], "0-1"),
      ...games(12, "A", [1, 9], "0-1"),
      ...games(24, "B", [4, 11], "1-0"),
    ]),
  );
  const build = async (words) =>
    (await mangalaJson(`book repertoire --side 2 --depth 2 --table 12 --against ${words}`, options))
      .map(({ line, pit, value, before, share }) => [line, pit, value, before, share]);
  assert.deepEqual(await build("club.mpgn --player a"), [[[1], 11, 2, 8, 1]]);
  await mangalaJson("book stats club.mpgn --out club.json", options);
  for (const against of ["club.mpgn", "club.json"]) {
    assert.deepEqual(await build(against), [[[1], 11, 2, 8, 0.5], [[4], 11, 0, 0, 0.5]]);
  }

  const refusals = {
    "--side 1 --against club.mpgn --player A": /no game with A as P2/,
    "--side 1 --against club.mpgn --games 10": /--games needs a player/,
    "--side 1 --against easy --player A": /--player chooses among games/,
    "--side 1 --against easy medium": /one player, or else files/,
    "--side 1 --against A": /"A" is no file and no player/,
    "--side 1 --against easy --out club.mpgn": /does not hold a repertoire/,
  };
  for (const [words, pattern] of Object.entries(refusals)) {
    await assertRefused(`book repertoire ${words}`, pattern, options);
  }
});

Deno.test("a repertoire of one's own is played as written, and its moves never pass for proofs", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  folder.write("own.mpgn", "\ufeff1. P1 pit 0 1. P2 pit 7 (1. P2 pit 8 2. P1 pit 5) 2. P1 pit 2 *\r\n");
  const analyses = await mangalaJson([
    "analyze",
    "start",
    "0 8",
    "4",
    "--table",
    "8",
    "--player",
    "perfect:repertoire=own.mpgn",
  ], options);
  assert.deepEqual(analyses.map(({ best, exact }) => [best, exact]), [[0, false], [5, false], [11, true]]);
  folder.write("bad.mpgn", "1. P1 pit 0 1. P1 pit 0 *");
  await assertRefused(
    "selfplay --position start --games 2 --p1 easy:repertoire=bad.mpgn",
    /cannot use bad.mpgn: line 1/,
    options,
  );
  folder.write("kalah.mpgn", `[Rules "kalah"]\n\n1. P1 pit 0 *`);
  await assertRefused(
    "selfplay --position start --games 2 --p1 easy:repertoire=kalah.mpgn",
    /cannot use kalah.mpgn: .*kalah/,
    options,
  );
});

Deno.test("a player with a repertoire is refused where the default openings would skip it", async () => {
  using folder = tempFolder();
  const player = `easy:repertoire=${folder.write("own.mpgn", `[PitNumbers "index"]\n\n1 *`)}`;
  const firstMoves = [];
  const options = { games: 2, out: false, onGame: ({ moves }) => firstMoves.push(moves[0]) };
  await assert.rejects(runMatch(player, "easy", options), /would not play its repertoire.*--position start/);
  await assert.rejects(runCorpus({ players: [player], out: folder.path("corpus") }), /repertoire.*--opening 0/);
  for (const outside of [{ opening: 4 }, { position: "0 7" }]) {
    await assert.rejects(runMatch(player, "easy", { ...options, ...outside }), /openings begin outside it/);
  }
  await runMatch(player, "easy", { ...options, position: "start" });
  assert.equal(firstMoves[0], 1);
});
