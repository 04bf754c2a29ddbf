// Stored state, with more than one tab open.
import assert from "node:assert/strict";
import { GameState } from "../../engine/mod.ts";
import { ROOT } from "../helpers.ts";
import {
  browserTest,
  counts,
  download,
  goTo,
  named,
  newGame,
  PLAYABLE,
  press,
  secondTab,
  see,
  seeBoard,
  sowPit,
} from "./browser.ts";

const START = GameState.start();
const { puzzles } = JSON.parse(Deno.readTextFileSync(`${ROOT}data/puzzles.json`));

browserTest(
  "two tabs share settings, lessons and solved puzzles, and neither erases the other's",
  async ({ visit }) => {
    const first = await visit("#puzzles"), second = await secondTab(first, "#puzzles");
    await see(second, "Solved: 0 of");
    await sowPit(first, ...puzzles[0].steps.map(({ pit }) => pit));
    await see(second, "Solved: 1 of");
    await press(second, "Next puzzle");
    await sowPit(second, ...puzzles[1].steps.map(({ pit }) => pit));
    await see(first, "Solved: 2 of");

    await press(first, "Settings");
    await first.getByRole("dialog").getByLabel("Theme").selectOption("marble");
    await press(first, "Close");
    await second.locator("html[data-theme=marble]").waitFor();
    for (const tab of [first, second]) await goTo(tab, "Learn");
    await sowPit(first, 1);
    await press(second, "Extra turn");
    await sowPit(second, 3);
    await first.reload();
    for (const name of ["Sowing ✓", "Extra turn ✓", "Even capture"]) await named(first, name).waitFor();
    assert.equal(await first.locator("html").getAttribute("data-theme"), "marble");
  },
);

browserTest("a puzzle counts even if Next is pressed while its last move is being sown", async ({ visit }) => {
  const page = await visit("#puzzles", { settings: { speed: "double" } });
  await sowPit(page, ...puzzles[0].steps.map(({ pit }) => pit));
  await press(page, "Next puzzle");
  await page.reload();
  await see(page, "Solved: 1 of");
});

browserTest("two tabs play one game, and the engine answers each move once", async ({ visit }) => {
  const first = await visit("#play"), second = await secondTab(first, "#play");
  await newGame(first, "person", "person");
  await sowPit(first, 4);
  await sowPit(second, 11);
  await seeBoard(first, START.after(4, 11));

  await newGame(second, "person", "easy", "blitz");
  await seeBoard(first, START);
  await sowPit(first, 0);
  for (const tab of [first, second]) await tab.locator(`${PLAYABLE}[data-slot="5"]`).waitFor();
  const { moves } = await download(second);
  assert.deepEqual([await counts(first), START.after(...moves).player], [START.after(...moves).pits, 1]);
});

browserTest("state that is damaged, or of a later release, is set aside and not written over", async ({ visit }) => {
  const stored = {
    "mangala.play": JSON.stringify({ version: 1, value: { seats: ["person", "person"], moves: [4, 4] } }),
    "mangala.tutorial": JSON.stringify({ version: 9, value: { chapter: 3 } }),
  };
  const page = await visit("#play", {
    prepare: (page) => page.addInitScript((items) => Object.assign(localStorage, items), stored),
  });
  await sowPit(page, 3);
  await goTo(page, "Learn");
  await see(page, "could not store all of your work");
  assert.deepEqual(
    await page.evaluate(() => [localStorage["mangala.play.damaged"], localStorage["mangala.tutorial"]]),
    Object.values(stored),
  );
});

browserTest("a game that another tab has carried on is not written over, in Study or in Play", async ({ visit }) => {
  const first = await visit(), second = await secondTab(first, "#study");
  const kept = (page) => page.locator(".recent button", { hasText: "3 moves" });
  await sowPit(first, 4);
  await press(second, "Games");
  await second.locator(".recent button").click();
  await second.keyboard.press("End");
  await sowPit(second, 11, 5);
  await sowPit(first, 7);
  await press(first, "Games");
  await first.getByText("2 moves").waitFor();
  assert.equal(await kept(first).count(), 1);

  for (const tab of [first, second]) await goTo(tab, "Play");
  await newGame(first, "person", "person");
  await sowPit(first, 4);
  await press(first, "New game");
  await second.locator(".recent button").click();
  await sowPit(second, 11, 5);
  await press(second, "New game");
  await kept(first).waitFor();
  await press(first, "Go back to it");
  await seeBoard(first, START.after(4, 11, 5));
});
