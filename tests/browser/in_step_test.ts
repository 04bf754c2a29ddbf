// The two ends of a game agree on it, whatever befalls the connection or the tabs.
import assert from "node:assert/strict";
import {
  answer,
  browserTest,
  download,
  goTo,
  holdBack,
  named,
  newGame,
  PLAYABLE,
  press,
  secondTab,
  see,
  seeBoard,
  serveViewer,
  sowPit,
} from "./browser.ts";
import { createRoom, directly, enter, inviteOf, MOVES, newCode, playMoves, shakeHands, START } from "./friends.ts";

const OFFLINE = { expectedErrors: /ERR_FAILED/ };

async function inRoom(visit, options) {
  const host = await visit("#friends", { serviceWorkers: "block", ...options }), code = await createRoom(host);
  return [host, await visit(`#friends?room=${code}`, { serviceWorkers: "block", ...options })];
}

/** The page itself can still be loaded. */
async function cutOff(page) {
  await page.route("**/api/**", (route) => route.abort());
  await see(page, "The connection was lost");
}

async function resign(page) {
  await press(page, "Resign");
  await answer(page, "Resign");
}

async function lastKept(page) {
  await goTo(page, "Study");
  await press(page, "Games");
  await page.locator(".recent button").first().click();
  return await download(page);
}

browserTest("in a room, a move can be made while the friend's is still being sown", async ({ visit }) => {
  const [host, guest] = await inRoom(visit, { settings: { speed: "normal" } });
  await sowPit(host, 4);
  await guest.locator(".sowing").waitFor();
  await guest.keyboard.press("5");
  await seeBoard(host, START.after(4, 11));
});

browserTest("a move and a resignation that cannot be sent say so, and arrive after a reload", async ({ visit }) => {
  const [host, guest] = await inRoom(visit);
  await host.locator(PLAYABLE).first().waitFor();
  await cutOff(host);
  await sowPit(host, 4);
  await see(host, "Not sent yet");
  await resign(host);
  await host.reload();
  await see(host, "wins by resignation. Not sent yet");
  await host.unrouteAll();
  await see(guest, "Player 2 (You) wins by resignation");
  assert.deepEqual(await download(host), await download(guest));
  assert.deepEqual((await download(guest)).moves, [4]);
}, OFFLINE);

browserTest("a move that arrives after the game has ended is taken back, with a notice", async ({ visit }) => {
  const [host, guest] = await inRoom(visit);
  await host.locator(PLAYABLE).first().waitFor();
  await cutOff(host);
  await sowPit(host, 4);
  await resign(guest);
  await see(guest, "Rematch");
  await host.unrouteAll();
  await see(host, "did not reach the server in time");
  await seeBoard(host, START);
  await goTo(host, "Study");
  await press(host, "Games");
  await host.getByLabel("Paste MPGN here").waitFor();
  assert.equal(await host.locator(".recent button").count(), 0);
}, { expectedErrors: /ERR_FAILED|status of 400/ });

browserTest("a Leave with no connection says that it resigns, and both keep the same record", async ({ visit }) => {
  const [host, guest] = await inRoom(visit);
  await sowPit(host, 4);
  await cutOff(host);
  await sowPit(guest, 11);
  await press(host, "Leave");
  await see(host, "That resigns the game");
  await answer(host, "Leave");
  await host.reload();
  await see(host, "has not heard what you did");
  assert.equal(await host.getByText("Back to room").count(), 0);
  await host.unrouteAll();
  await see(guest, "wins by resignation. Your friend has left.");
  await host.waitForFunction(() => !localStorage["mangala.last-seat"].includes("token"));
  assert.deepEqual(await lastKept(host), await download(guest));
}, OFFLINE);

browserTest("what a closed tab could not send goes out from any other", async ({ visit }) => {
  const [host, guest] = await inRoom(visit);
  await playMoves([host, guest], 0, 2);
  await cutOff(host);
  await resign(host);
  assert(await named(host, "Rematch").isDisabled());
  const later = await secondTab(host, "#learn");
  await host.close();
  await see(guest, "Player 2 (You) wins by resignation");
  await later.waitForFunction(() => localStorage["mangala.recent"].includes("resigned"));
  assert.deepEqual(await lastKept(later), await download(guest));
}, OFFLINE);

