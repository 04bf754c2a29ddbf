// This tab's one game with a friend. It goes on while another screen is open, and says so there.
import { h } from "../../dom.ts";
import { ownSeats, seat } from "../../kept/seats.ts";
import { showNotice, withdrawNotice } from "../../parts/notices.ts";
import { playSound } from "../../parts/sounds.ts";
import { words } from "../../words/words.ts";
import { type Holdup, isSettled, type Link } from "./link.ts";
import { peer, PeerLink } from "./peer_link.ts";
import { RoomClient } from "./room_client.ts";
import { RoomLink } from "./room_link.ts";

/** Fires `news` when anything but the time on a clock has changed. */
export const sessionEvents = new EventTarget();

let link: Link | undefined;
/** The link's state at the latest news, as JSON and without the clock. */
let lastState = "";
/** Whether the Friends screen has been open since the latest news. */
let wasSeen = true;

/** What someone on another screen needs to know, as a key of the page's words. */
function reminder(): Holdup | "friendGameOver" | "yourTurn" | "yourClockRuns" | undefined {
  const { remote, holdup } = link ?? {};
  const isBeginning = holdup === "connecting" || holdup === "waitingForFriend" ||
    (holdup === "notConnected" && remote!.game.moves.length === 0);
  if (holdup || !remote) return isBeginning ? undefined : holdup;
  if (isSettled(remote)) return "friendGameOver";
  if (remote.game.stateAt().player === remote.side) return remote.clock ? "yourClockRuns" : "yourTurn";
}

function remind(): void {
  const isHere = location.hash.startsWith("#friends");
  wasSeen ||= isHere;
  const key = isHere ? undefined : reminder();
  if (!key || (wasSeen && !key.startsWith("your") && key !== "unsent")) return withdrawNotice("friend");
  showNotice("friend", () => [words()[key], h("a", { class: "button primary", href: "#friends" }, words().goToGame)]);
}

function onNews(): void {
  const { remote, holdup } = link ?? {};
  const latest = JSON.stringify([holdup, { ...remote, clock: null }]);
  if (latest === lastState) return;
  lastState = latest;
  wasSeen = false;
  remind();
  if ((!wasSeen || document.hidden) && reminder()?.startsWith("your")) playSound("extraTurn");
  sessionEvents.dispatchEvent(new Event("news"));
}

/** Takes up the seat or the direct game that this tab has stored, if it has one. */
export function currentLink(): Link | undefined {
  if (seat.value.room) link ??= new RoomLink(onNews);
  else if (peer.value.active) link ??= new PeerLink(onNews);
  return link;
}

/** Goes back to this tab's room, and sends what closed tabs could not. */
export function resumeRooms(): void {
  if (seat.value.room) currentLink();
  const others = ownSeats.value.seats.filter(({ token, actions }) => token !== seat.value.token && actions?.length);
  for (const { room, token } of others) new RoomClient({ room, token }, null).finishInBackground();
}

/** What leaving will do. A room that is out of reach may have begun a game that we have not heard of. */
export function leaveWarning(): string {
  const say = words(), { remote, holdup, canAct } = link!;
  if (canAct && !isSettled(remote!)) return say.thatResigns;
  return holdup === "connecting" || holdup === "reconnecting" || holdup === "unsent" ? say.mayResign : say.noWayBack;
}

export function leaveGame(): void {
  link?.leave();
  link = undefined;
  lastState = "";
}

addEventListener("hashchange", remind);
