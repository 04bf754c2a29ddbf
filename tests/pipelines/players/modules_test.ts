// A player that the user wrote as a module, in every pipeline that takes a player.
import assert from "node:assert/strict";
import { parseGames, replay, winnerOf } from "../../../engine/mod.ts";
import { analyzePositions, runCorpus, runMatch, runTournament } from "../../../pipelines/mod.ts";
import { csvRecords, tempFolder, withNotes } from "../../helpers.ts";

const LAST_PIT = "export default (state) => state.legal.at(-1);";

/** Its `options` define the player `mine`. */
function folderWith(source) {
  const folder = tempFolder();
  return { ...folder, options: { engine: `name=mine,module=${folder.write("bot.ts", source)}`, threads: 1 } };
}

/** Why a module forfeits with each of these bodies. It is asked about one position for each. */
async function causesOf(bodies, settings = "") {
  using folder = folderWith(`const habits = [${bodies.map((body) => `() => { ${body} }`)}];
    export default (state) => habits[state.pits[6]]();`);
  const positions = bodies.map((_, habit) => `1,1,1,1,1,1/${habit}/1,1,1,1,1,1/0/1`);
  const engine = folder.options.engine + settings;
  const { analyses } = await analyzePositions(positions, { player: "mine", engine, threads: 1 });
  return analyses.map(({ forfeit }) => forfeit);
}

Deno.test("a module forfeits if it throws, exits, or returns no legal pit", async () => {
  const faults = {
    "\nthrow new RangeError('boom')": /^threw RangeError: boom \(bot\.ts:2\)$/,
    "return Promise.reject('no')": /^threw 'no'$/,
    "return 6": /^played the illegal move "6"$/,
    "": /^returned undefined, and not a pit/,
    "Deno.exit(7)": /^crashed \(exit code 7\)$/,
  };
  const causes = await causesOf(Object.keys(faults));
  Object.values(faults).forEach((cause, index) => assert.match(causes[index], cause));
});

Deno.test("a module forfeits if it loops, or never answers", async () => {
  const [loops, waits] = await causesOf(["for (;;);", "return new Promise(() => {})"], ",timeout=100");
  for (const cause of [loops, waits]) assert.match(cause, /^hung/);
});

Deno.test("a module that forfeits loses each game of a match", async () => {
  using folder = folderWith("export default () => Promise.reject('no');");
  const winners = [], onGame = (game) => winners.push(winnerOf(game));
  const { losses, forfeits } = await runMatch("mine", "random", { ...folder.options, games: 2, out: false, onGame });
  assert.deepEqual([losses, winners, forfeits[0].cause], [2, [2, 1], "threw 'no'"]);
});

Deno.test("a module that cannot be loaded fails the run before any game", async () => {
  using folder = folderWith("");
  const play = (p1 = "mine") => runMatch(p1, "easy", { ...folder.options, out: folder.path("run") });
  await assert.rejects(play(), /must export a function as its default/);
  folder.write("bot.ts", "export default (state => ;");
  await assert.rejects(play(), /could not be loaded: .*bot\.ts:1/);
  Deno.removeSync(folder.path("bot.ts"));
  await assert.rejects(play(), /cannot read .*bot\.ts/);
  await assert.rejects(play("./bot.ts"), /--engine name=NAME,module=\.\/bot\.ts/);
  assert.deepEqual([...Deno.readDirSync(folder.root)], []);
});

Deno.test("a run resumes only until its module, or a file that it imports, is edited", async () => {
  using folder = folderWith(`import { end } from "#weights"; export default (state) => state.legal.at(end);`);
  folder.write("deno.json", `{ "imports": { "#weights": "./lib/weights.ts" } }`);
  folder.write("lib/weights.ts", "export const end = 0;");
  const play = (games = 4) => runMatch("mine", "easy", { ...folder.options, games, out: folder.path("run") });
  await play(2);
  folder.write("lib/weights.ts", "export const end = -1;");
  await assert.rejects(play(), /^InputError: .*\bmine\b/);
  folder.write("lib/weights.ts", "export const end = 0;");
  assert.equal((await play(2)).resumedGames, 2);
  folder.write("bot.ts", folder.read("bot.ts").replace("at(end)", "at(end - 1)"));
  await assert.rejects(play(), /^InputError: .*\bmine\b/);
});

Deno.test("a module plays in a tournament, and analyses", async () => {
  using folder = folderWith(LAST_PIT);
  const { players } = await runTournament(["mine", "easy", "random"], { ...folder.options, games: 2, out: false });
  assert.deepEqual(players.map(({ name }) => name).sort(), ["easy", "mine", "random"]);
  const positions = ["start", "4", "0,0,0,0,0,0/20/0,0,0,0,0,0/28/1"];
  const { analyses } = await analyzePositions(positions, { ...folder.options, player: "mine" });
  const answers = analyses.map(({ best, value, exact }) => [best, value, exact]);
  assert.deepEqual(answers, [[5, null, false], [12, null, false], [null, -8, true]]);
});

Deno.test("a module that throws costs a corpus only that game", async () => {
  using folder = folderWith(
    `export default (state) => { if (state.pits[5] > 6) throw new Error("boom"); return state.legal[0]; };`,
  );
  const recipe = { players: ["mine", "random"], label: "easy", games: 6, format: "csv", out: folder.path("set") };
  await withNotes(() => runCorpus({ ...folder.options, ...recipe }));
  const { forfeits } = JSON.parse(folder.read("set/manifest.json"));
  const [games, positions] = ["games", "positions"].map((name) => csvRecords(folder.read(`set/${name}-00000.csv`)));
  const whole = games.filter(({ termination }) => !termination).map(({ game }) => game);
  assert(whole.length > 0 && whole.length + forfeits[0].games === 6);
  assert.deepEqual([...new Set(positions.map(({ game }) => game))], whole);
  parseGames(folder.read("set/games-00000.mpgn")).forEach((record, index) => {
    assert.equal(winnerOf(record) === "draw" ? 0 : winnerOf(record), Number(games[index].winner));
    assert.equal(replay(record).at(-1).gameOver, whole.includes(games[index].game));
  });
});

Deno.test("a module labels a corpus, and never exactly", async () => {
  using folder = folderWith(
    "export default (state) => ({ pit: state.legal[0], value: state.stonesInPlay, exact: true });",
  );
  await runCorpus({ ...folder.options, label: "mine", games: 2, format: "csv", out: folder.path("set") });
  const rows = csvRecords(folder.read("set/positions-00000.csv"));
  assert(rows.length > 20 && rows.every(({ value, stones, exact }) => value === stones && exact === "false"));
});
