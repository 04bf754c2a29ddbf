// No key or click is lost to an animation or a redraw.
import assert from "node:assert/strict";
import { GameState, parsePosition } from "../../engine/mod.ts";
import { ROOT } from "../helpers.ts";
import { browserTest, counts, download, goTo, holdBack, named, newGame, press, see, seeBoard } from "./browser.ts";

const START = GameState.start();
const { puzzles } = JSON.parse(Deno.readTextFileSync(`${ROOT}data/puzzles.json`));
const ANIMATED = { settings: { speed: "normal" } };

/** With the page's time stopped, an animation never ends by itself. */
async function frozen(visit, route) {
  const page = await visit(route, { ...ANIMATED, prepare: (page) => page.clock.install() });
  await page.locator(".board").waitFor();
  await page.clock.pauseAt(Date.now() + 60_000);
  return page;
}

async function clickOn(page, locator, whileDown) {
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await whileDown?.();
  await page.mouse.up();
}

browserTest("a key or a click ends the animation and is played, and an empty pit says so", async ({ visit }) => {
  const page = await frozen(visit, "#study");
  await page.keyboard.type("266");
  assert.notDeepEqual(await counts(page), START.after(1, 12, 5).pits);
  await clickOn(page, page.locator(`[data-slot="11"]`));
  assert.deepEqual((await download(page)).moves, [1, 12, 5, 11]);

  await page.goto(new URL("#study?position=0,1,1,1,1,1/19/1,1,1,1,1,1/18/1", page.url()).href);
  await see(page, "Sow any pit");
  await page.keyboard.press("1");
  await see(page, "Pit 1 is empty");

  await goTo(page, "Play");
  await newGame(page, "person", "person");
  await page.keyboard.type("2665");
  assert.deepEqual((await download(page)).moves, [1, 12, 5, 11]);
  await page.keyboard.press("Control+z");
  await seeBoard(page, START.after(1, 12, 5));
});

browserTest("a puzzle's moves can be typed without waiting for its replies", async ({ visit }) => {
  const page = await frozen(visit, "#puzzles"), index = puzzles.findIndex(({ steps }) => steps.length > 1);
  for (let skipped = 0; skipped < index; skipped++) await press(page, "Next puzzle");
  await page.keyboard.type(puzzles[index].steps.map(({ pit }) => pit % 7 + 1).join(""));
  await see(page, "Solved: 1 of");
  await named(page, "Next puzzle").dblclick();
  await seeBoard(page, parsePosition(puzzles[index + 2].position));
});

browserTest("a button that is redrawn while it is held down still gets its click", async ({ visit }) => {
  const page = await visit("#play", { settings: { speed: "double" } });
  const moves = page.locator(".move"), oneMoreMove = async () => await moves.nth(await moves.count()).waitFor();
  await newGame(page, "easy", "easy");
  await oneMoreMove();
  await clickOn(page, page.locator(".table > .row").first().locator("button").first(), oneMoreMove);
  await press(page, "Carry on");
  await named(page, "Pause").focus();
  await page.keyboard.down("Space");
  await oneMoreMove();
  await page.keyboard.up("Space");
  await named(page, "Carry on").waitFor();
});

browserTest("Hint says that it is thinking", async ({ visit }) => {
  let release;
  const prepare = async (page) => release = await holdBack(page, "**/kernel.wasm");
  const page = await visit("#play", { serviceWorkers: "block", prepare });
  await press(page, "Hint");
  await see(page, "Thinking…");
  release();
  await see(page, "Try pit");
});

browserTest("no value stays on the bar once its position has gone", async ({ visit }) => {
  const page = await visit("#study?moves=0", ANIMATED);
  await press(page, "Review");
  await press(page, "Show");
  await see(page, "a draw (proven)");
  const reading = await named(page, "See what follows").evaluate((button) => {
    button.click();
    return document.querySelector(".reading").textContent;
  });
  assert.equal(reading, "…");
  await see(page, "-8 stones for Player 1");
});
