import assert from "node:assert/strict";
import { GameState, parsePosition } from "../../../engine/mod.ts";
import { deriveOpenings } from "../../../pipelines/batch/book/derive_openings.ts";
import { makeSuite } from "../../../pipelines/batch/suite.ts";
import { remakeData } from "../../../pipelines/dev/manifest/remake.ts";
import { suiteProofs } from "../../../pipelines/host/shipped_suite.ts";
import { analyzePositions, openEngine } from "../../../pipelines/mod.ts";
import { sha256 } from "../../../pipelines/system/hashes.ts";
import { jsonLines, moveValue, randomMoves, ROOT, tempFolder, withNotes } from "../../helpers.ts";

const SUITE_PATH = `${ROOT}data/suite.jsonl`;
const SUITE = jsonLines(Deno.readTextFileSync(SUITE_PATH));
const asLines = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");

Deno.test("a suite from small games has true values, and is the same on any number of threads", async () => {
  using folder = tempFolder();
  const start = GameState.start("kalah", 1);
  const games = Array.from({ length: 300 }, (_, seed) => ({ start, moves: randomMoves(start, seed) }));
  const make = (threads) =>
    makeSuite(games, folder.path(`${threads}.jsonl`), { rules: "kalah", count: 3, table: 4, threads });
  const { stderr } = await withNotes(() => make(1));
  await withNotes(() => make(2));
  assert.equal(folder.read("1.jsonl"), folder.read("2.jsonl"));
  assert.match(stderr, /only 0 positions for opening-hardest/);
  const suite = jsonLines(folder.read("1.jsonl"));
  assert(suite.length >= 6 && Map.groupBy(suite, ({ group }) => group).values().every(({ length }) => length <= 3));
  for (const { position, rules, moves } of suite) {
    const state = parsePosition(position, rules);
    assert.deepEqual(moves, Object.fromEntries(state.legal.map((pit) => [pit, moveValue(state, pit)])));
    assert(new Set(Object.values(moves)).size > 1);
  }
});

Deno.test("sharp openings are draws in which a plain search goes wrong, even for a user's own start", async () => {
  using folder = tempFolder();
  const out = folder.path("sharp.json");
  assert.equal(await deriveOpenings(out, { sharp: true, stones: 2, sowings: 3, count: 2, threads: 1 }), 2);
  using engine = await openEngine({ table: 12, threads: 1, stones: 2 });
  for (const { moves } of JSON.parse(folder.read("sharp.json")).openings) assert.equal(engine.solve(moves).value, 0);
});

Deno.test("grades from the suite's own proofs are those that new proofs give, and an edited suite gives none", async () => {
  using folder = tempFolder();
  const endings = SUITE.filter(({ phase }) => phase === "endgame").filter((_, index) => index % 10 === 0);
  // A user's file may claim anything.
  const file = folder.write(
    "part.jsonl",
    asLines([...endings.map((row) => ({ ...row, moves: { 0: 48 } })), { position: "1,2,0,1,2,0/20/0,1,2,0,1,1/17/1" }]),
  );
  const grade = async (book) => {
    const { analyses } = await analyzePositions([], {
      file,
      player: "random",
      grade: true,
      table: 12,
      threads: 1,
      book,
    });
    return analyses.map(({ loss, provenValue, provenBest }) => [loss, provenValue, provenBest]);
  };
  const known = await grade(undefined);
  assert.deepEqual([known, known.length, known.some(([loss]) => loss > 0)], [
    await grade(false),
    endings.length + 1,
    true,
  ]);
  assert.deepEqual([suiteProofs().size, suiteProofs(file).size], [SUITE.length, 0]);
});

Deno.test("data --check finds a wrong value in a suite or a sharp opening, and the suite is never made again", async () => {
  using folder = tempFolder();
  const { position, moves } = SUITE.at(-1), [pit] = Object.keys(moves);
  const wrong = {
    "suite.jsonl": asLines([{ position, moves: { ...moves, [pit]: moves[pit] + 2 } }]),
    "mangala-sharp.json": JSON.stringify({
      format: "mangala-openings",
      version: 1,
      rules: "mangala",
      openings: [{ moves: "3 4 9 0 12 0 8 4 12 9 3", value: 1, exact: true }],
    }),
  };
  const files = Object.entries(wrong).map(([path, text]) => {
    folder.write(path, text);
    return { path, slow: true, commands: [], result: "", sha256: sha256(text), frozen: true };
  });
  folder.write("manifest.json", JSON.stringify({ format: "mangala-data", version: 1, files }));
  for (const name of Object.keys(wrong)) {
    await assert.rejects(Array.fromAsync(remakeData([name], { check: true, folder: folder.root })), /has wrong values/);
  }
  await assert.rejects(Array.fromAsync(remakeData(["suite.jsonl"], { folder: folder.root })), /never changes/);
});
