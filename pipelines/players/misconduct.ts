// What players did wrong in a run: games that they forfeited, and moves that took longer than their limit.
import { count, plural } from "../system/terminal/format.ts";
import type { Entrant } from "./entrants.ts";

/** The games that a player forfeited in one way, with the first one's cause. */
export interface Forfeits {
  player: string;
  games: number;
  cause: string;
}

/** A player's moves that went well past the time for each. Times are in milliseconds. */
export interface Overruns {
  player: string;
  moves: number;
  limit: number;
  longest: number;
}

/** A busy machine alone can cost this much. */
const MARGIN = { share: 0.1, milliseconds: 30 };

export const isOverrun = ({ time }: Entrant, milliseconds: number): boolean =>
  time !== undefined && milliseconds > time * (1 + MARGIN.share) + MARGIN.milliseconds;

export class Misconduct {
  readonly #forfeits = new Map<string, Forfeits>();
  readonly #overruns = new Map<string, Overruns>();

  get forfeits(): Forfeits[] {
    return [...this.#forfeits.values()];
  }

  get overruns(): Overruns[] {
    return [...this.#overruns.values()];
  }

  noteForfeit({ name: player }: Entrant, cause: string): void {
    this.#forfeits.getOrInsert(`${player} ${cause.split(/\W/)[0]}`, { player, games: 0, cause }).games++;
  }

  /** For a move that was not on a clock. */
  noteTime(entrant: Entrant, milliseconds: number): void {
    if (!isOverrun(entrant, milliseconds)) return;
    const { name: player, time } = entrant;
    const overruns = this.#overruns.getOrInsert(player, { player, moves: 0, limit: time!, longest: 0 });
    overruns.moves++;
    overruns.longest = Math.max(overruns.longest, Math.round(milliseconds));
  }
}

export const forfeitText = ({ player, games, cause }: Forfeits, unit = "game"): string =>
  `${player} forfeited ${plural(games, unit)}: ${cause}`;

export const overrunText = ({ player, moves, limit, longest }: Overruns): string =>
  `${player} overran its time limit of ${count(limit)} ms on ${plural(moves, "move")}, and took up to ${
    count(longest)
  } ms`;
