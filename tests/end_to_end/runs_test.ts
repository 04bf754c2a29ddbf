// A run's folder takes in no edited result, and never shrinks.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { readCorpus } from "../../pipelines/mod.ts";
import { background, checksumsIn, freePort, mangala, mangalaJson, tempFolder, until } from "../helpers.ts";

const PLAIN = "selfplay --p1 medium --p2 easy --threads 1 --out plain";
const CORPUS = "corpus --shard-games 30 --table 8 --threads 1 --out corpus";

Deno.test("an edited journal line does not get into a book", async () => {
  using folder = tempFolder();
  const solve = () => mangala("book solve --depth 0 --out book", { cwd: folder.root });
  await solve();
  const book = folder.read("book/mangala.book");
  Deno.removeSync(folder.path("book/mangala.book"));
  folder.write("book/journal.jsonl", folder.read("book/journal.jsonl").replace(`"value":0`, `"value":4`));
  assert.match((await solve()).stderr, /ignored 1 damaged or edited line/);
  assert.equal(folder.read("book/mangala.book"), book);
});

Deno.test("asking a folder for less shrinks none of its files", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const book = "book solve --nodes 1000 --table 4 --hash 1 --threads 1 --out book";
  const corpus = "corpus --shard-games 30 --players easy --label greedy --stones 2 --threads 1 --out corpus";
  for (const command of [`${PLAIN} --games 30`, `${corpus} --games 1010`, `${book} --depth 2`]) {
    await mangalaJson(command, options);
  }
  const before = checksumsIn(folder.root);
  const match = await mangala(`${PLAIN} --games 4 --json`, options);
  assert.deepEqual([match.json[0].games, match.stderr.includes("keep all their 30 games")], [4, true]);
  await mangalaJson(PLAIN, options);
  await mangalaJson(`${book} --depth 1`, options);
  assert.equal((await mangalaJson(corpus, options))[0].games, 1010);
  Deno.removeSync(folder.path("corpus/manifest.json"));
  assert.match(
    (await mangala(`${corpus} --games 40`, options)).stderr,
    /already holds 1,010 games, and keeps them all/,
  );
  assert.deepEqual(checksumsIn(folder.root), before);
});

Deno.test("with no folder named, a smaller corpus gets one of its own", async () => {
  using folder = tempFolder();
  const sizes = [];
  for (const games of [60, 5, 60, 5]) {
    sizes.push((await mangalaJson(`corpus --games ${games} --table 4 --threads 1`, { cwd: folder.root }))[0].games);
  }
  const folders = [...Deno.readDirSync(folder.path("runs"))].filter(({ isDirectory }) => isDirectory);
  assert.deepEqual([sizes, folders.length], [[60, 5, 60, 5], 2]);
});

Deno.test("a growing corpus writes only the shards that change, and mends a damaged one", async () => {
  using folder = tempFolder();
  const options = { cwd: folder.root };
  const stamp = (name) => statSync(folder.path(`corpus/${name}`)).mtimeMs;
  const { files } = (await mangalaJson(`${CORPUS} --games 70`, options))[0];
  const stamps = files.map(({ path }) => stamp(path));
  folder.write("corpus/games-00001.mpgn", "lost");
  const [grown] = await mangalaJson(`${CORPUS} --games 130`, options);
  assert.deepEqual(files.filter(({ path }, i) => stamp(path) !== stamps[i]).map(({ path }) => path), [
    "games-00001.mpgn",
    "games-00002.mpgn",
    "games-00002.parquet",
    "positions-00002.parquet",
  ]);
  assert.deepEqual(await mangalaJson(`${CORPUS.replace("--out corpus", "--out fresh")} --games 130`, options), [grown]);

  // It fails at its first new job, after the journal's spare games have gone into the last shard.
  const failed = await mangala(`${CORPUS} --games 400 --queue redis://127.0.0.1:${freePort()}`, options);
  assert.deepEqual([failed.code, (await readCorpus(folder.path("corpus"), "games")).length], [1, 150]);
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
