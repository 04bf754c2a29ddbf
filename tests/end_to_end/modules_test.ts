// A player that the user wrote as a module, in every command that takes a player.
import assert from "node:assert/strict";
import { parseGames, replay, winnerOf } from "../../engine/mod.ts";
import { assertRefused, csvRecords, mangala, mangalaJson, tempFolder, untimed } from "../helpers.ts";

const MINE = "--engine name=mine,module=./bot.ts";
const LAST_PIT = "export default (state) => state.legal.at(-1);";

function folderWith(source) {
  const folder = tempFolder();
  folder.write("bot.ts", source);
  return { ...folder, options: { cwd: folder.root } };
}

Deno.test("a module gets its state, limits, options and random, and repeats on any number of threads", async () => {
  using folder = folderWith(`
    import { GameState } from "@mangala/engine";
    export default async function (state: GameState, { limits, random, options }) {
      if (!(state instanceof GameState) || state.rules !== "kalah") throw new Error("not the game's state");
      Deno.writeTextFileSync(\`pid-\${Deno.pid}\`, "");
      console.log("bestmove 99");
      const pit = state.legal[Math.floor(random() * state.legal.length)];
      return { pit, value: Number(options.Bias), depth: limits.depth };
    }`);
  const match = `selfplay ${MINE},option.Bias=2.5 --p1 mine:depth=4 --p2 easy --rules kalah --games 40 --json`;
  const { json, stderr } = await mangala(`${match} --threads 2 --out two`, folder.options);
  assert.deepEqual([json[0].forfeits, json[0].distinctGames], [[], 40]);
  assert.match(stderr, /^mine: bestmove 99$/m);
  assert.equal([...Deno.readDirSync(folder.root)].filter(({ name }) => name.startsWith("pid")).length, 2);
  await mangala(`${match} --threads 1 --out one`, folder.options);
  assert.equal(untimed(folder.read("one/games.mpgn")), untimed(folder.read("two/games.mpgn")));
  assert.match(folder.read("one/games.mpgn"), /\{~\+2\.5\/4 \d\.\d{3}s\}/);
});

for (
  const [body, cause] of [
    ["\nthrow new RangeError('boom')", /^threw RangeError: boom \(bot\.ts:2\)$/],
    ["return Promise.reject('no')", /^threw 'no'$/],
    ["for (;;);", /^hung/],
    ["return new Promise(() => {})", /^hung/],
    ["return 6", /^played the illegal move "6"$/],
    ["", /^returned undefined, and not a pit/],
    ["Deno.exit(7)", /^crashed \(exit code 7\)$/],
  ]
) {
  Deno.test(`a module forfeits: ${body.trim() || "no return"}`, async () => {
    using folder = folderWith(`export default () => { ${body} };`);
    const timeout = cause.source === "^hung" ? ",timeout=300" : "";
    const [{ losses, forfeits }] = await mangalaJson(
      `selfplay ${MINE}${timeout} --p1 mine --p2 random --games 2 --out run`,
      folder.options,
    );
    assert.deepEqual([losses, parseGames(folder.read("run/games.mpgn")).map((game) => winnerOf(game))], [2, [2, 1]]);
    assert.match(forfeits[0].cause, cause);
  });
}

Deno.test("a module that cannot be loaded fails the run before any game", async () => {
  using folder = folderWith("");
  const refused = (pattern) => assertRefused(`selfplay ${MINE} --p1 mine --p2 easy`, pattern, folder.options);
  await refused(/must export a function as its default/);
  folder.write("bot.ts", "export default (state => ;");
  await refused(/could not be loaded: .*bot\.ts:1/);
  Deno.removeSync(folder.path("bot.ts"));
  await refused(/cannot read .*bot\.ts/);
  await assertRefused("selfplay --p1 ./bot.ts", /--engine name=NAME,module=\.\/bot\.ts/, folder.options);
  assert.deepEqual([...Deno.readDirSync(folder.root)], []);
});

