// One gesture does one thing, and whatever takes the place of work can be undone.
import assert from "node:assert/strict";
import { formatGame, GameState } from "../../engine/mod.ts";
import { randomMoves, ROOT } from "../helpers.ts";
import {
  answer,
  browserTest,
  counts,
  download,
  goTo,
  named,
  newGame,
  openFiles,
  paste,
  PLAYABLE,
  playablePit,
  press,
  see,
  seeBoard,
  sowPit,
  textFile,
} from "./browser.ts";

const START = GameState.start();
const clocks = (page) => page.locator(".clock").allTextContents();

browserTest("a double click or a double tap sows once, on the board and in Openings", async ({ visit }) => {
  // Pit 4 earns an extra turn, and can then be sown again.
  const page = await visit("#play", { hasTouch: true });
  await playablePit(page, 3).dblclick();
  assert.deepEqual((await download(page)).moves, [3]);
  await press(page, "Undo");
  const { x, y } = await playablePit(page, 3).boundingBox();
  await Promise.all([1, 2].map(() => page.touchscreen.tap(x + 20, y + 20)));
  assert.deepEqual((await download(page)).moves, [3]);

  await goTo(page, "Study");
  await press(page, "Openings");
  await named(page, "Pit 4").dblclick();
  await seeBoard(page, START.after(3));
  // Two separate clicks on the button of a position that has gone.
  await see(page, "Games that reached this position");
  await named(page, "Pit 5").evaluate((button) => (button.click(), button.click()));
  await press(page, "Moves");
  assert.deepEqual((await download(page)).moves, [3, 4]);
});

browserTest("Play keeps every game, and Undo neither hands the engine a move nor earns time", async ({ visit }) => {
  const page = await visit("#play", { prepare: (page) => page.clock.install() });
  await newGame(page, "easy", "person");
  await page.locator(PLAYABLE).first().waitFor();
  assert(await named(page, "Undo").isDisabled());
  const opened = await counts(page);

  await newGame(page, "person", "person", "rapid");
  await page.clock.pauseAt(Date.now() + 20_000);
  const before = await clocks(page);
  await page.keyboard.press("4");
  await page.keyboard.press("Space");
  await seeBoard(page, START.after(3));
  await sowPit(page, 4, 11);
  await press(page, "Open in Study");
  await goTo(page, "Play");
  for (let undone = 0; undone < 3; undone++) await press(page, "Undo");
  await page.clock.runFor(100);
  assert.equal((await clocks(page))[0], before[0]);
  assert((await clocks(page))[1] <= "4:59");
  await sowPit(page, 0);
  const { moves, variations } = await download(page);
  assert.deepEqual([moves, variations[1][0].moves], [[0], [3, 4, 11]]);

  await named(page, "New game").dblclick();
  await press(page, "Go back to it");
  await seeBoard(page, START.after(0));
  await page.reload();
  await page.getByRole("button", { name: /Easy – Player 2/ }).click();
  assert.deepEqual(await counts(page), opened);
  await goTo(page, "Study");
  assert.deepEqual((await download(page)).moves, [3, 4, 11]);
});

browserTest(
  "a game that is entered by hand goes on growing after a review, and can be corrected",
  async ({ visit }) => {
    const page = await visit();
    await sowPit(page, 4, 11);
    await press(page, "Review");
    await see(page, "2 of 2 moves are proven");
    await sowPit(page, 5);
    await see(page, "3 of 3 moves are proven");
    await press(page, "Previous move");
    await sowPit(page, 0);
    await press(page, "Make this line the game");
    await press(page, "Try the better move");
    await press(page, "Moves");
    await page.reload();
    const { moves, variations } = await download(page);
    assert.deepEqual([moves, variations[3][0].moves], [[4, 11, 0], [5]]);
    await press(page, "First position");
    await sowPit(page, 3);
    await press(page, "Review");
    await see(page, "3 of 3 moves are proven");
    await press(page, "Make this line the game");
    await see(page, "1 of 1 moves are proven");
    await press(page, "Moves");
    await press(page, "Delete from this move");
    await answer(page, "Delete from this move");
    await see(page, "Sow any pit");
    await press(page, "Undo");
    await press(page, "Undo");
    assert.deepEqual((await download(page)).moves, [4, 11, 0]);
  },
);

browserTest("a link opens once, and a paste, a file or a change of pit numbers can be undone", async ({ visit }) => {
  const page = await visit("#study?moves=4");
  await sowPit(page, 11);
  await goTo(page, "Play");
  await page.goBack();
  await press(page, "Settings");
  await page.getByLabel("Language").selectOption("tr");
  await page.getByLabel("Dil").selectOption("en");
  await press(page, "Close");
  await page.reload();
  await seeBoard(page, START.after(4, 11));

  await paste(page, "0 *");
  await press(page, "Go back to it");
  await seeBoard(page, START.after(4, 11));
  await paste(page, "1. P1 pit 9 *");
  await see(page, "is not one of P1's pits");
  assert.equal(await page.getByLabel("Paste MPGN here").inputValue(), "1. P1 pit 9 *");
  await seeBoard(page, START.after(4, 11));

  const moves = randomMoves(START, 1, 8);
  await openFiles(page, textFile("cut.mpgn", formatGame({ start: START, moves }).slice(0, -30)));
  await see(page, "cut.mpgn");
  await openFiles(page, `${ROOT}data/sample.mpgn`);
  await see(page, "24 of 24 games");

  await sowPit(page, 0);
  await press(page, "Games");
  await page.getByLabel("Pit numbers").selectOption("label");
  await see(page, "This took the place of");
  await seeBoard(page, START.after(0));
  await page.reload();
  await see(page, "24 of 24 games");
  await page.locator(".recent button", { hasText: "2 moves" }).click();
  await page.keyboard.press("End");
  await seeBoard(page, START.after(4, 11));
});

browserTest("Pit numbers rereads the list that is open, and a replaced paste outlives a reload", async ({ visit }) => {
  const page = await visit();
  await press(page, "Games");
  await openFiles(page, `${ROOT}data/sample.mpgn`);
  await see(page, "24 of 24 games");
  await paste(page, "4 11 *");
  await see(page, "This took the place of");
  await page.locator(".move").nth(2).waitFor({ state: "detached" });
  await press(page, "Go back to it");
  await press(page, "Games");
  await page.getByLabel("Pit numbers").selectOption("index");
  await see(page, "This took the place of");
  await see(page, "24 of 24 games");

  await paste(page, "4 11 5 *");
  await page.locator(".move").nth(2).waitFor();
  await page.goto(`${page.url().split("#")[0]}#study?moves=0`);
  await seeBoard(page, START.after(0));
  await page.reload();
  await press(page, "Games");
  await page.getByLabel("Pit numbers").selectOption("label");
  await see(page, "open them again");
  await page.locator(".recent button").first().click();
  assert.deepEqual((await download(page)).moves, [4, 11, 5]);
});
