// What users stored with 79b1c06 opens whole.
import assert from "node:assert/strict";
import { GameState } from "../../engine/mod.ts";
import { browserTest, goTo, press, seeBoard } from "../browser/browser.ts";
import { checksumsIn, mangalaJson } from "../helpers.ts";
import { assertSameValues, frozen, releasedFolder } from "./released.ts";

const RELEASE = "79b1c06";

Deno.test("each run of 79b1c06 shows again, and does no job", async () => {
  using folder = releasedFolder(RELEASE);
  const stored = () =>
    Object.entries(checksumsIn(folder.root)).filter(([name]) => /\.(jsonl|book|parquet)$|^corpus.*csv$/.test(name));
  const before = stored();
  for (const { command, prints } of frozen("runs.json", RELEASE)) {
    const lines = await mangalaJson(command, { cwd: folder.root });
    assertSameValues(lines, prints, command, ["seconds", "resumedGames", "version"]);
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
});
