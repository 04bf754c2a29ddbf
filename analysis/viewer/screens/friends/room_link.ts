// A game through a room on the server, which checks the moves and keeps the clocks.
import type { Side } from "../../../../engine/rules/sowing.ts";
import type { TimeControl } from "../../../../engine/search/clock.ts";
import { button, h, row, sleep } from "../../dom.ts";
import { Saved } from "../../kept/saved.ts";
import { toast } from "../../parts/notices.ts";
import { copyText, linkTo } from "../../parts/share.ts";
import { words } from "../../words/words.ts";
import type { Link, OnGame, RemoteGame } from "./link.ts";

const POLL_MILLISECONDS = 400;

/** Each tab has its own seat. */
export const seat = new Saved("seat", { room: "", token: "" }, { perTab: true });

class Refusal extends Error {}

// deno-lint-ignore no-explicit-any -- each route has its own reply
async function call(route: string, body?: object): Promise<any> {
  const response = await fetch(`api/room/${route}`, {
    ...body && { method: "POST", body: JSON.stringify(body) },
    signal: AbortSignal.timeout(8000),
  });
  const reply = await response.json().catch(() => ({ error: words().noServer }));
  if (!response.ok) throw response.status === 400 ? new Refusal(reply.error) : new Error(reply.error);
  return reply;
}

/** The browser keeps the latest one too, so that a closed tab can come back by the link. */
const lastSeat = new Saved("last-seat", { room: "", token: "" });

function takeSeat({ room, token }: { room: string; token: string }): void {
  seat.save({ room, token });
  lastSeat.save({ room, token });
}

export const createRoom = async (clock: TimeControl | null): Promise<void> =>
  takeSeat(await call("create", { protected: true, clock }));

export async function joinRoom(code: string): Promise<void> {
  const room = code.trim().toUpperCase();
  if (seat.value.room === room) return;
  // If the room is full, one of its seats may be this browser's own.
  const returning = (error: Error) => lastSeat.value.room === room ? lastSeat.value : Promise.reject(error);
  takeSeat(await call("join", { room }).catch(returning));
}

export function roomLink(signal: AbortSignal, onGame: OnGame, onGone: () => void): Link {
  const say = words(), { room, token } = seat.value;
  let game: RemoteGame | undefined, asked = 0;

  async function poll(): Promise<void> {
    const mine = ++asked;
    try {
      const reply = await call(`poll?room=${room}&token=${token}`);
      if (mine !== asked || signal.aborted) return;
      game = {
        round: reply.round,
        side: reply.player + 1 as Side,
        moves: reply.moves.map(({ pit }: { pit: number }) => pit),
        end: reply.end && { loser: reply.end.loser + 1, cause: reply.end.cause },
        clock: reply.clock &&
          { left: reply.clock.left, increment: reply.clock.increment, since: reply.clock.running ? Date.now() : null },
        rematch: reply.rematch.map((player: number) => player + 1),
        waiting: reply.guest_joined ? undefined : say.waitingForFriend,
      };
      onGame(game);
    } catch (error) {
      if (!(error instanceof Refusal)) return game && onGame({ ...game, waiting: say.reconnecting });
      toast(error.message);
      seat.save({ room: "", token: "" });
      onGone();
    }
  }

  const act = (route: string, more = {}): void =>
    void call(route, { room, token, player: game!.side - 1, ...more }).catch(({ message }) => toast(message)).then(
      poll,
    );
  const copyInvite = (): Promise<void> => copyText(linkTo(`friends?room=${room}`));
  (async () => {
    while (!signal.aborted) await poll().then(() => sleep(POLL_MILLISECONDS));
  })();
  return {
    details: () => row(say.roomCode, h("b", { class: "code" }, room), button(say.copyInvite, copyInvite)),
    move: (pit) => act("move", { pit }),
    resign: () => act("resign"),
    rematch: () => act("rematch"),
    leave: () => seat.save({ room: "", token: "" }),
  };
}
