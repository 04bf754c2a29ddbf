// Who plays: our own players, and guests. A guest is a user's MUI engine, module or function.
import { type Check, checkThat } from "../../engine/checks.ts";
import type { Line } from "../../engine/notation/game.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import type { Bot } from "../../engine/search/bot.ts";
import type { TimeControl } from "../../engine/search/clock.ts";
import type { MoveLimits, Player } from "../../engine/search/players.ts";
import type { GoLimits, SearchInfo } from "./protocol/commands.ts";

/** A name with its settings, such as `expert:time=100`, or a function, which may be given a name. */
export type PlayerSource = string | Bot | { name: string; play: Bot };

export const PLAYER: Check<PlayerSource> = checkThat(
  "a name, a function, or { name, play }",
  (given) =>
    typeof given === "string" || typeof given === "function" ||
    (typeof given?.name === "string" && typeof given.play === "function"),
);

/** A job names a guest, but never says how to start it. */
export interface GuestEntrant extends MoveLimits {
  name: string;
  engine: string;
  /** Its own, in place of the match's. */
  clock?: TimeControl;
}

export type Entrant = Player | GuestEntrant;

export const isGuest = (entrant: Entrant): entrant is GuestEntrant => "engine" in entrant;

export const ownClockOf = (entrant: Entrant): TimeControl | undefined => isGuest(entrant) ? entrant.clock : undefined;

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
  /** Takes the guest's secrets and full paths out of what it was told or has said. */
  redact?(text: string): string;
  /** Ends the guest's process. The next game starts it afresh. */
  dismiss(): Promise<void>;
}

/** For a move that has no time limit of its own. */
export const DEFAULT_TIMEOUT = 15_000;
const GRACE_MILLISECONDS = 2000;

/** The milliseconds after which a guest has hung. On a clock, the clock decides. */
export function timeoutFor(request: Omit<MoveRequest, "line" | "seed">, timeout = DEFAULT_TIMEOUT): number {
  const { state, limits, clocks } = request;
  const left = state.player === 1 ? clocks?.wtime : clocks?.btime;
  return left !== undefined ? left + 2 : limits.time ? 1.5 * limits.time + GRACE_MILLISECONDS : timeout;
}
