// A player that someone writes as a function.
import type { GameState } from "../rules/game_state.ts";

export interface BotContext {
  /** Those that were set. `time` is the milliseconds for this move, on a clock too. */
  limits: { depth?: number; nodes?: number; time?: number };
  /** As `Math.random`, but following from the run's seed, the game and the move. */
  random(): number;
  /** Its definition's `option.NAME` values. */
  options: Record<string, string>;
}

/** A pit, with what is to be recorded beside it. */
export interface BotMove {
  pit: number;
  /** The final margin that it expects, in stones. It counts as an estimate. */
  value?: number;
  depth?: number;
  nodes?: number;
}

/** Chooses one of `state.legal`. It is never asked about a finished game. */
export type Bot = (state: GameState, context: BotContext) => number | BotMove | Promise<number | BotMove>;
