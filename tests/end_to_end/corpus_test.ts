import assert from "node:assert/strict";
import { everySpread } from "../../engine/kernel/table_walk.ts";
import { GameState, parsePosition } from "../../engine/mod.ts";
import { positionKey } from "../../engine/notation/position.ts";
import { fromMoverPits } from "../../engine/rules/game_state.ts";
import { SeenPositions } from "../../pipelines/batch/corpus/seen_positions.ts";
import { readCorpus, runCorpus, streamCorpus } from "../../pipelines/mod.ts";
import { assertRefused, mangala, mangalaJson, moveValue, tempFolder } from "../helpers.ts";

const QUICK = { label: "greedy", players: ["easy", "greedy"], opening: 2, threads: 1 };

Deno.test("--moves proves every move by the mover's pits, and changes no game", async () => {
  using folder = tempFolder();
  const make = (words) =>
    mangalaJson(`corpus --games 12 --stones 1 --opening 3 --table 6 --threads 1 ${words}`, { cwd: folder.root });
  const [{ command }] = await make("--moves --out a");
  await make("--out b");
  assert.match(command, /--label perfect .*--moves$/);
  assert.equal(folder.read("a/games-00000.mpgn"), folder.read("b/games-00000.mpgn"));
  const rows = await readCorpus(folder.path("a"), "positions");
  assert(rows.length > 60);
  for (const row of rows) {
    const state = parsePosition(row.position), first = row.side === 1 ? 0 : 7;
    assert.deepEqual(state, GameState.from(Object.values(row).slice(2, 16), row.side));
    const values = [0, 1, 2, 3, 4, 5].map((pit) => state.pits[first + pit] ? moveValue(state, first + pit) : null);
    assert.deepEqual(values.map((_, pit) => row[`value${pit + 1}`]), values);
    const best = Math.max(...values.filter((value) => value !== null));
    assert.deepEqual([row.value, row.exact, row.best], [best, true, first + values.indexOf(best)]);
  }
  await assertRefused("corpus --stones 1 --opening 3 --label perfect --out a", /its moves is true/, {
    cwd: folder.root,
  });
});

Deno.test("--unique keeps the first row of each view, across shards and as the corpus grows", async () => {
  using folder = tempFolder();
  const make = async (out, more) =>
    readCorpus(await runCorpus({ ...QUICK, games: 130, shardGames: 50, out: folder.path(out), ...more }), "positions");
  const all = await make("all");
  const firsts = Map.groupBy(all, ({ position }) => positionKey(parsePosition(position))).values().map(([row]) => row);
  await make("unique", { unique: true, games: 60 });
  const unique = await make("unique", { unique: true });
  assert.deepEqual(unique, [...firsts]);
  assert(unique.length < 0.9 * all.length);
  await assertRefused("corpus --unique --games 2000001", /at most 2,000,000 games/, { cwd: folder.root });
});

Deno.test("no two views are taken for one", () => {
  const seen = new SeenPositions();
  const small = [2, 3, 4, 5].flatMap((stones) => [...everySpread(stones, 12)]);
  const views = [...small, ...small.map((pits) => pits.with(11, pits[11] + 67))];
  const states = views.map((pits) => fromMoverPits(pits)).filter(({ gameOver }) => !gameOver);
  assert(states.length > 5000 && states.every((state) => seen.isNew(state)));
  assert(!states.some((state) => seen.isNew(state)));
});

Deno.test("a stream gives the columns that are asked for, and a table too large to hold is refused at once", async () => {
  using folder = tempFolder();
  for (const format of ["parquet", "csv", "jsonl"]) {
    await runCorpus({ ...QUICK, games: 20, shardGames: 8, testShare: 0.3, format, out: folder.root });
    const stream = (options) => Array.fromAsync(streamCorpus(folder.root, "positions", options));
    assert.deepEqual(
      await stream({ columns: ["exact", "position", "ply"], split: "test" }),
      (await readCorpus(folder.root, "positions", "test")).map(({ exact, position, ply }) => ({
        exact,
        position,
        ply,
      })),
    );
    await assert.rejects(stream({ columns: ["best"] }), /a column of the positions must be game, ply, .* not "best"/);
  }
  folder.write("positions-train-00001.jsonl", "");
  await assert.rejects(readCorpus(folder.root, "positions"), /00001.jsonl does not match its checksum/);
  folder.write("manifest.json", folder.read("manifest.json").replace(/"rows": \d+/g, `"rows": 1e8`));
  await assert.rejects(readCorpus(folder.root, "positions"), /600,000,000 rows.* read them with streamCorpus\(/);
});

Deno.test("a card follows its corpus, and never replaces someone's own text", async () => {
  using folder = tempFolder();
  const make = (games) =>
    mangala(`corpus --label greedy --test-share 0.2 --out . --games ${games}`, { cwd: folder.root });
  await make(5);
  await make(9);
  const card = folder.read("README.md");
  assert.match(
    card,
    /^---\n[^]*split: test\n +path:\n +- positions-test-00000.parquet[^]*engine-labelled[^]*9 engine games/,
  );
  assert.match(card, /mangala corpus --games 9 [^]*`final_margin`[^]*```python[^]*by position still shares games/);
  assert.doesNotMatch((await mangala("games .", { cwd: folder.root })).stderr, /Skipped/);

  folder.write("README.md", card.replace("---\n", "---\nlicense: mit\n"));
  const edited = folder.read("README.md");
  const { code, stderr } = await make(12);
  // Hugging Face gives the rows that it has cached for as long as this hash stays the same.
  const hash = /(?<=description: manifest )\w+/g, grown = folder.read("README.md");
  assert.deepEqual([code, grown.replace(hash, "")], [0, edited.replace(hash, "")]);
  assert(grown.match(hash).length === 2 && grown.match(hash).every((now) => !edited.includes(now)));
  assert.match(stderr, /README.md has text of your own/);
});

Deno.test("a card lists no empty shard, and has a CSV's text read as text", async () => {
  using folder = tempFolder();
  const recipe = "--games 4 --shard-games 1 --players medium:depth=3 --label greedy --opening 0 --unique --format csv";
  const [{ files }] = await mangalaJson(`corpus ${recipe} --test-share 0.03 --out .`, { cwd: folder.root });
  const tables = files.filter(({ table }) => table !== "mpgn"), card = folder.read("README.md");
  assert(tables.some(({ rows }) => rows === 0));
  for (const { path, rows } of tables) assert.equal(card.includes(`- ${path}\n`), rows > 0, path);
  assert.match(card, /name: "player1", dtype: string[^]*read_csv\(path, dtype=.*keep_default_na=False/);
});
