// A user's program, written against this release's API. Run it in a copy of `files/`.
import assert from "node:assert/strict";
import * as Plot from "@observablehq/plot";
import { JSDOM } from "jsdom";
import * as analysis from "@mangala/analysis";
import * as core from "@mangala/engine";
import * as pipelines from "@mangala/pipelines";

const ENDING = "1,6,1,1,2,0/13/0,1,2,2,1,1/17/1";

function assertFields(object, names) {
  for (const name of names.split(" ")) assert.notEqual(object[name], undefined, `${name} is missing`);
}

// Rules and notation

const start = core.GameState.start();
const move = start.play(3);
assertFields(move, "pit player state path capturedPits capture extraTurn gameOver sweep");
assertFields(start, "pits player rules legal stonesInPlay gameOver score lead winner");
assert.equal(`${move.state}`, "4,4,4,1,5,5/1/4,4,4,4,4,4/0/1");
assert.equal(`${core.parsePosition("3")}`, `${start.after(3)}`);
assert.equal(`${core.GameState.fromJSON(start.toJSON())}`, `${core.GameState.from(start.pits, 1, "mangala")}`);
assertFields(start.toJSON(), "pits current_player game_over winner legal");
assert.equal(core.GameState.start("kalah", 3).stonesInPlay, 36);
for (const name of ["mangala", "mangala-last-mover", "kalah", "kalah-empty-capture"]) {
  assert(core.RULES_NAMES.includes(name));
  assert.equal(core.parsePosition("start", name).rules, name);
}
assert.equal(core.randomPositions(9, { rules: "kalah", seed: 2 }).next().value.stonesInPlay, 9);
assert.throws(() => start.play(9), core.InputError);

const [game] = core.parseGames(Deno.readTextFileSync("club.mpgn"), { rules: "mangala", pitNumbers: "index" });
assertFields(game, "tags start moves comments");
assert.deepEqual(core.parseGames(core.formatGame(game))[0].moves, game.moves);
assert.equal(core.winnerOf(game), core.replay(game).at(-1).state.winner);

// The engine

{
  const options = { rules: "mangala", table: 12, hash: 4, threads: 2, net: "own.net", book: "book/mangala.book" };
  using engine = await pipelines.openEngine(options);
  assert.deepEqual([engine.rules, engine.tableStones, engine.perft("start", 3)], ["mangala", 12, 213]);
  assert.equal(typeof engine.estimate(start), "number");

  const limits = { nodes: 1e9, time: 1e6, stop: () => false, slice: 5000 };
  const solution = engine.solve(ENDING, { moves: true, book: false, onBounds() {}, ...limits });
  assertFields(solution, "position value exact low high moves pv nodes seconds");
  assert.deepEqual([solution.value, solution.exact, solution.moves], [2, true, { 0: -8, 1: 2, 2: 2, 3: -2, 4: -4 }]);
  const opening = engine.analyze(start, { player: "perfect" });
  assertFields(opening, "position best value exact depth nodes seconds pv");
  assert.deepEqual([opening.best, opening.value, opening.exact], [4, 0, true]);

  const depths = [];
  const onDepth = ({ depth }) => depths.push(depth);
  const asked = { player: "medium:depth=12,quiescence=on", seed: 3, slice: 2000, stop: () => false, onDepth };
  const tasks = ["start", "4"].map((position) => engine.analyzeInSlices(position, asked));
  for (const task of tasks) {
    let step;
    while (!(step = task.next()).done) engine.estimate(ENDING);
    assert.deepEqual([step.value.depth, depths.at(-1)], [12, 12]);
  }
}
(await pipelines.openEngine({ table: 0, book: false })).close();

// Pipelines

const batch = { rules: "mangala", table: 8, threads: 2, signal: new AbortController().signal, onProgress() {} };
const pairs = [];
const match = await pipelines.runMatch("medium", "random", {
  ...batch,
  games: 12,
  seed: 4,
  sprt: { elo0: 0, elo1: 5 },
  onPair: (soFar) => pairs.push(soFar),
  out: "api/match",
});
assertFields(match, "p1 p2 games wins draws losses pairs score elo eloError eloLow eloHigh nElo los margin");
assertFields(match, "sprt nodesPerSecond distinctGames forfeits seconds resumedGames interrupted out");
assert.deepEqual([match.games, pairs.at(-1)], [12, { games: 12, llr: match.sprt.llr }]);

const games = await Array.fromAsync(pipelines.readGames(["club.mpgn", "match"], { rules: "mangala" }));
const reviews = await pipelines.reviewGames(games.slice(0, 2), { ...batch, effort: "quick", out: "api/review" });
assert.deepEqual([games.length, reviews.length], [8, 2]);
assertFields(reviews[0], "game moves score finished winner accuracy turningPoint");
assertFields(reviews[0].moves[0], "pit player best line value loss exact class forced stonesInPlay phase");
assertFields(reviews[0].moves[0], "chances drop resultChange miss");

const recipe = { games: 3, players: ["easy", "greedy"], label: "hard:depth=1", opening: 2, slips: 0.1, seed: 5 };
const folder = await pipelines.runCorpus({ ...batch, ...recipe, out: "api/corpus" });
for (const [corpus, count] of [[folder, 3], ["corpus", 8]]) {
  const rows = await pipelines.readCorpus(corpus, "games");
  const positions = await pipelines.readCorpus(corpus, "positions");
  assert.deepEqual([rows.length, positions.length], [count, rows.reduce((sum, { plies }) => sum + plies, 0)]);
  assertFields(rows[0], "game player1 player2 score1 score2 winner plies moves");
  assertFields(positions[0], "game ply pit0 pit5 treasury1 pit7 pit12 treasury2 stones side move random capture");
  assertFields(positions[0], "extra_turn value exact final_margin");
}

const openings = await pipelines.readOpenings("club.mpgn", { rules: "mangala" });
assert.deepEqual([openings.explore().games, openings.explore("4").value], [2, 0]);
assertFields(openings.explore(start).moves[0], "pit value exact games wins draws losses score margin reached");
assertFields((await pipelines.readOpenings()).traps()[0], "line pit before value best share games");

// Analysis

const counts = [34, 54, 63, 64, 75];
assertFields(analysis.estimateElo(counts), "score elo eloError eloLow eloHigh nElo nEloError los");
assertFields(analysis.sprt(counts, { elo0: 0, elo1: 5, model: "logistic" }), "elo0 elo1 model llr llrBound decision");
assert(analysis.winningChances(4, 24) > 0.5);
assert.deepEqual([analysis.valueText(2, true), analysis.valueText(1.7, false)], ["+2", "~+1.7"]);
const [player] = analysis.summarizePlayers(reviews);
assertFields(player, "name games wins draws losses moves provenMoves accuracy meanLoss classes accuracyByPhase");
assertFields(player, "misses commonestMiss");

const { document } = new JSDOM("").window;
const drawings = [
  analysis.drawBoard(document, start, { pitNumbers: "label", better: 4, played: 0, names: ["A", "B"], notes: {} }),
  analysis.drawChart(document, { title: "Pairs", marks: [Plot.lineY(counts)] }),
  analysis.drawValueGraph(document, reviews[0], { language: "tr", title: "Value", width: 500 }),
];
assert.deepEqual(drawings.map(({ tagName }) => tagName), ["svg", "svg", "svg"]);

console.log("The program ran to its end.");
