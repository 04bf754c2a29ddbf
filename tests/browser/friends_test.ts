import assert from "node:assert/strict";
import { GameState } from "../../engine/mod.ts";
import { randomMoves } from "../helpers.ts";
import { browserTest, PLAYABLE, press, see, seeBoard, sowPit } from "./browser.ts";

const START = GameState.start();
const MOVES = randomMoves(START, 3);

/** `pages` are P1's and P2's. */
async function playMoves(pages, from, to) {
  for (let ply = from; ply < to; ply++) await sowPit(pages[MOVES[ply] < 7 ? 0 : 1], MOVES[ply]);
  for (const page of pages) await seeBoard(page, START.after(...MOVES.slice(0, to)));
}

async function rematchAndResign([first, second]) {
  await press(first, "Rematch");
  await press(second, "Accept the rematch");
  await sowPit(second, 4);
  await seeBoard(first, START.after(4));
  await press(first, "Resign");
  await see(second, "Player 1 (You) wins by resignation");
}

browserTest(
  "a room carries a whole game through a reload and a dropped connection, and then a rematch",
  async ({ visit }) => {
    const host = await visit("#friends");
    await host.getByLabel("Clock").selectOption("rapid");
    await press(host, "Create a room");
    await see(host, "Waiting for your friend");
    const code = await host.locator("b.code").textContent();
    const guest = await visit(`#friends?room=${code.toLowerCase()}`);
    const pages = [host, guest];
    await playMoves(pages, 0, 5);
    await guest.reload();
    await playMoves(pages, 5, 9);
    await host.context().setOffline(true);
    await see(host, "The connection was lost");
    await host.context().setOffline(false);
    await playMoves(pages, 9, MOVES.length);
    await see(guest, /wins, \d+–\d+|A draw/);
    assert.match(await guest.locator(".clock").first().textContent(), /^[4-7]:\d\d$/);
    await rematchAndResign(pages);

    const third = await visit(`#friends?room=${code}`);
    await see(third, "the room is full");
    assert.equal(await third.locator(PLAYABLE).count(), 0);
  },
  { expectedErrors: /ERR_INTERNET_DISCONNECTED|status of 400/ },
);

async function shakeHands(inviter, invited) {
  await press(inviter, "Make an invite");
  for (const [from, label, to] of [[inviter, "Send this invite", invited], [invited, "Send this reply", inviter]]) {
    await to.getByLabel("Paste your friend's").fill(await from.getByLabel(label).inputValue());
    await press(to, "Connect");
  }
}

browserTest("two pages play a whole game with no server, and carry on after reconnecting", async ({ visit }) => {
  const pages = [
    await visit("#friends", { permissions: ["microphone"] }),
    await visit("#friends", { permissions: ["microphone"] }),
  ];
  for (const page of pages) await press(page, "Connect directly");
  await shakeHands(...pages);
  await playMoves(pages, 0, 7);
  await pages[1].reload();
  await see(pages[0], "Not connected");
  await shakeHands(pages[1], pages[0]);
  await playMoves(pages, 7, MOVES.length);
  await rematchAndResign(pages);
});
