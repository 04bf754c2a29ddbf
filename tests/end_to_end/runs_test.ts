// The folders under `runs/`, and Ctrl-C.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { GameState } from "../../engine/mod.ts";
import {
  background,
  checksumsIn,
  editHeader,
  mangala,
  mangalaJson,
  mpgnOf,
  readCases,
  tempFolder,
  until,
} from "../helpers.ts";

Deno.test("with no folder named, a changed fingerprint starts afresh and names the earlier run, but proofs go on", async () => {
  using folder = tempFolder();
  const run = (command) => mangala(`${command} --threads 1 --json`, { cwd: folder.root });
  const asAnotherRelease = (out) => editHeader(folder, out, ({ fingerprint }) => fingerprint.play = 0);
  const match = "selfplay --p1 medium --p2 easy --games 2";
  const [first] = (await run(match)).json;
  asAnotherRelease(first.out);
  const { stderr, json: [second] } = await run(match);
  assert(second.out !== first.out && second.resumedGames === 0 && stderr.includes(`--out ${first.out}\n`), stderr);
  assert.equal((await run(match)).json[0].out, second.out);

  const book = "book solve --stones 1 --table 12";
  const [{ out }] = (await run(`${book} --depth 0`)).json;
  asAnotherRelease(dirname(out));
  assert.equal((await run(`${book} --depth 1`)).json[0].out, out);
});

Deno.test("with no folder named, the same paths go on in their folder, and other paths or filters get their own", async () => {
  using folder = tempFolder();
  const games = readCases("games.jsonl").map(({ moves }) => ({
    tags: {},
    start: GameState.start(),
    moves,
    comments: {},
  }));
  const review = (paths) => mangala(`review ${paths} --quick --table 8 --skip 20 --threads 1`, { cwd: folder.root });
  const runs = () => readdirSync(folder.path("runs")).filter((name) => name.startsWith("review")).length;
  folder.write("b.mpgn", mpgnOf(games.slice(0, 1)));
  await review("b.mpgn");
  folder.write("b.mpgn", mpgnOf([{ ...games[1], tags: { Event: "Cup" } }, games[0]]));
  folder.write("a.mpgn", mpgnOf([games[2]]));
  assert.match((await review("a.mpgn b.mpgn")).stderr, /^1 game had already been reviewed/);
  assert.equal(runs(), 1);
  await review("a.mpgn");
  await review("b.mpgn --event Cup");
  assert.equal(runs(), 3);
});

Deno.test("with no folder named, a smaller corpus gets one of its own", async () => {
  using folder = tempFolder();
  const sizes = [];
  for (const games of [60, 5, 60]) {
    sizes.push((await mangalaJson(`corpus --games ${games} --table 4 --threads 1`, { cwd: folder.root }))[0].games);
  }
  const folders = [...Deno.readDirSync(folder.path("runs"))].filter(({ isDirectory }) => isDirectory);
  assert.deepEqual([sizes, folders.length], [[60, 5, 60], 2]);
});

Deno.test(
  "Ctrl-C is heard while a journal replays, and shrinks nothing",
  { ignore: Deno.build.os === "windows" },
  async () => {
    using folder = tempFolder();
    const options = { cwd: folder.root };
    folder.write(
      "many.mpgn",
      `[Position "1,0,0,1,0,1/22/1,0,0,1,1,0/20/1"]\n[PitNumbers "index"]\n5 0 *\n`.repeat(200),
    );
    const commands = {
      match: "selfplay --p1 random --p2 greedy --games 12000 --out match",
      review: "review many.mpgn --keep-duplicates --table 6 --out review",
    };
    for (const [out, command] of Object.entries(commands)) {
      await mangalaJson(command, options);
      const before = checksumsIn(folder.path(out));
      await using again = background(`${command} --json`, options);
      await until(() => [...Deno.readDirSync(folder.path(out))].some(({ name }) => name.endsWith(".draft")));
      again.child.kill("SIGINT");
      assert.equal((await again.child.status).code, 130);
      await again.stop();
      const lines = again.stdout.text.trim().split("\n");
      assert(out === "match" ? JSON.parse(lines[0]).games < 12000 : lines.length < 200);
      assert.deepEqual(checksumsIn(folder.path(out)), before);
    }
  },
);
