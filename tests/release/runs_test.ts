// The release's run folders show again whatever has changed, and grow wherever their players still play the same.
import assert from "node:assert/strict";
import { parseGames } from "../../engine/mod.ts";
import { readCorpus } from "../../pipelines/mod.ts";
import { assertRefused, checksumsIn, keepJobs, mangala, mangalaJson, productCopy } from "../helpers.ts";
import { assertSameValues, frozen, INTERVALS, releasedFolder } from "./released.ts";

const RUNS = frozen("runs.json");

/** The command that made a run, with any of its flags changed or added. */
function commandFor(out, flags = {}) {
  let { command } = RUNS.find(({ command }) => command.endsWith(` --out ${out}`));
  for (const [flag, value] of Object.entries(flags)) {
    command = `${command.replace(new RegExp(` --${flag} \\S+`), "")} --${flag} ${value}`;
  }
  return command;
}

const journalsIn = ({ root }) => Object.entries(checksumsIn(root)).filter(([name]) => name.endsWith("journal.jsonl"));

/** Every run prints what it did, plays nothing, and keeps its tables. */
async function assertShownAgain(runs, product, except = []) {
  using folder = releasedFolder();
  const kept = () =>
    Object.entries(checksumsIn(folder.root)).filter(([name]) => /\.(jsonl|book|parquet|log)$/.test(name));
  const before = kept();
  const table = () => folder.read("match/games.csv").split("\n").map((row) => row.split(",", 15));
  const tableBefore = table();
  for (const { command, prints } of runs) {
    const lines = await mangalaJson(command, { cwd: folder.root, product });
    assertSameValues(lines, prints, command, ["seconds", "resumedGames", "version", "Rules", ...INTERVALS, ...except]);
  }
  assert.deepEqual([kept(), table()], [before, tableBefore]);
}

/** A review keeps values and losses, and is judged anew by the curve of winning chances each time that it is shown. */
function withReleasedChances() {
  const product = productCopy();
  product.write("data/chances.json", JSON.stringify({ scale: 0.17, power: 0.895, toll: 0 }));
  return product;
}

Deno.test("each of the release's runs shows again", async () => {
  using product = withReleasedChances();
  await assertShownAgain(RUNS, product);
});

Deno.test("today's winning chances change nothing in its reviews but what follows from them", async () => {
  const judged = ["chances", "drop", "class", "classes", "accuracy", "accuracyByPhase", "miss", "misses"];
  await assertShownAgain(RUNS.filter(({ command }) => command.startsWith("review")), undefined, judged);
});

Deno.test("they show again after a change to the kernel, net, book, levels, openings and default sizes", async () => {
  using product = withReleasedChances(), folder = releasedFolder();
  product.padKernel();
  product.write("data/nets/mangala.net", Deno.readFileSync(folder.path("own.net")));
  product.write("data/mangala.book", folder.read("book/mangala.book"));
  product.write("data/mangala-openings.json", folder.read("openings.json"));
  product.edit("engine/search/players.ts", "easy: { defaults: { depth: 2 }", "easy: { defaults: { depth: 7 }");
  product.edit("pipelines/host/tablebase.ts", /DEFAULT_TABLE = \d+/, "DEFAULT_TABLE = 9");
  await assertShownAgain(RUNS.filter(({ command }) => command.includes("--out")), product);
});

Deno.test("they grow into what a new run would be with the release's net", async () => {
  using folder = releasedFolder(), product = productCopy();
  const options = { cwd: folder.root };
  const asReleased = { ...options, product };
  product.write("data/nets/mangala.net", Deno.readFileSync(product.path("data/nets/b555162/mangala.net")));
  for (const [out, games, resumed] of [["match", 10, 6], ["net-match", 6, 4], ["tournament", 4, undefined]]) {
    assert.equal((await mangalaJson(commandFor(out, { games }), options))[0].resumedGames, resumed);
    await mangalaJson(commandFor(out, { games, out: `new-${out}` }), asReleased);
    const [grown, fresh] = [out, `new-${out}`].map((name) => parseGames(folder.read(`${name}/games.mpgn`)));
    assert.deepEqual(grown.map(({ moves }) => moves), fresh.map(({ moves }) => moves));
  }
  assert.equal((await mangalaJson(commandFor("timed-match", { games: 4 }), options))[0].resumedGames, 2);
  assert.equal((await mangalaJson("selfplay --p1 easy --p2 greedy --games 6", options))[0].resumedGames, 4);

  await mangalaJson(commandFor("corpus", { games: 60 }), options);
  await mangalaJson(commandFor("corpus", { games: 60, out: "new-corpus" }), asReleased);
  const [grown, fresh] = await Promise.all(
    ["corpus", "new-corpus"].map((out) => readCorpus(folder.path(out), "positions")),
  );
  assert.deepEqual(grown, fresh.map(({ position: _, ...released }) => released));
  Deno.removeSync(folder.path("corpus/manifest.json"));
  await mangalaJson(commandFor("corpus"), options);
  assert.deepEqual(await readCorpus(folder.path("corpus"), "positions"), fresh);
  assert((await mangalaJson(commandFor("estimated-book", { depth: 3 }), options))[0].positions > 200);
});

