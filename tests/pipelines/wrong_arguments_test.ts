// Notebooks have no compiler, so every public function must answer a wrong argument with an InputError.
import assert from "node:assert/strict";
import * as analysis from "../../analysis/mod.ts";
import * as core from "../../engine/mod.ts";
import { document } from "../../pipelines/batch/html.ts";
import * as pipelines from "../../pipelines/mod.ts";
import { tempFolder } from "../helpers.ts";

const { GameState, InputError } = core;
const SAY_NOTHING = [undefined, null, { a: 1 }, Promise.resolve()];
const WRONG = [...SAY_NOTHING, 3.5, NaN, true, "nonsense", [null], [[]], () => {}, 1n];

/** Tries each wrong value as each argument, and as each of the named options. A call may also succeed. */
async function misuse(name, call, args, keys = []) {
  const attempts = WRONG.flatMap((wrong) => [
    // With options that only say nothing, a pipeline would do its usual work.
    ...args.slice(0, keys.length > 0 && SAY_NOTHING.includes(wrong) ? -1 : undefined)
      .map((_, at) => [`argument ${at + 1}`, wrong, args.with(at, wrong)]),
    ...keys.map((key) => [key, wrong, args.with(-1, { ...args.at(-1), [key]: wrong })]),
  ]);
  let refusals = 0;
  for (const [place, wrong, given] of attempts) {
    try {
      const result = await call(...given);
      await result?.next?.();
      result?.close?.();
    } catch (error) {
      assert(error instanceof InputError, `${name} with ${Deno.inspect(wrong)} as ${place}: ${error.stack}`);
      refusals++;
    }
  }
  assert(refusals > 0, `${name} refuses nothing`);
}

async function misuseAll(module, calls) {
  const functions = Object.keys(module).filter((name) => /^[a-z]/.test(name));
  assert.deepEqual(Object.keys(calls).sort(), functions);
  for (const name of functions) await misuse(name, module[name], ...calls[name]);
}

const start = GameState.start();
const [game] = core.parseGames("3 5 9 7 1-0");

Deno.test("the engine's functions and methods refuse wrong arguments", async () => {
  await misuseAll(core, {
    formatGame: [[game], ["tags", "start", "moves", "comments"]],
    loadEngine: [[{ table: 0, hash: 1, book: false }], ["rules", "stones", "net", "book"]],
    parseGames: [["3 5 9 7", {}], ["rules", "pitNumbers"]],
    parsePosition: [["4", "mangala"]],
    randomPositions: [[8, {}], ["rules", "seed"]],
    replay: [[game], ["start", "moves"]],
    winnerOf: [[game, start]],
  });
  await misuse("start", GameState.start, ["mangala", 4]);
  await misuse("from", GameState.from, [start.pits, 1, "mangala"]);
  await misuse("fromJSON", GameState.fromJSON, [start.toJSON(), "mangala"]);
  for (const name of ["play", "after"]) await misuse(name, start[name].bind(start), [3]);

  using engine = await pipelines.openEngine({ table: 8, hash: 1 });
  const ending = "1,1,0,1,0,1/20/1,0,1,1,0,1/20/1";
  const methods = {
    analyze: [[ending, { player: "easy" }], ["player", "seed", "onDepth", "stop", "slice"]],
    analyzeInSlices: [[ending, {}]],
    solve: [[ending, {}], ["moves", "book", "nodes", "time", "onBounds", "stop", "slice"]],
    estimate: [[ending]],
    perft: [[ending, 2]],
    walkTable: [[4]],
  };
  for (const [name, calls] of Object.entries(methods)) await misuse(name, engine[name].bind(engine), ...calls);
});

Deno.test("the analysis's functions refuse wrong arguments", async () => {
  using folder = tempFolder();
  const [review] = await pipelines.reviewGames([game], { effort: "quick", table: 4, out: folder.root });
  await misuseAll(analysis, {
    drawBoard: [[document, start, {}], ["pitNumbers", "better", "played", "names", "notes", "near", "monochrome"]],
    drawChart: [[document, {}]],
    drawValueGraph: [[document, review, {}], ["language", "title", "width"]],
    estimateElo: [[[1, 2, 3]]],
    sprt: [[[1, 2, 3], { elo0: 0, elo1: 5 }], ["elo0", "elo1", "model"]],
    summarizePlayers: [[[review]]],
    valueText: [[2, true]],
    winningChances: [[2, 20]],
    estimateMean: [[[[1, 2], [3]]]],
  });
});

Deno.test("the pipelines refuse wrong arguments", async () => {
  // Each call has a second fault, which is found after the arguments are checked, so that no work is done.
  using folder = tempFolder();
  const missing = folder.path("missing");
  const out = `${folder.write("file", "")}/out`;
  const run = ["rules", "threads", "queue", "signal", "onProgress"];
  const archive = ["rules", "pitNumbers", "encoding"];
  const own = ["openings", "position", "sowings"];
  const arena = [...run, "table", "games", "seed", "engine", "tc", "movetime", "grade", "onGame", ...own];
  await misuseAll(pipelines, {
    analyzePositions: [[["start"], { file: missing }], [
      "rules",
      "player",
      "engine",
      "seed",
      "grade",
      "signal",
      "book",
    ]],
    buildRepertoire: [["easy", { side: 1, out }], ["rules", "side", "depth", "minShare", "samples", "games", "engine"]],
    bookRows: [[{ book: missing }], ["rules", "stones", "depth"]],
    exportBook: [[out, { book: missing }], ["format", "depth"]],
    loadRuns: [[missing]],
    saveSvg: [["<svg/>", `${out}.svg`]],
    checkCertificate: [[missing]],
    checkFixtures: [[[{}], {}], ["rules", "encoding"]],
    gatherStatistics: [[[game], { out }], [...archive, "book", "depth", "minGames"]],
    generateFixtures: [[{ out }], ["rules", "count", "seed"]],
    labelPositions: [[["start"], { out }], [...run, "file", "moves", "time", "format", "shardRows", "book"]],
    makeCertificate: [["start", { out }], ["rules", "stones", "table", "hash", "threads", "net"]],
    minePuzzles: [[missing, { out }], [...run, ...archive, "table", "count", "missed", "lang", "out"]],
    openEngine: [[{ table: 0, hash: 1, net: missing, book: false }], ["rules", "hash", "threads", "net", "book"]],
    rateGames: [[[game], {}], [...archive, "anchor"]],
    readCorpus: [[missing, "games", "train"]],
    streamCorpus: [[missing, "games", {}], ["columns", "split"]],
    readGames: [[missing, {}], archive],
    readOpenings: [[[game], { book: missing }], [...archive, "stats"]],
    reviewGames: [[missing, { out }], [
      ...run,
      ...archive,
      "table",
      "effort",
      "player",
      "skip",
      "lang",
      "viewer",
      "csv",
      "out",
    ]],
    runCorpus: [[{ players: ["easy"], label: "easy", out }], [
      ...run,
      "table",
      "games",
      "players",
      "label",
      "slips",
      "format",
      "shardGames",
      "testShare",
      "engine",
      "book",
      ...own,
    ]],
    runMatch: [["random", "random", { out }], [...arena, "sprt", "onPair"]],
    runTournament: [[["random", "greedy"], { out }], [...arena, "gauntlet", "anchor"]],
    solveBook: [[{ out }], [...run, "table", "hash", "depth", "lines", "slack", "nodes", "from", ...own]],
  });
});
