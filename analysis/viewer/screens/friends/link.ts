import type { EarlyEnd } from "../../../../engine/notation/results.ts";
import type { Side } from "../../../../engine/rules/sowing.ts";
import type { Clock } from "../../../../engine/search/clock.ts";
import type { Child } from "../../dom.ts";

/** A game with someone elsewhere, as it stands. */
export interface RemoteGame {
  /** Rises with each rematch. */
  round: number;
  side: Side;
  moves: number[];
  end: EarlyEnd | null;
  clock: Clock | null;
  /** The sides that have asked for a rematch. */
  rematch: Side[];
  /** Why the game cannot go on just now, if it cannot. */
  waiting?: string;
}

/** The way to the other player: a room on a server, or a direct connection. */
export interface Link {
  /** Codes and controls for inviting or reconnecting. */
  details(): Child;
  move(pit: number): void;
  resign(): void;
  rematch(): void;
  leave(): void;
}

export type OnGame = (game: RemoteGame) => void;