Deno.test("an unfinished review of the release's resumes", async () => {
  using folder = releasedFolder();
  for (const out of ["quick-review", "exact-review"]) {
    keepJobs(folder, out, 1);
    const { json, stderr } = await mangala(`${commandFor(out)} --json`, { cwd: folder.root });
    assert(json.length === 2 && stderr.includes("1 game had already been reviewed"), stderr);
  }
});

Deno.test("where a player has changed, they say so and stay whole", async () => {
  using folder = releasedFolder(), product = productCopy();
  const options = { cwd: folder.root, product };
  const before = checksumsIn(folder.root);
  product.edit("engine/search/players.ts", "depth: 5, quiescence", "depth: 3, quiescence");
  await assertRefused(commandFor("match", { games: 8 }), /medium \(was depth=5,.* is depth=3,/, options);
  await assertRefused(commandFor("engine-match", { games: 4 }), /has changed: the engine bot\./, options);
  assert.deepEqual(checksumsIn(folder.root), before);
});

Deno.test("they are written again in another form, with no job done", async () => {
  using folder = releasedFolder();
  const options = { cwd: folder.root };
  const [journals, rows] = [journalsIn(folder), await readCorpus(folder.path("corpus"), "positions")];
  await mangalaJson(`${commandFor("corpus")} --format csv`, options);
  await mangalaJson(`${commandFor("quick-review")} --lang tr`, options);
  assert.equal((await mangalaJson(commandFor("corpus"), options))[0].settings.format, "csv");
  assert.match(folder.read("corpus/positions-00001.csv"), /^game,ply,/);
  assert.deepEqual(await readCorpus(folder.path("corpus"), "positions"), rows);
  assert.match(
    folder.read("quick-review/report.html") + folder.read("quick-review/games.csv"),
    /lang="tr"[^]*game;source;/,
  );
  assert.deepEqual(journalsIn(folder), journals);
});

Deno.test("a book that was moved away is written again from its journal", async () => {
  using folder = releasedFolder();
  const entries = () => folder.read("book/mangala.book").split("\n").slice(1);
  const [journals, before] = [journalsIn(folder), entries()];
  Deno.removeSync(folder.path("book/mangala.book"));
  await mangalaJson(commandFor("book"), { cwd: folder.root });
  assert.deepEqual([journalsIn(folder), entries()], [journals, before]);
});

Deno.test("a value that was edited in their journals is not passed on as a proof", async () => {
  using folder = releasedFolder();
  const edits = [
    ["book", `{"value":0,"exact":true}`, `{"value":4,"exact":true}`],
    ["exact-review", /"value":-?\d+/, `"value":40`],
    ["estimated-review", `"exact":false`, `"exact":true`],
    ["puzzles", /("values":\{"\d+":)-?\d+/, "$140"],
  ];
  const book = folder.read("book/mangala.book");
  Deno.removeSync(folder.path("puzzles/puzzles.json"));
  for (const [out, from, to] of edits) {
    const path = `${out}/journal.jsonl`;
    folder.write(path, folder.read(path).replace(from, to));
    const { code, stdout, stderr } = await mangala(`${commandFor(out)} --json`, { cwd: folder.root });
    assert(code === 0 && stderr.includes("do not bear them out"), stderr);
    assert.doesNotMatch(stdout, /"(value|\d+)":40\b/);
  }
  assert.equal(folder.read("book/mangala.book"), book);
  folder.write("book/journal.jsonl", folder.read("book/journal.jsonl").replace(`"rules":"mangala"`, `"rules":"kalah"`));
  await assertRefused(`${commandFor("book")} --rules kalah`, /header that is damaged or was edited/, {
    cwd: folder.root,
  });
});
