import type { Child } from "../../dom.ts";
import type { RemoteGame } from "../../kept/seats.ts";

/** Why a game cannot go on. Each is a key of the page's words. */
export type Holdup = "waitingForFriend" | "reconnecting" | "roomGone" | "friendLeft" | "notConnected" | "sending";

export const isForGood = (holdup?: Holdup): boolean => holdup === "roomGone" || holdup === "friendLeft";

/** The way to the other player: a room on a server, or a direct connection. It lasts while other screens are open. */
export interface Link {
  /** Null until the first news of it. */
  readonly remote: RemoteGame | null;
  readonly holdup: Holdup | undefined;
  /** Codes and controls for inviting or reconnecting. */
  details(): Child;
  move(pit: number): void;
  resign(): void;
  rematch(): void;
  /** Tells the other player, if it can, and ends the link. */
  leave(): void;
}
