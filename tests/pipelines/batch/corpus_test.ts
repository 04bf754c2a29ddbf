import assert from "node:assert/strict";
import { everySpread } from "../../../engine/kernel/table_walk.ts";
import { GameState, parseGames, parsePosition } from "../../../engine/mod.ts";
import { statesOf } from "../../../engine/notation/game.ts";
import { positionKey } from "../../../engine/notation/position.ts";
import { fromMoverPits } from "../../../engine/rules/game_state.ts";
import { rateGames, readCorpus, runCorpus, streamCorpus } from "../../../pipelines/mod.ts";
import { sha256 } from "../../../pipelines/system/hashes.ts";
import { freshEngine } from "../../engine/engines.ts";
import { moveValue, tempFolder, withNotes } from "../../helpers.ts";

const QUICK = { label: "greedy", players: ["easy", "greedy"], opening: 2, threads: 1 };

const manifestIn = (folder) => JSON.parse(Deno.readTextFileSync(`${folder}/manifest.json`));
const stateOf = (row) => GameState.from(Object.values(row).slice(2, 16), row.side);
const keyOf = ({ position }) => positionKey(parsePosition(position));

Deno.test("a corpus's tables, MPGN and manifest agree, and its split shares no position", async () => {
  using folder = tempFolder();
  const recipe = { games: 70, shardGames: 30, players: QUICK.players, slips: 0.1, testShare: 0.2, table: 12 };
  const at = await runCorpus({ ...recipe, threads: 1, out: folder.path("a") }), manifest = manifestIn(at);
  for (const file of manifest.files) assert.equal(sha256(Deno.readFileSync(`${at}/${file.path}`)), file.sha256);
  const games = [0, 1, 2].flatMap((shard) => parseGames(folder.read(`a/games-0000${shard}.mpgn`)));
  const listed = (await readCorpus(at, "games")).map(({ moves }) => moves);
  assert.deepEqual(listed, games.map(({ moves }) => moves.join(" ")));

  const [train, test] = await Promise.all(["train", "test"].map((split) => readCorpus(at, "positions", split)));
  const trained = new Set(train.map((row) => positionKey(stateOf(row))));
  assert(test.length > 300 && test.every((row) => !trained.has(positionKey(stateOf(row)))));
  assert.deepEqual([manifest.games, manifest.positions], [70, train.length + test.length]);

  const { engine } = await freshEngine("mangala", 12);
  for (const row of test) {
    const { start, moves } = games[row.game - 1];
    const state = start.after(...moves.slice(0, row.ply - 1));
    const [a, b] = start.after(...moves).score;
    assert.deepEqual([stateOf(row), row.move, row.capture], [state, moves[row.ply - 1], state.play(row.move).capture]);
    assert.equal(row.final_margin, row.side === 1 ? a - b : b - a);
    if (row.exact && row.stones <= 16) assert.equal(row.value, engine.solve(state).value);
    assert(row.exact || row.stones > 12);
  }
});

Deno.test("`moves` proves every move by the mover's pits, and changes no game", async () => {
  using folder = tempFolder();
  const make = (out, more) =>
    runCorpus({ games: 12, stones: 1, opening: 3, table: 6, threads: 1, out: folder.path(out), ...more });
  assert.match(manifestIn(await make("a", { moves: true })).command, /--label perfect .*--moves$/);
  await make("b");
  assert.equal(folder.read("a/games-00000.mpgn"), folder.read("b/games-00000.mpgn"));
  const rows = await readCorpus(folder.path("a"), "positions");
  assert(rows.length > 60);
  for (const row of rows) {
    const state = parsePosition(row.position), first = row.side === 1 ? 0 : 7;
    assert.deepEqual(state, stateOf(row));
    const values = [0, 1, 2, 3, 4, 5].map((pit) => state.pits[first + pit] ? moveValue(state, first + pit) : null);
    assert.deepEqual(values.map((_, pit) => row[`value${pit + 1}`]), values);
    const best = Math.max(...values.filter((value) => value !== null));
    assert.deepEqual([row.value, row.exact, row.best], [best, true, first + values.indexOf(best)]);
  }
  await assert.rejects(make("a", { label: "perfect" }), /its moves is true/);
});

Deno.test("`unique` keeps the first row of each view, across shards and as the corpus grows", async () => {
  using folder = tempFolder();
  const make = async (out, more) =>
    readCorpus(await runCorpus({ ...QUICK, games: 130, shardGames: 50, out: folder.path(out), ...more }), "positions");
  const all = await make("all");
  const firsts = Map.groupBy(all, keyOf).values().map(([row]) => row);
  await make("unique", { unique: true, games: 60 });
  const unique = await make("unique", { unique: true });
  assert.deepEqual(unique, [...firsts]);
  assert(unique.length < 0.9 * all.length);
  await assert.rejects(make("vast", { unique: true, games: 2_000_001 }), /at most 2,000,000 games/);
});

