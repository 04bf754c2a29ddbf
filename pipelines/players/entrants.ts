// Who plays: our own players, and guests.
import { type Check, checkThat } from "../../engine/checks.ts";
import type { Bot } from "../../engine/search/bot.ts";
import type { TimeControl } from "../../engine/search/clock.ts";
import type { MoveLimits, Player } from "../../engine/search/players.ts";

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
