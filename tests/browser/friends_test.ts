import assert from "node:assert/strict";
import {
  answer,
  browserTest,
  download,
  goTo,
  holdBack,
  named,
  PLAIN_HOST,
  PLAYABLE,
  press,
  secondTab,
  see,
  seeBoard,
  serveViewer,
  sowPit,
} from "./browser.ts";
import {
  createRoom,
  directly,
  enter,
  inviteOf,
  MOVES,
  newCode,
  playMoves,
  replyOf,
  shakeHands,
  START,
} from "./friends.ts";

async function rematchAndResign([first, second]) {
  await press(first, "Rematch");
  await named(second, "Accept the rematch").dblclick();
  await sowPit(second, 4);
  await seeBoard(first, START.after(4));
  await press(first, "Resign");
  await answer(first, "Cancel");
  await sowPit(first, 11);
  await press(first, "Resign");
  await answer(first, "Resign");
  await see(second, "Player 1 (You) wins by resignation");
}

browserTest(
  "a room carries a whole game through a reload and a dropped connection, and then a rematch",
  async ({ visit }) => {
    const host = await visit("#friends");
    const code = await createRoom(host);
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

browserTest(
  "a host keeps their seat, hears of the clock on another screen, and is told of a leaver",
  async ({ visit }) => {
    // A service worker would take the page over just as a request is to be held back.
    const host = await visit("#friends", { serviceWorkers: "block" }), code = await createRoom(host);
    await see(host, "Only this computer can open that link");
    const ownLink = await secondTab(host, `#friends?room=${code}`);
    await see(ownLink, "Waiting for your friend");
    await ownLink.close();
    await goTo(host, "Learn");
    await host.reload();
    const guest = await visit(`#friends?room=${code}`);
    await see(host, "your clock is running");
    await goTo(host, "Go to the game");

    // Pit 4 earns an extra turn, which is played before the server has heard of it.
    const release = await holdBack(host.context(), "**/room/move");
    await sowPit(host, 3, 4);
    await see(host, "Not sent yet");
    release();
    await seeBoard(guest, START.after(3, 4));
    await press(guest, "Leave");
    await answer(guest, "Leave");
    await see(host, "Player 1 (You) wins by resignation. Your friend has left.");
    const { moves, tags } = await download(host);
    assert.deepEqual([moves, tags.TimeControl], [[3, 4], "300+3"]);
  },
);

browserTest(
  "a closed tab's seat can be taken again, and a Leave with no connection is told later",
  async ({ visit }) => {
    const host = await visit("#friends"), code = await createRoom(host);
    const closed = await visit(`#friends?room=${code}`);
    await playMoves([host, closed], 0, 2);
    const guest = await secondTab(closed, "#friends");
    await closed.close();
    await press(guest, `Back to room ${code}`);
    await seeBoard(guest, START.after(...MOVES.slice(0, 2)));
    await guest.context().setOffline(true);
    await press(guest, "Leave");
    await answer(guest, "Leave");
    await see(guest, "Create a room");
    await guest.context().setOffline(false);
    await see(host, "wins by resignation. Your friend has left.");
  },
  { expectedErrors: /ERR_INTERNET_DISCONNECTED/ },
);

browserTest("a room's moves outlive its server, and an invite has the shared address", async ({ visit }) => {
  const first = await serveViewer({ sharedHosts: [PLAIN_HOST] });
  const host = await visit(`${first.url}#friends`), code = await createRoom(host);
  const invite = `http://${PLAIN_HOST}:${first.port}/#friends?room=${code}`;
  await see(host, invite);
  const guest = await visit(invite);
  await answer(guest, "Join as the friend");
  await playMoves([host, guest], 0, 3);
  await host.waitForFunction(() => navigator.serviceWorker.controller);
  await first[Symbol.asyncDispose]();
  await host.reload();
  await see(host, "The connection was lost");
  await seeBoard(host, START.after(...MOVES.slice(0, 3)));

  await using _second = await serveViewer({ port: first.port });
  await see(guest, "This room is gone");
  assert.deepEqual((await download(guest)).moves, MOVES.slice(0, 3));
  await see(host, "This room is gone");
  await press(host, "Leave");
  await see(host, "Create a room");
}, { expectedErrors: /ERR_CONNECTION|ERR_EMPTY|status of 400/ });

browserTest(
  "two pages play a whole game with no server, and carry on after a reload or a closed tab",
  async ({ visit }) => {
    const pages = [await directly(visit), await directly(visit)];
    await shakeHands(...pages);
    await playMoves(pages, 0, 7);
    await pages[1].reload();
    await see(pages[0], "Not connected");
    await shakeHands(pages[1], pages[0]);
    await playMoves(pages, 7, 10);

    // Whoever has lost the game gets it back, whichever of the two invites.
    await pages[0].close();
    pages[0] = await directly(visit);
    await shakeHands(pages[1], pages[0]);
    await playMoves(pages, 10, 13);
    await pages[1].close();
    pages[1] = await directly(visit);
    const invite = await inviteOf(pages[1]);
    await enter(
      pages[1],
      await newCode(pages[0], () => enter(pages[0], invite).then(() => answer(pages[0], "Carry on with mine"))),
    );
    await playMoves(pages, 13, MOVES.length);
    await rematchAndResign(pages);
    await press(pages[0], "Leave");
    await answer(pages[0], "Leave");
    await see(pages[1], "Your friend has left");
  },
);

browserTest(
  "one's own, doubled, crossed and stale codes are each named, and a new invite still connects",
  async ({ visit }) => {
    const pages = [await directly(visit), await directly(visit)], [first, second] = pages;
    const invites = [await inviteOf(first), await inviteOf(second)];
    await enter(first, invites[0]);
    await see(first, "That is your own code");
    await enter(first, invites[1].slice(0, -40));
    await see(first, "not a whole invite");
    for (const field of ["game", "sender", "invite"]) {
      await enter(first, invites[0]);
      await see(first, "That is your own code");
      await enter(first, btoa(JSON.stringify({ ...JSON.parse(atob(invites[1])), [field]: undefined })));
      await see(first, "both of you should reload");
    }
    const replies = [await replyOf(first, invites[1]), await replyOf(second, invites[0])];
    await enter(first, invites[1]);
    await see(first, "answered this invite already");
    await enter(first, replies[1]);
    await see(first, "they crossed");
    const stale = await replyOf(second, await inviteOf(first));
    const invite = await inviteOf(first);
    await enter(first, stale);
    await see(first, "no longer open");
    await enter(first, await replyOf(second, invite));
    await first.locator(PLAYABLE).or(first.getByText("Player 1 (Friend) to move")).first().waitFor();
  },
);

browserTest("a dropped direct game is told on any screen, and Back declines a question", async ({ visit }) => {
  const [own, friend] = [await directly(visit), await directly(visit)];
  await shakeHands(own, friend);
  await playMoves([own, friend], 0, 2);
  await goTo(own, "Learn");
  await friend.reload();
  await see(own, "Not connected");
  await goTo(own, "Go to the game");

  await enter(own, await inviteOf(await directly(visit)));
  await see(own, "This invite is for another game");
  await own.goBack();
  await own.goForward();
  await see(own, "Send this reply back");
  await shakeHands(own, friend);
  await playMoves([own, friend], 2, 4);
  await press(friend, "Leave");
  await answer(friend, "Leave");
  await see(own, "Your friend has left");
  await own.reload();
  await see(own, "Your friend has left");
});
