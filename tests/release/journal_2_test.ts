// What users stored with 79b1c06 opens whole.
import assert from "node:assert/strict";
import { GameState } from "../../engine/mod.ts";
import { readCorpus, readGames } from "../../pipelines/mod.ts";
import { browserTest, goTo, press, seeBoard } from "../browser/browser.ts";
import { assertRefused, checksumsIn, linesIn, mangalaJson } from "../helpers.ts";
import { assertSameValues, frozen, INTERVALS, releasedFolder } from "./released.ts";

const RELEASE = "79b1c06";
const commandOf = (out) => frozen("runs.json", RELEASE).find(({ command }) => command.endsWith(` ${out}`)).command;

Deno.test("each run of 79b1c06 shows again, and does no job", async () => {
  using folder = releasedFolder(RELEASE);
  const stored = () =>
    Object.entries(checksumsIn(folder.root)).filter(([name]) => /\.(jsonl|book|parquet)$|^corpus.*csv$/.test(name));
  const before = stored();
  for (const { command, prints } of frozen("runs.json", RELEASE)) {
    const lines = await mangalaJson(command, { cwd: folder.root });
    const hasInterval = lines[0].openings >= 5;
    assertSameValues(lines, prints, command, ["resumedGames", "version", ...hasInterval ? [] : INTERVALS]);
  }
  assert.deepEqual(stored(), before);
});

Deno.test("its games, book, statistics, certificate, nets and repertoire read as they did", async () => {
  using folder = releasedFolder(RELEASE);
  for (const { command, prints } of frozen("calls.json", RELEASE)) {
    const [first] = await mangalaJson(command, { cwd: folder.root });
    assertSameValues(first, prints[0], command, ["seconds"]);
  }
});

Deno.test("its tables of games name no rules, and are read under those of their run", async () => {
  using folder = releasedFolder(RELEASE);
  for (const table of ["last-mover-match/games.csv", "corpus/games-00000.csv"]) {
    const games = await Array.fromAsync(readGames(folder.path(table), { stones: 6 }));
    assert(games.length >= 3);
    for (const { start } of games) assert.deepEqual([start.rules, start.stonesInPlay], ["mangala-last-mover", 48]);
  }
});

Deno.test("its matches are read-only, and their summaries lose any secret", async () => {
  using folder = releasedFolder(RELEASE);
  const options = { cwd: folder.root };
  const command = commandOf("engine-match");
  await assertRefused(command.replace("--games 2", "--games 4"), /read-only, since it was made by another/, options);
  await mangalaJson(command, options);
  assert.doesNotMatch(folder.read("engine-match/summary.json"), /not-a-real-key/);
});

Deno.test("its proofs are used again: its book and labels grow, and its corpus exports", async () => {
  using folder = releasedFolder(RELEASE);
  const options = { cwd: folder.root };
  const jobsIn = (out) => linesIn(folder.path(`${out}/journal.jsonl`)) - 1;
  const [book, jobs] = [folder.read("book/mangala.book"), jobsIn("book")];
  Deno.removeSync(folder.path("book/mangala.book"));
  await mangalaJson(commandOf("book"), options);
  assert.deepEqual([folder.read("book/mangala.book"), jobsIn("book")], [book, jobs]);

  folder.write("positions.csv", folder.read("positions.csv").replace(/\n.*\n$/, "\n"));
  assert.equal((await mangalaJson(commandOf("labels"), options))[0].proven, 1);

  const rows = await readCorpus(folder.path("corpus"), "positions");
  await mangalaJson(commandOf("corpus").replace("csv", "parquet"), options);
  assert.deepEqual(await readCorpus(folder.path("corpus"), "positions"), rows);
  Deno.removeSync(folder.path("corpus/manifest.json"));
  await mangalaJson(commandOf("corpus"), options);
  assert.deepEqual(await readCorpus(folder.path("corpus"), "positions"), rows);
  assert.equal((await readCorpus(folder.path("corpus"), "games"))[0].rules, "mangala-last-mover");
});

browserTest("the viewer carries on from the stored state of 79b1c06", async ({ visit }) => {
  const stored = frozen("viewer.json", RELEASE);
  const restore = (page) =>
    page.addInitScript((stored) => {
      for (const [storage, items] of Object.entries(stored)) Object.assign(globalThis[storage], items);
    }, stored);
  const page = await visit("#play", { prepare: restore });
  const start = GameState.start();

  await seeBoard(page, start.after(4, 11, 5));
  assert.equal(await page.locator("html").getAttribute("data-theme"), "obsidian");
  await press(page, "Redo");
  await seeBoard(page, start.after(4, 11, 5, 12));
  await goTo(page, "Study");
  await seeBoard(page, start.after(2, 7));
  const keys = await page.evaluate(() => Object.keys({ ...localStorage, ...sessionStorage }));
  assert.deepEqual(keys.filter((key) => key.endsWith(".damaged")), []);
  // The server that had the stored seat's room is gone.
}, { expectedErrors: /400/ });