browserTest("two tabs on one seat show each other's unsent moves", async ({ visit }) => {
  const [host, guest] = await inRoom(visit), code = await host.locator("b.code").textContent();
  const second = await secondTab(host, `#friends?room=${code}`);
  await second.locator(PLAYABLE).first().waitFor();
  await host.context().route("**/api/**", (route) => route.abort());
  await sowPit(host, 3);
  await seeBoard(second, START.after(3));
  await sowPit(second, 4);
  await host.context().unrouteAll();
  for (const page of [host, guest]) await seeBoard(page, START.after(3, 4));
  await sowPit(guest, 11);
  await seeBoard(second, START.after(3, 4, 11));
  assert.equal(await second.getByText("does not count").count(), 0);
}, { expectedErrors: /ERR_FAILED|status of 400/ });

browserTest("a move that the server took stays in the record when the room goes", async ({ visit }) => {
  const first = await serveViewer(), host = await visit(`${first.url}#friends`, { serviceWorkers: "block" });
  const guest = await visit(`${first.url}#friends?room=${await createRoom(host)}`);
  await host.locator(PLAYABLE).first().waitFor();
  await host.route("**/room/poll*", (route) => route.abort());
  await sowPit(host, 4);
  await seeBoard(guest, START.after(4));
  await first[Symbol.asyncDispose]();
  await resign(host);
  await using _second = await serveViewer({ port: first.port });
  await host.unrouteAll();
  await see(host, "does not count");
  assert.deepEqual(await download(host), await download(guest));
}, { expectedErrors: /ERR_FAILED|ERR_CONNECTION|ERR_EMPTY|status of 400/ });

browserTest("a Leave arrives even if a rematch has changed the seats meanwhile", async ({ visit }) => {
  const [host, guest] = await inRoom(visit);
  await resign(host);
  await press(host, "Rematch");
  await named(guest, "Accept the rematch").waitFor();
  await cutOff(host);
  await press(guest, "Accept the rematch");
  await sowPit(guest, 4);
  await press(host, "Leave");
  await see(host, "If a game is in progress, that resigns it");
  await answer(host, "Leave");
  await host.unrouteAll();
  await see(guest, "Player 1 (You) wins by resignation. Your friend has left.");
}, OFFLINE);

browserTest(
  "a direct rematch that was offered from a closed tab can be accepted, whoever invites",
  async ({ visit }) => {
    const friend = await directly(visit);
    let own = await directly(visit);
    await shakeHands(own, friend);
    await playMoves([own, friend], 0, 2);
    for (const isInviter of [false, true]) {
      await resign(own);
      await press(own, "Rematch");
      await named(friend, "Accept the rematch").waitFor();
      await own.close();
      own = await directly(visit);
      if (isInviter) {
        const invite = await inviteOf(own);
        const takeHighlighted = () => enter(friend, invite).then(() => friend.locator("dialog .primary").click());
        await enter(own, await newCode(friend, takeHighlighted));
      } else await shakeHands(friend, own);
      await press(friend, "Accept the rematch");
      await playMoves(isInviter ? [own, friend] : [friend, own], 0, 2);
    }
    assert.deepEqual((await download(own)).moves, MOVES.slice(0, 2));
  },
);

browserTest("an idle tab neither moves for the engine nor starts a clock, until it is asked to", async ({ visit }) => {
  let release;
  const prepare = async (page) => {
    await page.clock.install();
    release = await holdBack(page, "**/kernel.wasm");
  };
  const own = await visit("#play", { serviceWorkers: "block", prepare }), idle = await secondTab(own, "#play");
  await see(idle, "a draw (proven)");
  await newGame(own, "person", "easy", "bullet");
  await sowPit(own, 4);
  await goTo(own, "Learn");
  release();
  await named(idle, "Carry on in this tab").waitFor();
  await press(own, "Settings");
  await own.getByLabel("Language").selectOption("tr");
  await named(idle, "Bu sekmede sürdür").waitFor();
  await own.getByLabel("Dil").selectOption("en");
  for (let minute = 0; minute < 3; minute++) {
    await idle.clock.fastForward(61_000);
    await idle.waitForTimeout(200);
  }
  assert.deepEqual((await download(idle)).moves, [4]);
  await press(idle, "Carry on in this tab");
  await idle.locator(PLAYABLE).first().waitFor();
});
