// The first release's run folders show again and export, though their journals have no checksums.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { parseGames } from "../../engine/mod.ts";
import { readCorpus } from "../../pipelines/mod.ts";
import { assertRefused, checksumsIn, keepJobs, mangala, mangalaJson, mpgnOf } from "../helpers.ts";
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

/** A review keeps values and losses. The rest is judged anew, by today's winning chances, each time that it is shown. */
const JUDGED = ["chances", "drop", "class", "classes", "accuracy", "accuracyByPhase", "miss", "misses"];

Deno.test("each of the release's runs prints what it did, plays nothing, and keeps its tables", async () => {
  using folder = releasedFolder();
  const kept = () =>
    Object.entries(checksumsIn(folder.root)).filter(([name]) => /\.(jsonl|book|parquet|log)$/.test(name));
  const table = () => folder.read("match/games.csv").split("\n").map((row) => row.split(",", 15));
  const before = [kept(), table()];
  const except = ["seconds", "resumedGames", "Rules", ...INTERVALS, ...JUDGED];
  for (const { command, prints } of RUNS) {
    const named = command.includes("--out") ? command : `${command} --out ${prints[0].out}`;
    assertSameValues(await mangalaJson(named, { cwd: folder.root }), prints, command, except);
  }
  assert.deepEqual([kept(), table()], before);
});

Deno.test("those with games or estimates are read-only, say so, and stay whole", async () => {
  using folder = releasedFolder();
  const options = { cwd: folder.root };
  const before = checksumsIn(folder.root);
  await assertRefused(commandFor("match", { games: 8 }), /read-only, since .* --games 6 shows it/, options);
  await assertRefused(commandFor("corpus", { games: 20 }), /read-only.* --games 8 shows it/, options);
  await assertRefused(commandFor("estimated-book", { depth: 3 }), /read-only/, options);
  assert.deepEqual(checksumsIn(folder.root), before);
  const { command, prints: [{ out }] } = RUNS.find(({ command }) => !command.includes("--out"));
  assert.match((await mangala(command, options)).stderr, new RegExp(`^Starting afresh.* --out ${out}\n`));
});

Deno.test("those with only proofs go on, and their results never go to another game", async () => {
  using folder = releasedFolder();
  const options = { cwd: folder.root };
  keepJobs(folder, "exact-review", 1);
  assert.match((await mangala(commandFor("exact-review"), options)).stderr, /^1 game had already been reviewed/m);

  // Version 1 knows a game only by its place.
  folder.write("club.mpgn", mpgnOf(parseGames(folder.read("club.mpgn")).toReversed()));
  await assertRefused(commandFor("quick-review"), /read-only.* only by place/, options);
  const { json, stderr } = await mangala(`${commandFor("puzzles")} --json`, options);
  assert.doesNotMatch(stderr, /had already been/);
  assert.deepEqual(json, await mangalaJson(commandFor("puzzles", { out: "new" }), options));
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

function editJournal(folder, out, from, to) {
  const text = folder.read(`${out}/journal.jsonl`);
  assert.notEqual(text.replace(from, to), text);
  folder.write(`${out}/journal.jsonl`, text.replace(from, to));
}

Deno.test("a line with no checksum enters no book as a proof", async () => {
  using folder = releasedFolder();
  const options = { cwd: folder.root };
  const entries = () => folder.read("book/mangala.book").split("\n").slice(1);
  const before = entries();
  editJournal(folder, "book", `{"value":0,"exact":true}`, `{"value":4,"exact":true}`);
  Deno.removeSync(folder.path("book/mangala.book"));
  await mangalaJson(commandFor("book"), options);
  assert.deepEqual(entries(), before);

  editJournal(folder, "estimated-book", /"exact":false/g, `"exact":true`);
  Deno.removeSync(folder.path("estimated-book/mangala.book"));
  await assertRefused(commandFor("estimated-book"), /read-only/, options);

  editJournal(folder, "book", `"rules":"mangala"`, `"rules":"kalah"`);
  await assertRefused(`${commandFor("book")} --rules kalah`, /header that is damaged or was edited/, options);
});

Deno.test("a line with no checksum enters no dataset as a proof", async () => {
  using folder = releasedFolder();
  const options = { cwd: folder.root };
  const rowsNow = () => readCorpus(folder.path("corpus"), "positions");
  const rows = await rowsNow();
  editJournal(folder, "corpus", `"values":[0,`, `"values":[400,`);
  await mangalaJson(commandFor("corpus", { format: "jsonl" }), options);
  assert.deepEqual([await rowsNow(), rows[0].value, rows[0].exact], [rows, 0, true]);

  // With no manifest, only the journal is left to go by.
  Deno.removeSync(folder.path("corpus/manifest.json"));
  await mangalaJson(commandFor("corpus", { format: "csv" }), options);
  const rewritten = await rowsNow();
  assert.deepEqual([rewritten.length, rewritten[0].value, rewritten.some(({ exact }) => exact)], [
    rows.length,
    4,
    false,
  ]);
  assert.deepEqual(rewritten.map(({ random }) => random), rows.map(({ random }) => random));
});

Deno.test("a corpus that has lost a file is written again with the same columns in every shard", async () => {
  using folder = releasedFolder();
  const options = { cwd: folder.root };
  await mangalaJson(commandFor("corpus"), options);
  const rows = await readCorpus(folder.path("corpus"), "positions");
  Deno.removeSync(folder.path("corpus/positions-00001.parquet"));
  await mangalaJson(commandFor("corpus"), options);
  const valuesOf = (rows) => rows.map(({ game, ply, value }) => [game, ply, value]);
  assert.deepEqual(valuesOf(await readCorpus(folder.path("corpus"), "positions")), valuesOf(rows));
  // The journal gives no proofs, so the shard that had them is kept.
  assert(existsSync(folder.path("corpus/positions-00000.parquet.1.bak")));
});
