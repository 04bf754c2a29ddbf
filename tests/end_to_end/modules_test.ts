// A player that the user wrote as a module, on the command line.
import assert from "node:assert/strict";
import { parseGames, winnerOf } from "../../engine/mod.ts";
import { mangala, mangalaJson, ROOT, tempFolder, untimed } from "../helpers.ts";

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
  const match = `selfplay ${MINE},option.Bias=2.5 --p1 mine:depth=4 --p2 easy --rules kalah --games 20 --json`;
  const { json, stderr } = await mangala(`${match} --threads 2 --out two`, folder.options);
  assert.deepEqual([json[0].forfeits, json[0].distinctGames], [[], 20]);
  assert.match(stderr, /^mine: bestmove 99$/m);
  assert.equal([...Deno.readDirSync(folder.root)].filter(({ name }) => name.startsWith("pid")).length, 2);
  await mangala(`${match} --threads 1 --out one`, folder.options);
  assert.equal(untimed(folder.read("one/games.mpgn")), untimed(folder.read("two/games.mpgn")));
  assert.match(folder.read("one/games.mpgn"), /\{~\+2\.5\/4 \d\.\d{3}s\}/);
});

Deno.test("with no --out, an edited module or a changed net begins a new run", async () => {
  using folder = folderWith("export default (state) => state.legal[0];");
  const match = `selfplay ${MINE} --p1 mine --p2 hard:depth=1,net=own.net --games 2 --table 4 --threads 1`;
  const play = async () => (await mangalaJson(match, folder.options))[0];
  Deno.copyFileSync(`${ROOT}data/nets/mangala.net`, folder.path("own.net"));
  const [first, again] = [await play(), await play()];
  folder.write("bot.ts", LAST_PIT);
  const edited = await play();
  Deno.copyFileSync(`${ROOT}tests/release/b555162/files/own.net`, folder.path("own.net"));
  assert.deepEqual([first, again, edited, await play()].map(({ resumedGames }) => resumedGames), [0, 2, 0, 0]);
});

Deno.test("a module speaks MUI, and cannot label a corpus with no values", async () => {
  using folder = folderWith(LAST_PIT);
  const input = "uci\nposition startpos moves 4\ngo movetime 5\n";
  const served = await mangala(`mui ${MINE}`, { ...folder.options, input });
  assert.match(served.stdout, /^id name mine\n[^]*uciok\ninfo .*pv 12\nbestmove 12\n$/);
  const { code, stderr } = await mangala(`corpus ${MINE} --label mine --games 1 --threads 1`, folder.options);
  assert(code === 1 && stderr.includes("the labeller mine gave no value"), stderr);
});

Deno.test("a module plays in the terminal, and one that throws loses there and fails an analysis", async () => {
  using folder = folderWith(
    `export default ({ pits, legal }) => { if (pits[6] > 0) throw new Error("boom"); return legal.at(-1); };`,
  );
  const { options } = folder;
  const game = await mangala(`play ${MINE} --p1 mine --table 0`, { ...options, input: "1\ns lost.mpgn\n" });
  assert.match(game.stdout, /P1 \(mine\) sowed pit 6[^]*P1 \(mine\) threw Error: boom .*, and forfeits.\nP2 wins/);
  assert.equal(winnerOf(parseGames(folder.read("lost.mpgn"))[0]), 2);

  const { code, json } = await mangala(`analyze 5 start ${MINE} --player mine --threads 1 --json`, options);
  assert.deepEqual([code, json.map(({ best }) => best)], [1, [null, 5]]);
  assert.equal(json[0].forfeit, "threw Error: boom (bot.ts:1)");
});
