// This tab's one game with a friend. It goes on while another screen is open, and says so there.
import type { Game } from "../../../../engine/notation/game.ts";
import { recordOf } from "../../../../engine/notation/results.ts";
import { h } from "../../dom.ts";
import { keepRecent } from "../../kept/recent.ts";
import { type RemoteGame, seat } from "../../kept/seats.ts";
import { showNotice, withdrawNotice } from "../../parts/notices.ts";
import { playSound } from "../../parts/sounds.ts";
import { words } from "../../words/words.ts";
import { type Holdup, isForGood, type Link } from "./link.ts";
import { peer, PeerLink } from "./peer_link.ts";
import { RoomLink } from "./room_link.ts";

/** Fires `news` when anything but the time on a clock has changed. */
export const sessionEvents = new EventTarget();

let link: Link | undefined;
let gist = "";
/** Whether the Friends screen has been open since the latest news. */
let wasSeen = true;

export const isSettled = ({ game, end }: RemoteGame): boolean => end !== null || game.stateAt().gameOver;

export function recordOfRemote({ game, end }: RemoteGame): Game {
  return recordOf(game.start, [...game.moves], [1, 2].map(words().player), end);
}

/** What someone on another screen needs to know, as a key of the page's words. */
function reminder(): Holdup | "friendGameOver" | "yourTurn" | "yourClockRuns" | undefined {
  const { remote, holdup } = link ?? {};
  const isCutOff = holdup === "reconnecting" || (holdup === "notConnected" && remote!.game.moves.length > 0);
  if (isForGood(holdup) || isCutOff) return holdup;
  if (!remote || holdup) return undefined;
  if (isSettled(remote)) return "friendGameOver";
  if (remote.game.stateAt().player === remote.side) return remote.clock ? "yourClockRuns" : "yourTurn";
}

function remind(): void {
  const isHere = location.hash.startsWith("#friends");
  wasSeen ||= isHere;
  const key = isHere ? undefined : reminder();
  if (!key || (wasSeen && !key.startsWith("your"))) return withdrawNotice("friend");
  showNotice("friend", () => [words()[key], h("a", { class: "button primary", href: "#friends" }, words().goToGame)]);
}

function onNews(): void {
  const { remote, holdup } = link ?? {};
  const latest = JSON.stringify([holdup, { ...remote, clock: null }]);
  if (latest === gist) return;
  gist = latest;
  wasSeen = false;
  if (remote?.game.moves.length) keepRecent(remote.id, "friends", recordOfRemote(remote));
  remind();
  if ((!wasSeen || document.hidden) && reminder()?.startsWith("your")) playSound("extraTurn");
  sessionEvents.dispatchEvent(new Event("news"));
}

/** Takes up the seat or the direct game that this tab has stored, if it has one. */
export function currentLink(): Link | undefined {
  return link ??= seat.value.room ? new RoomLink(onNews) : peer.value.active ? new PeerLink(onNews) : undefined;
}

export function leaveGame(): void {
  const remote = link?.remote;
  if (remote?.game.moves.length && !isSettled(remote) && !link?.holdup) {
    keepRecent(remote.id, "friends", recordOfRemote({ ...remote, end: { loser: remote.side, cause: "resignation" } }));
  }
  link?.leave();
  [link, gist] = [undefined, ""];
}

addEventListener("hashchange", remind);
