import { wholeNumber } from "./errors.ts";
import { parsePosition } from "./notation/position.ts";
import { DEFAULT_SEED } from "./random.ts";
import type { GameState } from "./rules/game_state.ts";
import type { RulesName } from "./rules/rule_sets.ts";
import { finish, type Task } from "./search/budget.ts";
import { parsePlayer } from "./search/players.ts";
import { type Solution, solve, type SolveOptions } from "./search/solving.ts";
import { type Analysis, forRepeating, type Mind, think, type ThinkOptions } from "./search/thinking.ts";

/** A state, or any text that `parsePosition` reads. */
export type Position = GameState | string;

export interface AnalyzeOptions extends Partial<ThinkOptions> {
  /** A level with its settings, such as `expert:time=100`. The default is `expert`. */
  player?: string;
}

export const MAX_PERFT_DEPTH = 20;

/** Search and proofs for one rule set. It works on one request at a time, and blocks its thread meanwhile. */
export class Engine {
  readonly #mind: Mind;
  readonly #onClose?: () => void;

  /** Not for direct use: call `openEngine`. */
  constructor(mind: Mind, onClose?: () => void) {
    this.#mind = mind;
    this.#onClose = onClose;
  }

  get rules(): RulesName {
    return this.#mind.kernel.shared.plan.rules;
  }

  /** Positions with up to this many stones in play are looked up in the tablebase. */
  get tableStones(): number {
    return this.#mind.kernel.tableStones;
  }

  #state(position: Position): GameState {
    const state = typeof position === "string" ? parsePosition(position, this.rules) : position;
    this.#mind.kernel.setRoot(state); // refuses other rules
    return state;
  }

  /** A player's move, with its value and line. */
  analyze(position: Position, options: AnalyzeOptions = {}): Analysis {
    return finish(this.analyzeInSlices(position, options));
  }

  /**
   * As `analyze`, but pausing after every `slice` nodes. Call `next()` to carry on. If the engine searches for another
   * request meanwhile, `next()` may throw an `InputError`.
   */
  analyzeInSlices(position: Position, options: AnalyzeOptions = {}): Task<Analysis> {
    const player = parsePlayer(options.player ?? "expert");
    const state = this.#state(position);
    const mind = forRepeating(this.#mind, player);
    return think(mind, state, player, { ...options, seed: options.seed ?? DEFAULT_SEED }, true);
  }

  /** The exact value, or the bounds proven so far if a limit is reached first. */
  solve(position: Position, options: SolveOptions = {}): Solution {
    const state = this.#state(position);
    return finish(solve(forRepeating(this.#mind, options), state, options));
  }

  /** The net's estimate of the final margin for the player to move, with no search. */
  estimate(position: Position): number {
    return this.#mind.kernel.estimate(this.#state(position), true);
  }

  /** How many lines of exactly this many sowings there are. */
  perft(position: Position, depth: number): number {
    this.#state(position);
    return wholeNumber("depth", depth, 0, MAX_PERFT_DEPTH) === 0 ? 1 : this.#mind.kernel.exports.perft(depth);
  }

  /** Ends the engine's other threads, if it has any. */
  close(): void {
    this.#onClose?.();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
