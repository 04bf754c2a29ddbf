import assert from "node:assert/strict";
import { solvePositions } from "../../../pipelines/batch/positions/solve_positions.ts";
import { trainNet } from "../../../pipelines/batch/training.ts";
import { analyzePositions, minePuzzles, reviewGames, runMatch, solveBook } from "../../../pipelines/mod.ts";
import { tempFolder, withNotes } from "../../helpers.ts";

const train = async (options) => (await withNotes(() => trainNet({ threads: 1, ...options }))).result;

Deno.test("training repeats from its seed, and learns", async () => {
  using folder = tempFolder();
  async function errorAfter(positions, name, tests = 15) {
    const bands = await train({ stones: 2, table: 13, tests, positions, out: folder.path(name) });
    return bands.reduce((sum, band) => sum + band.meanError, 0);
  }
  assert(await errorAfter(100_000, "b.net") < 0.8 * await errorAfter(1, "a.net"));
  await errorAfter(1, "c.net", 1);
  assert.deepEqual(Deno.readFileSync(folder.path("a.net")), Deno.readFileSync(folder.path("c.net")));
});

// The advice is given only once, so no other test in this file may use these rules.
Deno.test("a net that is trained for a combination serves every pipeline that proves, with no more advice", async () => {
  using folder = tempFolder();
  const rules = "mangala:even-capture=off,sweep=owner", net = folder.path("own.net");
  const game = { rules, stones: 2, table: 12, threads: 1 }, games = [];
  await train({ ...game, positions: 1, tests: 1, out: net });
  async function estimate(name, options) {
    const hurried = { rules, depth: 0, nodes: 1000, table: 4, hash: 1, threads: 1 };
    const { out } = await solveBook({ ...hurried, out: folder.path(name), ...options });
    return Deno.readTextFileSync(out).split("\n")[1];
  }
  const own = await withNotes(async () => {
    const player = `hard:net=${net},depth=2`;
    await runMatch(player, "easy", { ...game, games: 2, out: false, onGame: (played) => games.push(played) });
    await solvePositions(["0"], { ...game, net, time: 50 }, { onSolution() {} });
    await analyzePositions(["start"], { ...game, player });
    await reviewGames(games, { ...game, net, effort: "quick", out: folder.path("review") });
    await minePuzzles(games, { ...game, net, out: folder.path("puzzles") });
    return await estimate("own", { net });
  });
  const borrowed = await withNotes(() => estimate("borrowed"));
  assert.deepEqual([own, borrowed].map(({ stderr }) => stderr.includes("No net")), [false, true]);
  assert.notEqual(own.result, borrowed.result);
  await assert.rejects(estimate("usual", { rules: "mangala", net }), /own.net: it has rules mangala:\S+, not mangala/);
});
