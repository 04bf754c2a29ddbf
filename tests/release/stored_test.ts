// What users stored with the release opens whole.
import assert from "node:assert/strict";
import { PUZZLES_FORMAT } from "../../analysis/puzzles/puzzle.ts";
import { GameState } from "../../engine/mod.ts";
import { OPENINGS_FORMAT } from "../../pipelines/archives/position_list.ts";
import { browserTest, press, see, seeBoard } from "../browser/browser.ts";
import { mangalaJson } from "../helpers.ts";
import { assertSameValues, frozen, releasedFolder } from "./released.ts";

Deno.test("the release's games, book and statistics read as they did", async () => {
  using folder = releasedFolder();
  const calls = frozen("calls.json").filter(({ command }) => /^(games|book show|elo match)/.test(command));
  assert.equal(calls.length, 3);
  for (const { command, prints } of calls) {
    const [first] = await mangalaJson(command, { cwd: folder.root });
    // The shipped book now fills in the values that a user's own lacks.
    assertSameValues(first, prints[0], command, ["value", "exact"]);
    assert.equal(first.value, prints[0].value);
  }
});

Deno.test("the release's puzzles and openings open", () => {
  using folder = releasedFolder();
  const { prints } = frozen("runs.json").find(({ command }) => command.startsWith("puzzles"));
  assertSameValues(PUZZLES_FORMAT.parse(folder.read("puzzles/puzzles.json")).puzzles, prints, "puzzles");
  assert.equal(OPENINGS_FORMAT.parse(folder.read("openings.json")).openings.length, 4);
});

browserTest("the viewer carries on from the release's stored state", async ({ visit }) => {
  const restore = (page) =>
    page.addInitScript((stored) => {
      for (const [storage, items] of Object.entries(stored)) Object.assign(globalThis[storage], items);
    }, frozen("viewer.json"));
  const page = await visit("#play", { prepare: restore });
  const open = (name) => page.getByRole("link", { name, exact: true }).click();
  const start = GameState.start();

  await seeBoard(page, start.after(4, 11, 5));
  assert.equal(await page.locator("html").getAttribute("data-theme"), "marble");
  await press(page, "Redo");
  await seeBoard(page, start.after(4, 11, 5, 12));
  await open("Learn");
  await page.getByRole("heading", { name: "Even capture" }).waitFor();
  await open("Puzzles");
  await see(page, "Solved: 1 of");
  await open("Friends");
  await seeBoard(page, start.after(2, 7));
});
