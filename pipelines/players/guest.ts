// A guest is a player that is not ours: a MUI engine, a module or a function.
import type { Line } from "../../engine/notation/game.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import type { MoveLimits } from "../../engine/search/players.ts";
import type { GoLimits } from "./protocol/go.ts";
import type { SearchInfo } from "./protocol/info.ts";

/** What a guest did wrong, as a phrase that follows its name. */
export class EngineFault extends Error {}

/** Begins the line in which a module's host says what the module did wrong. */
export const FAULT_PREFIX = "info string fault: ";

/** Gets each line that is sent to an engine (>), and that it writes to stdout (<) or stderr (!). */
export type DialogueLog = (direction: ">" | "<" | "!", line: string) => void;

export interface MoveRequest {
  /** The game so far. */
  line: Line;
  state: GameState;
  limits: MoveLimits;
  seed: number;
  clocks?: Pick<GoLimits, "wtime" | "btime" | "winc" | "binc">;
}

export interface GuestMove extends SearchInfo {
  pit: number;
}

export interface Guest {
  newGame(log?: DialogueLog): Promise<void>;
  /** A legal move, or else an `EngineFault`. */
  move(request: MoveRequest): Promise<GuestMove>;
  /** The next game starts it afresh. */
  /** Takes its secrets and full paths out of what it was told or has said. */
  redact?(text: string): string;
  dismiss(): Promise<void>;
}

/** For a move that has no time limit of its own. */
export const DEFAULT_TIMEOUT = 15_000;
const GRACE_MILLISECONDS = 2000;

/** The milliseconds after which a guest has hung. On a clock, the clock decides. */
export function patienceFor(request: Omit<MoveRequest, "line" | "seed">, timeout = DEFAULT_TIMEOUT): number {
  const { state, limits, clocks } = request;
  const left = state.player === 1 ? clocks?.wtime : clocks?.btime;
  return left !== undefined ? left + 2 : limits.time ? 1.5 * limits.time + GRACE_MILLISECONDS : timeout;
}
