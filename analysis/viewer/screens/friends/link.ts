import type { Child } from "../../dom.ts";
import type { RemoteGame } from "../../kept/seats.ts";

/** What holds a game up. Each is a key of the page's words. */
export type Holdup =
  | "connecting"
  | "waitingForFriend"
  | "reconnecting"
  | "unsent"
  | "roomGone"
  | "friendLeft"
  | "notConnected";

export const isForGood = (holdup?: Holdup): boolean => holdup === "roomGone" || holdup === "friendLeft";

/** The way to the other player: a room on a server, or a direct connection. It lasts while other screens are open. */
export interface Link {
  /** Null until the first news of it. */
  readonly remote: RemoteGame | null;
  readonly holdup: Holdup | undefined;
  /** Whether a move or a resignation is taken now, to be sent when it can be. Leaving then resigns too. */
  readonly canAct: boolean;
  timesLeft?(now: number): number[] | undefined;
  /** Codes and controls for inviting or reconnecting. */
  details(): Child;
  move(pit: number): void;
  resign(): void;
  rematch(): void;
  /** Tells the other player, if it can, and ends the link. */
  leave(): void;
}
