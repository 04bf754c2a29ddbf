import assert from "node:assert/strict";
import { replay } from "../../engine/mod.ts";
import { analyzePositions, readCorpus, runCorpus, runMatch, runTournament } from "../../pipelines/mod.ts";
import { outcome, PIPES, ROOT, tempFolder } from "../helpers.ts";

const firstPit = (state) => state.legal[0];

async function movesOf(first, second, options) {
  const games = [];
  await runMatch(first, second, {
    games: 6,
    threads: 1,
    out: false,
    onGame: (game) => games.push(game.moves),
    ...options,
  });
  return games;
}

Deno.test("a function plays with what it has closed over, match after match", async () => {
  for (const end of [0, -1, 0]) {
    const games = [];
    const { out } = await runMatch((state) => state.legal.at(end), "easy", {
      games: 2,
      onGame: (game) => games.push(game),
    });
    assert.deepEqual([out, games.length], ["", 2]);
    games.forEach((game, seat) => {
      const played = replay(game);
      played.slice(6).forEach(({ player, pit }, index) => {
        if (player === seat + 1) assert.equal(pit, played[5 + index].state.legal.at(end));
      });
    });
  }
});

Deno.test("a function and its module play the same games, and so do kept threads and a folder", async () => {
  using folder = tempFolder();
  const bot = (state, { random }) => state.legal[Math.floor(random() * state.legal.length)];
  const engine = `name=mine,module=${folder.write("bot.js", `export default ${bot}`)}`;
  const opponent = "expert:nodes=300";
  const games = await movesOf(bot, opponent, { table: 8 });
  await runMatch("medium", opponent, { table: 8, threads: 1, out: false, sprt: { elo0: 0, elo1: 150 } });
  assert.deepEqual(await movesOf("mine", opponent, { table: 8, engine }), games);
  assert.deepEqual(await movesOf("mine", opponent, { table: 8, engine, out: folder.path("run") }), games);
  assert.notDeepEqual(await movesOf(bot, opponent, { table: 8, seed: 2 }), games);
  const together = await Promise.all(
    [1, 2].map(() => movesOf((...args) => Promise.resolve(bot(...args)), opponent, { table: 8 })),
  );
  assert.deepEqual(together, [games, games]);
});

Deno.test("a function forfeits if it throws, loops, never answers or plays an illegal move", async () => {
  const faults = [
    [() => JSON.parse("{"), /^threw SyntaxError.*function_players_test\.ts:\d+/],
    [
      () => {
        for (;;);
      },
      /^lost on time$/,
      { tc: "0.1" },
    ],
    [() => new Promise(() => {}), /^lost on time$/, { tc: "0.1" }],
    [() => ({ pit: 13 }), /^played the illegal move "13"$/],
  ];
  for (const [bot, cause, options] of faults) {
    const { forfeits } = await runMatch(bot, "random", { games: 2, position: "start", ...options });
    assert.match(forfeits.find(({ player }) => player === "function").cause, cause);
  }
});

Deno.test("a function's games never pass for another's, and cannot go through a queue", async () => {
  using folder = tempFolder();
  const options = { games: 2, out: folder.path("run") };
  await runMatch(firstPit, "easy", options);
  assert.match(folder.read("run/games.mpgn"), /\[Player1 "firstPit"\]/);
  await assert.rejects(runMatch(firstPit, "easy", options), /a function cannot be told from another/);
  await assert.rejects(runMatch(firstPit, "easy", { queue: "redis://127.0.0.1:1" }), /make it a module/);
});

Deno.test("functions play in tournaments and corpora, and analyse", async () => {
  using folder = tempFolder();
  const [one, two] = [0, -1].map((end) => (state) => state.legal.at(end));
  const { players } = await runTournament([one, two, { name: "Ayşe", play: firstPit }, "easy"], { games: 2 });
  assert.deepEqual(players.map(({ name }) => name).sort(), ["Ayşe", "easy", "function", "function-2"]);
  const out = await runCorpus({ players: [firstPit], label: "easy", opening: 0, games: 1, out: folder.root });
  assert.deepEqual((await readCorpus(out, "positions")).slice(0, 2).map(({ move }) => move), [0, 7]);
  const { analyses } = await analyzePositions(["start", "4"], { player: two });
  assert.deepEqual(analyses.map(({ best }) => best), [5, 12]);
});

Deno.test("matches with no folder write nothing, and their kept threads let the program end", async () => {
  using folder = tempFolder();
  const script = `import { runMatch } from "@mangala/pipelines";
    await runMatch((state) => state.legal[0], "easy");
    await runMatch("greedy", "easy", { out: false });
    const ended = Date.now();
    addEventListener("unload", () => console.log(Date.now() - ended < 50_000 ? "ended" : "waited for the threads"));`;
  const args = ["eval", "--config", `${ROOT}deno.json`, script];
  const { stdout, stderr } = await outcome(
    new Deno.Command(Deno.execPath(), { args, cwd: folder.root, ...PIPES }).spawn(),
  );
  assert.deepEqual([stdout, [...Deno.readDirSync(folder.root)]], ["ended\n", []], stderr);
});
