// A game through a room on the server, which checks the moves and keeps the clocks.
import type { Side } from "../../../../engine/rules/sowing.ts";
import { stopped, type TimeControl } from "../../../../engine/search/clock.ts";
import { type Child, sleep } from "../../dom.ts";
import { CheckedGame } from "../../kept/checked_game.ts";
import { ownSeats, type RemoteGame, seat } from "../../kept/seats.ts";
import { invitation } from "./invitation.ts";
import type { Holdup, Link } from "./link.ts";
import { askServer, Refusal } from "./room_server.ts";

const POLL_MILLISECONDS = 400;
const MOST_SEATS = 30;

export const ownSeatIn = (room: string) => ownSeats.value.seats.find((own) => own.room === room);

const otherSeats = (room: string) => ownSeats.value.seats.filter((own) => own.room !== room);

const forgetSeat = (room: string): void => ownSeats.save({ seats: otherSeats(room) });

export function takeSeat({ room, token }: { room: string; token: string }): void {
  seat.save({ room, token, last: null });
  ownSeats.save({ seats: [{ room, token }, ...otherSeats(room)].slice(0, MOST_SEATS) });
}

export const createRoom = (clock: TimeControl | null) => askServer("room/create", { protected: true, clock });

export const joinRoom = (room: string) => askServer("room/join", { room });

export class RoomLink implements Link {
  readonly #seat = { room: seat.value.room, token: seat.value.token };
  remote: RemoteGame | null = seat.value.last;
  holdup: Holdup | undefined = "sending";
  #round = 0;
  #isOver = false;
  #isActing = false;
  /** Only the answer to the latest poll counts. */
  #polls = 0;

  constructor(private readonly onNews: () => void) {
    this.#watch();
  }

  async #watch(): Promise<void> {
    while (!this.#isOver) {
      if (!this.#isActing) await this.#poll();
      await sleep(POLL_MILLISECONDS);
    }
  }

  async #poll(): Promise<void> {
    const mine = ++this.#polls, { room, token } = this.#seat;
    const reply = await askServer(`room/poll?room=${room}&token=${token}`).catch((error: Error) => error);
    if (mine !== this.#polls || this.#isOver) return;
    if (reply instanceof Refusal || reply.left?.includes(reply.player)) this.#lose();
    else if (reply instanceof Error) this.holdup = "reconnecting";
    else this.#hear(reply);
    this.onNews();
  }

  // deno-lint-ignore no-explicit-any -- the server's reply
  #hear({ round, player, moves, end, clock, rematch, left = [], guest_joined: hasGuest }: any): void {
    this.#round = round;
    this.holdup = left.length > 0 ? "friendLeft" : hasGuest ? undefined : "waitingForFriend";
    this.remote = {
      id: `${this.#seat.token.slice(0, 8)} ${round}`,
      side: player + 1 as Side,
      game: CheckedGame.bare(moves.map(({ pit }: { pit: number }) => pit)),
      end: end && { loser: end.loser + 1, cause: end.cause },
      clock: clock && { left: clock.left, increment: clock.increment, since: clock.running ? Date.now() : null },
      rematch: rematch.map((player: number) => player + 1),
    };
    seat.save({ last: this.remote });
  }

  #lose(): void {
    const { remote } = this;
    this.#isOver = true;
    this.holdup = "roomGone";
    if (remote?.clock) {
      this.remote = { ...remote, clock: stopped(remote.clock, remote.game.stateAt().player, remote.clock.since ?? 0) };
    }
    forgetSeat(this.#seat.room);
  }

  /** False if the server did not hear. The next poll shows what came of it. */
  #tell(action: string, more = {}): Promise<boolean> {
    const body = { ...this.#seat, player: (this.remote?.side ?? 1) - 1, round: this.#round, ...more };
    return askServer(`room/${action}`, body).then(() => true, (error) => error instanceof Refusal);
  }

  /** Nothing else can be done until the room has shown what this did. */
  async #act(action: string, more = {}): Promise<void> {
    if (this.#isActing) return;
    this.#isActing = true;
    this.#polls++;
    this.holdup = "sending";
    this.onNews();
    await this.#tell(action, more);
    await this.#poll();
    this.#isActing = false;
  }

  details(): Child {
    return this.holdup !== "roomGone" && invitation(this.#seat.room);
  }

  move(pit: number): void {
    this.#act("move", { pit, seq: this.remote!.game.moves.length });
  }

  resign(): void {
    this.#act("resign");
  }

  rematch(): void {
    this.#act("rematch");
  }

  /** The seat stays ours until the server has heard, or the friend would wait for someone who cannot come back. */
  async leave(): Promise<void> {
    const { room } = this.#seat, wasOver = this.#isOver;
    this.#isOver = true;
    seat.save({ room: "", token: "", last: null });
    while (!wasOver && !await this.#tell("leave")) {
      await sleep(POLL_MILLISECONDS);
      if (seat.value.room === room) return;
    }
    forgetSeat(room);
  }
}
