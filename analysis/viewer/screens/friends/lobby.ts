// Choosing how to play a friend.
import { TIME_CONTROLS } from "../../../../engine/search/clock.ts";
import { button, fill, h, row, select } from "../../dom.ts";
import { type OwnSeat, ownSeats, seat } from "../../kept/seats.ts";
import { agrees, toast } from "../../parts/notices.ts";
import { reasonOf, reworded, words } from "../../words/words.ts";
import { sharedHosts } from "./invitation.ts";
import { isForGood, isSettled } from "./link.ts";
import { keepSeat } from "./outbox.ts";
import { peer } from "./peer_link.ts";
import { askServer } from "./room_server.ts";
import { currentLink, leaveGame, leaveWarning } from "./session.ts";

/** This browser's seats, the latest first, without those that were left. */
function openSeats(): OwnSeat[] {
  return ownSeats.value.seats.filter(({ actions = [] }) => !actions.some(({ kind }) => kind === "leave"));
}

function takeSeat({ room, token, actions }: OwnSeat): void {
  seat.save({ room, token, last: null });
  keepSeat({ room, token, actions });
}

/** Takes the guest's seat, or goes back to this browser's own. */
export async function enterRoom(code: string): Promise<void> {
  const say = words(), room = code.trim().toUpperCase(), link = currentLink();
  const own = openSeats().find((own) => own.room === room);
  if (room && seat.value.room === room) return;
  // At the shared address, a browser does not know of the seat that it took at its own.
  const mayBeHost = !own && (await sharedHosts()).includes(location.hostname);
  if (mayBeHost && !await agrees(say.ownMachine, say.joinAsFriend)) return;
  const isKnownToBeOver = link?.holdup ? isForGood(link.holdup) : link?.remote && isSettled(link.remote);
  const isPlaying = link && !isKnownToBeOver;
  if (isPlaying && !await agrees(`${say.leaveForRoom(room)} ${leaveWarning()}`, say.leave)) return;
  const taken = own ?? await askServer("room/join", { room });
  leaveGame();
  takeSeat(taken);
  if (own) toast(say.ownSeat);
}

export function lobby(signal: AbortSignal, onChoice: () => void): HTMLElement[] {
  const say = words();
  const limits = { maxlength: 6, size: 6, autocapitalize: "characters", required: true };
  const code = h("input", { type: "text", class: "code", "aria-label": say.roomCode, ...limits });
  const problem = h("p", { class: "problem", role: "alert" });
  let timeControl = "casual";
  let isWaiting = false;

  async function attempt(work: () => Promise<void>): Promise<void> {
    if (isWaiting) return;
    isWaiting = true;
    await work().then(onChoice, async (error) => problem.textContent = await reworded(reasonOf(error)));
    isWaiting = false;
  }

  async function createRoom(): Promise<void> {
    takeSeat(await askServer("room/create", { protected: true, clock: TIME_CONTROLS[timeControl] }));
  }

  function onsubmit(event: Event): void {
    event.preventDefault();
    attempt(() => enterRoom(code.value));
  }

  const create = row(
    select(say.clock, say.clocks as Record<string, string>, timeControl, (choice) => timeControl = choice),
    button(say.createRoom, () => attempt(createRoom), { class: "primary" }),
  );
  const codeField = h("label", { class: "field" }, say.roomCode, code);
  const join = h("form", { class: "row", onsubmit }, codeField, h("button", {}, say.join));
  const back = row();
  function offerWayBack(): void {
    const [own] = openSeats();
    fill(back, own && button(say.backToRoom(own.room), () => attempt(() => enterRoom(own.room))));
  }
  offerWayBack();
  ownSeats.follow(signal, offerWayBack);
  const connect = row(button(say.connectDirectly, () => (peer.save({ active: true }), onChoice())));
  const section = (title: string, help: string, ...controls: HTMLElement[]): HTMLElement =>
    h("section", { class: "stack card" }, h("h2", {}, title), h("p", {}, help), controls);
  return [
    section(say.inARoom, say.roomHelp, create, join, back, problem),
    section(say.directly, say.directHelp, connect),
  ];
}