Deno.test("editing a module, or a file that it imports, makes a new run", async () => {
  using folder = folderWith(`import { end } from "#weights"; export default (state) => state.legal.at(end);`);
  folder.write("deno.json", `{ "imports": { "#weights": "./lib/weights.ts" } }`);
  folder.write("lib/weights.ts", "export const end = 0;");
  const play = async () => (await mangalaJson(`selfplay ${MINE} --p1 mine --p2 easy --games 2`, folder.options))[0];
  const [first, again] = [await play(), await play()];
  folder.write("lib/weights.ts", "export const end = -1;");
  const imported = await play();
  folder.write("bot.ts", LAST_PIT);
  const edited = await play();
  assert.deepEqual([first, again, imported, edited].map(({ resumedGames }) => resumedGames), [0, 2, 0, 0]);
  await assertRefused(
    `selfplay ${MINE} --p1 mine --p2 easy --games 4 --out ${first.out}`,
    /changed: the engine mine/,
    folder.options,
  );
});

Deno.test("a module plays in a tournament, the terminal and MUI, and analyses", async () => {
  using folder = folderWith(LAST_PIT);
  const { options } = folder;
  const players = await mangalaJson(`tournament mine easy random ${MINE} --games 2 --no-out`, options);
  assert.deepEqual(players.map(({ name }) => name).sort(), ["easy", "mine", "random"]);
  const lines = await mangalaJson(`analyze start 4 0,0,0,0,0,0/20/0,0,0,0,0,0/28/1 ${MINE} --player mine`, options);
  assert.deepEqual(lines.map(({ best, value, exact }) => [best, value, exact]), [[5, null, false], [12, null, false], [
    null,
    -8,
    true,
  ]]);
  const game = await mangala(`play ${MINE} --p2 mine --table 8`, { ...options, input: "1\nq\n" });
  assert.match(game.stdout, /P2 \(mine\) sowed pit 6/);
  const served = await mangala(`mui ${MINE}`, { ...options, input: "uci\nposition startpos moves 4\ngo movetime 5\n" });
  assert.match(served.stdout, /^id name mine\n[^]*uciok\ninfo .*pv 12\nbestmove 12\n$/);
});

Deno.test("a module that throws loses a terminal game, fails an analysis, and costs a corpus only that game", async () => {
  using folder = folderWith(
    `export default (state) => { if (state.pits[5] > 6) throw new Error("boom"); return state.legal[0]; };`,
  );
  const { options } = folder;
  const bad = "1,1,1,1,1,9/10/1,1,1,1,1,1/10/1";
  const game = await mangala(`play ${MINE} --p1 mine --position ${bad} --table 8`, {
    ...options,
    input: "s lost.mpgn\n",
  });
  assert.match(game.stdout, /P1 \(mine\) threw Error: boom .*, and forfeits.\nP2 wins/);
  assert.equal(winnerOf(parseGames(folder.read("lost.mpgn"))[0]), 2);

  const { code, json } = await mangala(`analyze ${bad} start ${MINE} --player mine --json`, options);
  assert.deepEqual([code, json.map(({ best }) => best), json[0].forfeit], [
    1,
    [null, 0],
    "threw Error: boom (bot.ts:1)",
  ]);

  const [manifest] = await mangalaJson(
    `corpus ${MINE} --players mine random --label easy --games 12 --format csv --out set`,
    options,
  );
  const [games, positions] = ["games", "positions"].map((name) => csvRecords(folder.read(`set/${name}-00000.csv`)));
  const whole = games.filter(({ termination }) => !termination).map(({ game }) => game);
  assert(whole.length > 0 && whole.length + manifest.forfeits[0].games === 12);
  assert.deepEqual([...new Set(positions.map(({ game }) => game))], whole);
  parseGames(folder.read("set/games-00000.mpgn")).forEach((record, index) => {
    assert.equal(winnerOf(record) === "draw" ? 0 : winnerOf(record), Number(games[index].winner));
    assert.equal(replay(record).at(-1).gameOver, whole.includes(games[index].game));
  });
});

Deno.test("a module labels a corpus, never exactly, and must give values", async () => {
  using folder = folderWith(
    "export default (state) => ({ pit: state.legal[0], value: state.stonesInPlay, exact: true });",
  );
  const corpus = `corpus ${MINE} --label mine --games 2 --format csv`;
  await mangalaJson(`${corpus} --out set`, folder.options);
  const rows = csvRecords(folder.read("set/positions-00000.csv"));
  assert(rows.length > 20 && rows.every(({ value, stones, exact }) => value === stones && exact === "false"));
  folder.write("bot.ts", LAST_PIT);
  const { code, stderr } = await mangala(corpus, folder.options);
  assert(code === 1 && stderr.includes("the labeller mine gave no value"), stderr);
});
