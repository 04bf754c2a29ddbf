// The rooms in which this browser has a seat.
import type { EarlyEnd } from "../../../engine/notation/results.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import type { Clock } from "../../../engine/search/clock.ts";
import { CheckedGame, type StoredGame } from "./checked_game.ts";
import { Saved } from "./saved.ts";

/** A game with someone elsewhere, as it stands. */
export interface RemoteGame {
  /** It changes with each rematch. */
  id: string;
  side: Side;
  game: CheckedGame;
  end: EarlyEnd | null;
  clock: Clock | null;
  /** The sides that have asked for a rematch. */
  rematch: Side[];
  // Only a room has these.
  round?: number;
  timeControl?: string;
  /** Whether the friend has yet to join. */
  isWaiting?: boolean;
}

export interface RoomAction {
  id: string;
  time: number;
  kind: "move" | "resign" | "rematch" | "leave";
  round?: number;
  seq?: number;
  pit?: number;
  answer?: "taken" | "refused";
}

export interface OwnSeat {
  room: string;
  token: string;
  /** Its outbox: what no poll has shown the outcome of yet, in order. */
  actions?: RoomAction[];
}

/** This tab's seat, with the game as it was last heard of, which is all that is left if the server stops. */
export const seat = new Saved("seat", { room: "", token: "", last: null as RemoteGame | null }, {
  perTab: true,
  revive(stored: { room: string; token: string; last: (Omit<RemoteGame, "game"> & { game: StoredGame }) | null }) {
    return { ...stored, last: stored.last && { ...stored.last, game: CheckedGame.fromJSON(stored.last.game) } };
  },
});

/** Every tab's, the latest first, so that a room's link leads back to one's own seat. Version 1 kept only the latest. */
export const ownSeats = new Saved("last-seat", { seats: [] as OwnSeat[] }, {
  migrations: [(latest: { room: string }) => ({ seats: latest.room ? [latest] : [] })],
});
