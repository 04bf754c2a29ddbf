// A game through a room on the server, which checks the moves and keeps the clocks.
import { timesLeft } from "../../../../engine/search/clock.ts";
import type { Child } from "../../dom.ts";
import { ownSeats, type RemoteGame, seat } from "../../kept/seats.ts";
import { invitation } from "./invitation.ts";
import { type Holdup, isForGood, type Link } from "./link.ts";
import { RoomClient } from "./room_client.ts";

export class RoomLink implements Link {
  readonly #client = new RoomClient({ room: seat.value.room, token: seat.value.token }, seat.value.last);
  readonly #leaving = new AbortController();

  constructor(onNews: () => void) {
    this.#client.onNews = () => {
      seat.save({ last: this.#client.confirmed });
      onNews();
    };
    ownSeats.follow(this.#leaving.signal, onNews);
  }

  get remote(): RemoteGame | null {
    return this.#client.remote;
  }

  get holdup(): Holdup | undefined {
    const { trouble, outbox, confirmed } = this.#client;
    if (trouble === "reconnecting" && outbox.unsent.length > 0) return "unsent";
    return trouble ?? (confirmed?.isWaiting ? "waitingForFriend" : undefined);
  }

  get canAct(): boolean {
    const { trouble, confirmed } = this.#client;
    return confirmed !== null && !confirmed.isWaiting && !isForGood(trouble);
  }

  /** Our clock runs until the server has our move. */
  timesLeft(now: number): number[] | undefined {
    const { clock, game } = this.#client.confirmed ?? {};
    return clock ? timesLeft(clock, game!.stateAt().player, now) : undefined;
  }

  details(): Child {
    return !isForGood(this.holdup) && invitation(this.#client.seat.room);
  }

  move(pit: number): void {
    const { round, game } = this.remote!;
    this.#client.act({ kind: "move", round, seq: game.moves.length, pit });
  }

  resign(): void {
    this.#client.act({ kind: "resign", round: this.remote!.round });
  }

  rematch(): void {
    this.#client.act({ kind: "rematch", round: this.remote!.round });
  }

  /** The room must be told, or the friend would wait for someone who cannot come back. */
  leave(): void {
    this.#leaving.abort();
    this.#client.finishInBackground();
    seat.save({ room: "", token: "", last: null });
    if (!isForGood(this.holdup)) this.#client.act({ kind: "leave" });
  }
}
