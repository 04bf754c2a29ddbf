// What a seat tells its room. An action is stored before it is sent, and is sent until the server has answered, so that
// neither a lost connection nor a reload loses it. It names its round and move, so it cannot act twice or late.
import type { Side } from "../../../../engine/rules/sowing.ts";
import { DAY_MILLISECONDS, timeControlText } from "../../../../engine/search/clock.ts";
import { sleep } from "../../dom.ts";
import { CheckedGame } from "../../kept/checked_game.ts";
import { type OwnSeat, ownSeats, type RemoteGame, type RoomAction } from "../../kept/seats.ts";
import { keepRemote } from "./remote_game.ts";
import { askServer, Refusal } from "./room_server.ts";

const MOST_SEATS = 30;
const RETRY_MILLISECONDS = 1000;

export interface RoomNews {
  remote: RemoteGame;
  /** The sides that have left. */
  left: Side[];
  /** The actions that the server had answered by then. */
  answered: RoomAction[];
}

/** The requests that are on their way or answered, by seat and action. */
const requests = new Map<string, Promise<void>>();

const otherSeats = (token: string): OwnSeat[] => ownSeats.value.seats.filter((own) => own.token !== token);

export const keepSeat = (own: OwnSeat): void =>
  ownSeats.save({ seats: [own, ...otherSeats(own.token)].slice(0, MOST_SEATS) });

export const forgetSeat = ({ token }: OwnSeat): void => ownSeats.save({ seats: otherSeats(token) });

/** As it is stored now, since another tab may hold the same seat. */
const latest = (own: OwnSeat): OwnSeat => ownSeats.value.seats.find(({ token }) => token === own.token) ?? own;

export const unsentBy = (own: OwnSeat): RoomAction[] => latest(own).unsent ?? [];

export function queue(own: OwnSeat, action: RoomAction): void {
  keepSeat({ ...latest(own), unsent: [...unsentBy(own), action] });
}

export function dequeue(own: OwnSeat, answered: RoomAction[]): void {
  const done = answered.map((action) => JSON.stringify(action));
  const unsent = unsentBy(own).filter((action) => !done.includes(JSON.stringify(action)));
  if (unsent.length < unsentBy(own).length) keepSeat({ ...latest(own), unsent });
}

/** A refusal is an answer too. The poll shows what came of it. */
function send({ room, token }: OwnSeat, { kind, ...fields }: RoomAction): Promise<void> {
  const key = JSON.stringify([token, kind, fields]);
  const request = requests.get(key) ?? askServer(`room/${kind}`, { room, token, ...fields }).catch((error) => {
    if (error instanceof Refusal) return;
    requests.delete(key);
    throw error;
  });
  requests.set(key, request);
  return request;
}

// deno-lint-ignore no-explicit-any -- the server's reply
function remoteOf({ token }: OwnSeat, { round, player, moves, end, clock, rematch, guest_joined }: any): RemoteGame {
  return {
    id: `${token.slice(0, 8)} ${round}`,
    round,
    side: player + 1 as Side,
    game: CheckedGame.bare(moves.map(({ pit }: { pit: number }) => pit)),
    end: end && { loser: end.loser + 1, cause: end.cause },
    clock: clock && { left: clock.left, increment: clock.increment, since: clock.running ? Date.now() : null },
    timeControl: clock ? timeControlText(clock) : undefined,
    rematch: rematch.map((player: number) => player + 1),
    isWaiting: !guest_joined,
  };
}

/** Sends what is unsent, and then asks how the room stands. It throws a `Refusal` if the room is gone. */
export async function exchange(own: OwnSeat): Promise<RoomNews> {
  const answered = unsentBy(own);
  for (const action of answered) await send(own, action);
  const reply = await askServer(`room/poll?room=${own.room}&token=${own.token}`);
  return { remote: remoteOf(own, reply), left: reply.left.map((player: number) => player + 1), answered };
}

/** The friend would otherwise wait for someone who cannot come back. The room's last word is the game's record. */
async function sendLeave(own: OwnSeat): Promise<void> {
  while (Date.now() - own.leftAt! < DAY_MILLISECONDS) {
    try {
      keepRemote((await exchange(own)).remote);
      break;
    } catch (error) {
      if (error instanceof Refusal) break;
      await sleep(RETRY_MILLISECONDS);
    }
  }
  forgetSeat(own);
}

export function leaveRoom(own: OwnSeat): void {
  keepSeat({ ...latest(own), leftAt: Date.now() });
  queue(own, { kind: "leave" });
  sendLeave(latest(own));
}

/** For the rooms that were left, but not told so before the page closed. */
export function sendLeaves(): void {
  for (const own of ownSeats.value.seats) if (own.leftAt) sendLeave(own);
}
