// What a room and a direct connection have in common: the link to a friend, and the record of the game.
import { today } from "../../../../engine/notation/dates.ts";
import type { Game } from "../../../../engine/notation/game.ts";
import { recordOf } from "../../../../engine/notation/results.ts";
import type { Child } from "../../dom.ts";
import { isKeptAs, keepRecent, recentGame } from "../../kept/recent.ts";
import type { RemoteGame } from "../../kept/seats.ts";
import { words } from "../../words/words.ts";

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

export const isSettled = ({ game, end }: RemoteGame): boolean => end !== null || game.stateAt().gameOver;

export function resigned(remote: RemoteGame): RemoteGame {
  return isSettled(remote) ? remote : { ...remote, end: { loser: remote.side, cause: "resignation" } };
}

/** A game is first kept at its first move, which gives it its date. */
export function recordOfRemote({ id, game, end, timeControl }: RemoteGame): Game {
  const date = recentGame(id)?.game.tags.Date ?? today();
  return recordOf(game.toGame(), { names: [1, 2].map(words().player), date, timeControl, end });
}

export function keepRemote(remote: RemoteGame): void {
  if (remote.game.moves.length === 0) return;
  const { id, side } = remote, record = recordOfRemote(remote);
  if (!isKeptAs(id, record)) keepRecent(id, "friends", record, { side });
}
