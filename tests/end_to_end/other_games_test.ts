// Other rule switches and other starts, on the command line.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { GameState, parseGames, parsePosition } from "../../engine/mod.ts";
import { assertRefused, mangala, mangalaJson, minimax, mpgnOf, randomMoves, tempFolder } from "../helpers.ts";

const RULES = "mangala:even-capture=off,sweep=owner";
const RESPELLED = "kalah:leave-one=on";
const STEM = "mangala_even-capture-off_sweep-owner";
const startOf = (stones) => `${GameState.start("mangala", stones)}`;

Deno.test("two spellings of a combination share one name and one tablebase, and it says whose net it uses", async () => {
  using cache = tempFolder();
  const options = { env: { MANGALA_CACHE: cache.root } };
  const position = "1,0,2,0,1,1/0/0,1,0,2,0,1/0/1";
  for (const rules of [RULES, RESPELLED]) {
    const { json, stderr } = await mangala(`solve ${position} --rules ${rules} --table 3 --json`, options);
    assert.deepEqual([json[0].rules, json[0].value], [RULES, minimax(parsePosition(position, RULES))]);
    assert.match(
      stderr,
      new RegExp(`^No net is shipped for ${RULES}, so it uses mangala's.*\n  mangala train --rules ${RULES} .*\n$`),
    );
  }
  assert.deepEqual(readdirSync(cache.path("tablebase-v2")).sort(), [1, 2, 3].map((n) => `${STEM}-0${n}.slice`));
  const longest = "mangala:leave-one=off,even-capture=off,lone-capture=on,sweep=last-mover";
  assert.equal((await mangala(`tablebase build --table 3 --rules ${longest}`, options)).stderr, "");
});

Deno.test("train names a combination's net after it", async () => {
  using folder = tempFolder();
  const train = `train --rules ${RULES} --stones 2 --table 12 --threads 1 --positions 1 --tests 1`;
  const [{ meanError }] = await mangalaJson(train, { cwd: folder.root });
  assert(meanError > 0 && Deno.statSync(folder.path(`runs/${STEM}.net`)).isFile);
});

Deno.test("--stones sets the start of positions", async () => {
  const [solved] = await mangalaJson("solve --stones 2 --rules kalah --table 12");
  assert.deepEqual([solved.position, solved.value], [startOf(2), 6]);
  const { json } = await mangala("analyze --file - --stones 6 --player easy --json", { input: "start\n1\n" });
  assert.deepEqual(json.map(({ position }) => position), [startOf(6), "6,1,7,7,7,7/1/6,6,6,6,6,6/0/1"]);
  assert.equal((await mangalaJson("perft 2 --stones 1"))[0].lines, 35);
  assert.match((await mangala("play --stones 6 --p2 easy --table 0", { input: "q\n" })).stdout, /(\[ 6\] ){5}/);
  await assertRefused("solve --stones 7", /--stones must be a whole number from 1 to 6, not "7"/);
});

Deno.test("untagged games of another size are read with --stones, which their result suggests", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const start = GameState.start("mangala", 5);
  const text = mpgnOf([1, 2].map((seed) => ({ start, moves: randomMoves(start, seed), tags: {} })));
  folder.write("club.mpgn", text.replace(/\[(Position|Rules).*\n/g, ""));
  const { code, stderr } = await mangala("games club.mpgn", options);
  assert(code === 1 && /counts 60 stones: if it began with 5 a pit, say so with --stones/.test(stderr), stderr);
  await mangalaJson("games club.mpgn --stones 5 --out clean.mpgn", options);
  assert.deepEqual(parseGames(folder.read("clean.mpgn")), parseGames(text));
});
