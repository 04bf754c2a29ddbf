// Other rule switches and other starts, through every pipeline that has rules or a start.
import assert from "node:assert/strict";
import { GameState, parseGames } from "../../../engine/mod.ts";
import { deriveOpenings } from "../../../pipelines/batch/book/derive_openings.ts";
import * as pipelines from "../../../pipelines/mod.ts";
import { tempFolder, withNotes } from "../../helpers.ts";

const { checkFixtures, gatherStatistics, generateFixtures, openEngine, readCorpus, readOpenings } = pipelines;
const { reviewGames, runCorpus, runMatch, solveBook } = pipelines;
const RULES = "mangala:even-capture=off,sweep=owner";
const RESPELLED = "kalah:leave-one=on";
const startOf = (stones) => `${GameState.start("mangala", stones)}`;

Deno.test("`stones` sets an engine's start", async () => {
  using engine = await openEngine({ stones: 5, table: 0, book: false });
  assert.equal(engine.analyze("start", { player: "easy" }).position, startOf(5));
});

Deno.test("a match's games record their rules and start, and a run is not mixed with another start's", async () => {
  using folder = tempFolder();
  const play = (out, more) => runMatch("easy", "greedy", { games: 6, threads: 1, out: folder.path(out), ...more });
  await play("match", { rules: RULES, stones: 6 });
  for (const { start, moves, tags } of parseGames(folder.read("match/games.mpgn"))) {
    assert.deepEqual([`${start}`, tags.Rules], [startOf(6), RULES]);
    assert.equal(start.after(...moves).score.reduce((a, b) => a + b), 72);
  }
  assert.equal((await play("match", { rules: RESPELLED, stones: 6, games: 8 })).resumedGames, 6);
  await assert.rejects(play("match", { rules: RULES }), /it starts with 6 stones a pit, not 4/);
  await play("usual");
  assert.equal((await play("usual", { stones: 4 })).resumedGames, 6);
});

Deno.test("phases go by the share of the game's stones", async () => {
  using folder = tempFolder();
  for (const [stones, opening, middlegame] of [[2, 18, 9], [6, 54, 27]]) {
    const games = [], out = folder.path(`${stones}`);
    await runMatch("easy", "greedy", { stones, games: 2, threads: 1, out: false, onGame: (game) => games.push(game) });
    const [{ moves }] = await reviewGames(games.slice(1), { effort: "quick", table: 12, threads: 1, out });
    for (const { phase, stonesInPlay } of moves) {
      assert.equal(phase, stonesInPlay > opening ? "opening" : stonesInPlay > middlegame ? "middlegame" : "endgame");
    }
    assert.equal(new Set(moves.map(({ phase }) => phase)).size, 3);
  }
});

Deno.test("a corpus, its statistics and a book keep their start", async () => {
  using folder = tempFolder();
  const rules = RULES, game = { rules, stones: 2, table: 12, threads: 1 }, stats = folder.path("stats.json");
  const { result: corpus } = await withNotes(() => runCorpus({ ...game, games: 20, out: folder.path("corpus") }));
  assert.match(JSON.parse(folder.read("corpus/manifest.json")).command, new RegExp(`--rules ${RULES} .*--stones 2`));
  assert((await readCorpus(corpus, "games")).every(({ start }) => start === startOf(2)));

  assert.match((await withNotes(() => gatherStatistics(corpus, { rules }))).stderr, /For those, use --stones 2/);
  await gatherStatistics(corpus, { rules, stones: 2, out: stats });
  const { out: book } = await solveBook({ ...game, depth: 1, hash: 1, out: folder.path("book") });
  assert.match(book, /book.mangala_even-capture-off_sweep-owner\.book$/);
  const { position, games, exact } = (await readOpenings(undefined, { rules, stats, book })).explore();
  assert.deepEqual([position, games, exact], [startOf(2), 20, true]);
  await assert.rejects(readOpenings(undefined, { rules, stats, stones: 3 }), /stats.json: .* start of 2 a pit, not 3/);
  assert.equal((await readOpenings(undefined, { stones: 5 })).explore().games, undefined);
});

Deno.test("a list of openings keeps its start", async () => {
  using folder = tempFolder();
  const openings = folder.path("openings.json"), starts = [], onGame = ({ start }) => starts.push(`${start}`);
  await deriveOpenings(openings, { rules: RULES, stones: 2, sowings: 3, count: 5, threads: 1 });
  const options = { rules: RULES, openings, games: 2, threads: 1, out: false, onGame };
  await assert.rejects(runMatch("easy", "greedy", { ...options, stones: 4 }), /it is for a start of 2 a pit, not 4/);
  await runMatch("easy", "greedy", options);
  assert.deepEqual(starts, [startOf(2), startOf(2)]);
});

Deno.test("fixtures have all the stones of their start, under their switches", async () => {
  for (const stones of [1, 6]) {
    const cases = generateFixtures({ stones, rules: RULES, count: 2000 });
    assert(
      cases.every(({ initial, rules }) => rules === RULES && initial.pits.reduce((a, b) => a + b) === 12 * stones),
    );
    assert.equal((await checkFixtures(cases, { rules: RESPELLED })).failed, 0);
  }
});
