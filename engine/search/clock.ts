// Playing on a clock. Times are in milliseconds, and the increment is added for each sowing, extra turns included.
import { InputError } from "../errors.ts";
import type { GameState } from "../rules/game_state.ts";
import type { Side } from "../rules/sowing.ts";
import { quote } from "../text.ts";
import type { Player } from "./players.ts";

export interface TimeControl {
  base: number;
  increment: number;
}

/** The clocks that people can choose. */
export const TIME_CONTROLS: Readonly<Record<string, TimeControl | null>> = {
  casual: null,
  bullet: { base: 60_000, increment: 1000 },
  blitz: { base: 180_000, increment: 2000 },
  rapid: { base: 300_000, increment: 3000 },
};

/** It goes by timestamps, never by counting ticks, so it stays right while a tab sleeps. */
export interface Clock {
  /** For P1 and P2, as of `since`. */
  left: number[];
  increment: number;
  /** When the mover's time began to run, or null while it stands still. */
  since: number | null;
}

export const newClock = ({ base, increment }: TimeControl): Clock => ({ left: [base, base], increment, since: null });

export function timesLeft({ left, since }: Clock, mover: Side, now: number): number[] {
  return left.with(mover - 1, Math.max(left[mover - 1] - Math.max(now - (since ?? now), 0), 0));
}

export function stopped(clock: Clock, mover: Side, now: number): Clock {
  return { ...clock, left: timesLeft(clock, mover, now), since: null };
}

/** The clock, standing still, after a move that was made now. */
export function afterMove(clock: Clock, mover: Side, now: number): Clock {
  const left = timesLeft(clock, mover, now);
  return { ...clock, left: left.with(mover - 1, left[mover - 1] + clock.increment), since: null };
}

/** Kept back for the time it takes a move to arrive. */
const OVERHEAD = 30;

/** How long to think. Most goes on the opening, since later moves are proven at once. */
export function allotTime(state: GameState, left: number, increment: number): number {
  const usable = Math.max(left - OVERHEAD, 0);
  return Math.max(Math.floor(Math.min(usable / (6 + state.stonesInPlay / 4) + 0.7 * increment, usable / 2)), 1);
}

/** The player with a time limit in place of its own. A limit on depth or nodes still holds. */
export const withTime = (player: Player, time: number): Player =>
  player.level === "perfect" ? player : { ...player, time };

export const DAY_MILLISECONDS = 86_400_000;

/** Reads seconds, such as `10+0.1`. */
export function parseTimeControl(name: string, text: string): TimeControl {
  const seconds = /^\d*\.?\d+(\+\d*\.?\d+)?$/.test(text) ? text.split("+") : [];
  const [base = 0, increment = 0] = seconds.map((part) => Math.round(1000 * Number(part)));
  if (base < 1 || base + increment > DAY_MILLISECONDS) {
    throw new InputError(`${name} takes seconds such as 10+0.1, up to a day, not ${quote(text)}`);
  }
  return { base, increment };
}

/** As MPGN's `TimeControl` tag has it, in seconds. */
export const timeControlText = ({ base, increment }: TimeControl): string => `${base / 1000}+${increment / 1000}`;
