// Two people, in a room or connected directly.
import { GameState } from "../../engine/mod.ts";
import { randomMoves } from "../helpers.ts";
import { press, see, seeBoard, sowPit } from "./browser.ts";

export const START = GameState.start();
export const MOVES = randomMoves(START, 3);

/** `pages` are P1's and P2's. */
export async function playMoves(pages, from, to) {
  for (let ply = from; ply < to; ply++) await sowPit(pages[MOVES[ply] < 7 ? 0 : 1], MOVES[ply]);
  for (const page of pages) await seeBoard(page, START.after(...MOVES.slice(0, to)));
}

export async function createRoom(host) {
  await host.getByLabel("Clock").selectOption("rapid");
  await press(host, "Create a room");
  await see(host, "Waiting for your friend");
  return await host.locator("b.code").textContent();
}

export async function directly(visit) {
  const page = await visit("#friends", { permissions: ["microphone"] });
  await press(page, "Connect directly");
  return page;
}

/** The code that a page shows once something has been done there. */
export async function newCode(page, act) {
  const field = page.locator("textarea[readonly]"), [old] = await field.allTextContents();
  await act();
  await page.waitForFunction((old) => (document.querySelector("textarea[readonly]")?.value ?? old) !== old, old);
  return await field.inputValue();
}

export async function enter(page, code) {
  await page.getByLabel("Paste your friend's").fill(code);
  await press(page, "Connect");
}

export const inviteOf = (page) => newCode(page, () => press(page, "Make an invite"));
export const replyOf = (page, invite) => newCode(page, () => enter(page, invite));
export const shakeHands = async (inviter, invited) =>
  await enter(inviter, await replyOf(invited, await inviteOf(inviter)));
