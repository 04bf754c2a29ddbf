// Says when `PLAY_VERSION` must rise. A run's fingerprint has its own hashes of the net and book, so neither counts here.
import assert from "node:assert/strict";
import { GameState } from "../../../engine/mod.ts";
import { allotTime } from "../../../engine/search/clock.ts";
import { NODES } from "../../../engine/search/judging.ts";
import { LEVEL_NAMES, parsePlayer } from "../../../engine/search/players.ts";
import { signature } from "../../../pipelines/dev/benchmarks/benchmarks.ts";
import { sizeFor } from "../../../pipelines/host/sizes.ts";
import { PLAY_VERSION } from "../../../pipelines/jobs/fingerprint.ts";
import { reviewGames, runCorpus, runMatch, solveBook } from "../../../pipelines/mod.ts";
import { shortHash } from "../../../pipelines/system/hashes.ts";
import { casePath, tempFolder } from "../../helpers.ts";

const NET = casePath("version-1.net");

/** A released version's line never changes. If play changes on purpose, raise `PLAY_VERSION` and add a line for it. */
const SIGNATURES = {
  1: {
    handSearch: 142771,
    netSearch: 42291,
    solver: 126320,
    race: 135906,
    games: "7b87d45107a4eb8b",
    estimates: "b55a7e27b08d6be4",
    settings: "2653319f83c510e2",
  },
};

const hashOf = (value) => shortHash(JSON.stringify(value));

/** The moves of short matches, which show the openings and the breaking of ties too. */
async function games() {
  const withNet = (player) => `${player},book=off,net=${NET}`;
  const pairings = [
    ["random", "greedy"],
    ["easy", "medium"],
    ["medium:nodes=300", withNet("hard:depth=2")],
    [withNet("hard:nodes=200"), withNet("expert:nodes=3000")],
  ];
  const moves = [];
  const options = { games: 4, table: 10, threads: 1, out: false, onGame: (game) => moves.push(game.moves) };
  for (const [first, second] of pairings) await runMatch(first, second, options);
  return moves;
}

/** The estimates of a corpus, of a review and of a book, from a start that the shipped book does not know. */
async function estimates() {
  using folder = tempFolder();
  const options = (out) => ({ stones: 5, table: 8, threads: 1, out: folder.path(out) });
  const label = `hard:depth=1,book=off,net=${NET}`;
  await runCorpus({ ...options("corpus"), games: 1, label, slips: 0.2, format: "csv" });
  const game = folder.path("corpus/games-00000.mpgn");
  const [{ moves }] = await reviewGames(game, { ...options("review"), effort: "quick", net: NET });
  await solveBook({ ...options("book"), depth: 1, nodes: 1000, hash: 1, net: NET });
  const judged = moves.map(({ value, loss, best }) => [value, loss, best]);
  return [folder.read("corpus/positions-00000.csv"), judged, folder.read("book/mangala.book").split("\n").slice(1)];
}

/** What the levels, efforts and default sizes stand for, and how a clock is shared out. */
function settings() {
  const times = [100, 5000, 300_000].map((left) => allotTime(GameState.start(), left, 100));
  const sizes = ["netPlay", "puzzles", "quickReview", "defaultReview", "estimatedBook"].map((work) => {
    const { table, hash } = sizeFor(work, { rules: "mangala", queue: "elsewhere" });
    return [table, hash];
  });
  return [LEVEL_NAMES.map(parsePlayer), NODES, times, sizes];
}

Deno.test("we play as this version of play always has", async () => {
  assert.deepEqual(
    {
      ...await signature(NET),
      games: hashOf(await games()),
      estimates: hashOf(await estimates()),
      settings: hashOf(settings()),
    },
    SIGNATURES[PLAY_VERSION],
  );
});