Deno.test("`unique` takes no two views for one", async () => {
  using folder = tempFolder();
  const small = [2, 3].flatMap((stones) => [...everySpread(stones, 12)]);
  const views = [...small, ...small.map((pits) => pits.with(11, pits[11] + 67))];
  const openings = views.map((pits) => fromMoverPits(pits)).filter(({ gameOver }) => !gameOver);
  const recipe = { ...QUICK, players: ["greedy"], openings, opening: 0, games: openings.length, format: "csv" };
  await runCorpus({ ...recipe, unique: true, out: folder.root });
  const reached = parseGames(folder.read("games-00000.mpgn")).flatMap((game) => statesOf(game).slice(0, -1));
  const keys = await Array.fromAsync(streamCorpus(folder.root, "positions", { columns: "position" }), keyOf);
  assert(keys.length > 2000, `${keys.length}`);
  assert.deepEqual(keys, [...new Set(reached.map(positionKey))]);
});

Deno.test("every format holds the same rows, and a stream gives the columns that are asked for", async () => {
  using folder = tempFolder();
  let first;
  for (const format of ["parquet", "csv", "jsonl"]) {
    const recipe = { ...QUICK, label: "hard:depth=2", table: 8, games: 20, shardGames: 8, testShare: 0.3 };
    await runCorpus({ ...recipe, format, out: folder.root });
    const rows = await readCorpus(folder.root, "positions");
    assert.deepEqual(rows, first ??= rows);
    const stream = (options) => Array.fromAsync(streamCorpus(folder.root, "positions", options));
    const tested = await readCorpus(folder.root, "positions", "test");
    const expected = tested.map(({ exact, position, ply }) => ({ exact, position, ply }));
    assert.deepEqual(await stream({ columns: ["exact", "position", "ply"], split: "test" }), expected);
    await assert.rejects(stream({ columns: ["best"] }), /a column of the positions must be game, ply, .* not "best"/);
  }
});

Deno.test("a table that has changed, or is too large to hold, is refused", async () => {
  using folder = tempFolder();
  await runCorpus({ ...QUICK, games: 2, shardGames: 1, format: "jsonl", out: folder.root });
  folder.write("positions-00001.jsonl", "");
  await assert.rejects(readCorpus(folder.root, "positions"), /00001.jsonl does not match its checksum/);
  folder.write("manifest.json", folder.read("manifest.json").replace(/"rows": \d+/g, `"rows": 1e8`));
  await assert.rejects(readCorpus(folder.root, "positions"), /200,000,000 rows.* read them with streamCorpus\(/);
});

Deno.test("a card follows its corpus, and never replaces someone's own text", async () => {
  using folder = tempFolder();
  const make = (games) => withNotes(() => runCorpus({ ...QUICK, testShare: 0.2, games, out: folder.root }));
  await make(5);
  await make(9);
  const card = folder.read("README.md");
  assert.match(card, /^---\n[^]*split: test\n +path:\n +- positions-test-00000.parquet[^]*engine-labelled/);
  assert.match(card, /9 engine games/);
  assert.match(card, /mangala corpus --games 9 [^]*`final_margin`[^]*```python[^]*by position still shares games/);
  assert.doesNotMatch((await withNotes(() => rateGames(folder.root))).stderr, /Skipped/);

  folder.write("README.md", card.replace("---\n", "---\nlicense: mit\n"));
  const edited = folder.read("README.md");
  const { stderr } = await make(12);
  // Hugging Face gives the rows that it has cached for as long as this hash stays the same.
  const hash = /(?<=description: manifest )\w+/g, grown = folder.read("README.md");
  assert.equal(grown.replace(hash, ""), edited.replace(hash, ""));
  assert(grown.match(hash).length === 2 && grown.match(hash).every((now) => !edited.includes(now)));
  assert.match(stderr, /README.md has text of your own/);
});

Deno.test("a card lists no empty shard, and has a CSV's text read as text", async () => {
  using folder = tempFolder();
  const recipe = { ...QUICK, games: 4, shardGames: 1, players: ["medium:depth=3"], opening: 0, unique: true };
  const { files } = manifestIn(await runCorpus({ ...recipe, format: "csv", testShare: 0.03, out: folder.root }));
  const tables = files.filter(({ table }) => table !== "mpgn"), card = folder.read("README.md");
  assert(tables.some(({ rows }) => rows === 0));
  for (const { path, rows } of tables) assert.equal(card.includes(`- ${path}\n`), rows > 0, path);
  assert.match(card, /name: "player1", dtype: string[^]*read_csv\(path, dtype=.*keep_default_na=False/);
});

Deno.test("a corpus with no slips is rated by its openings too", async () => {
  using folder = tempFolder();
  for (const opening of [0, 3]) {
    const options = { ...QUICK, games: 40, opening };
    const { players } = await rateGames(await runCorpus({ ...options, out: folder.path(`${opening}`) }));
    assert.deepEqual(players.map(({ eloError }) => eloError === null), Array(2).fill(opening === 0));
  }
});
