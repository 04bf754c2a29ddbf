// Turns a proven value into the two strategies of a certificate. A strategy is only a list of moves, so the walk here
// must meet positions in the very order that a checker does: see docs/certificate.md.
import { NO_PIT } from "../kernel/exports.ts";
import type { Kernel } from "../kernel/kernel.ts";
import { Trail } from "../kernel/trail.ts";
import type { GameState } from "../rules/game_state.ts";
import { MAX_STONES } from "../rules/sowing.ts";
import type { Prover } from "./prover.ts";

/** The mover's, then the opponent's. Each move is a pit's place in its row, 0 to 5. */
export interface Strategies {
  atLeast: Uint8Array;
  atMost: Uint8Array;
}

export interface StrategyOptions {
  /** In each strategy. */
  mostMoves: number;
  /** Called after each move that is chosen. */
  onMove?: () => void;
}

class TooManyMoves extends Error {}

/** One side's strategy in the making. Gains are that side's, from the trail's position to the end of the game. */
class Strategy {
  readonly #moves: Uint8Array;
  #length = 0;
  /** By stones in play, since one Map would fill: what the moves so far are sure to gain in each of our positions. */
  readonly #sureGains = Array.from({ length: MAX_STONES + 1 }, () => new Map<number, number>());

  constructor(
    private readonly kernel: Kernel,
    private readonly trail: Trail,
    private readonly options: StrategyOptions,
  ) {
    this.#moves = new Uint8Array(options.mostMoves);
  }

  get moves(): Uint8Array {
    return this.#moves.slice(0, this.#length);
  }

  /** A gain that the strategy is sure of. If it may grow, it does until that is what is needed. */
  secure(needed: number, isOurTurn: boolean, mayGrow: boolean): number {
    const { trail, kernel } = this;
    const stones = trail.stonesInPlay;
    if (needed <= -stones) return -stones;
    if (stones <= kernel.tableStones) return (isOurTurn ? 1 : -1) * kernel.exports.reaches(0);
    if (!isOurTurn) return this.#againstEveryReply(needed, mayGrow);

    const { number } = trail;
    const known = this.#sureGains[stones].get(number) ?? -stones;
    if (known >= needed || !mayGrow) return known;
    const pit = this.#choose(needed);
    if (this.#length === this.#moves.length) throw new TooManyMoves();
    this.#moves[this.#length++] = pit;
    this.options.onMove?.();
    const gain = this.#after(pit, needed, true, true);
    this.#sureGains[stones].set(number, gain);
    return gain;
  }

  #after(pit: number, needed: number, isOurMove: boolean, mayGrow: boolean): number {
    const { trail } = this;
    trail.play(pit);
    const atOnce = isOurMove ? trail.gain : -trail.gain;
    const later = this.secure(needed - atOnce, isOurMove === trail.movesAgain, mayGrow);
    trail.takeBack();
    return atOnce + later;
  }

  #againstEveryReply(needed: number, mayGrow: boolean): number {
    let least = Infinity;
    for (let pit = 0; pit < 6 && least >= needed; pit++) {
      if (this.trail.isLegal(pit)) least = Math.min(least, this.#after(pit, needed, false, mayGrow));
    }
    return least;
  }

  /** A move that needs no further ones saves a fifth of a certificate. Otherwise the solver's has a small proof. */
  #choose(needed: number): number {
    for (let pit = 0; pit < 6; pit++) {
      if (this.trail.isLegal(pit) && this.#after(pit, needed, true, false) >= needed) return pit;
    }
    const { exports } = this.kernel;
    const isReached = exports.reaches(needed) >= needed;
    if (!isReached || exports.provingPit.value === NO_PIT) throw new Error("a proven value has no move that holds it");
    return exports.provingPit.value;
  }
}

export function findStrategies(
  prover: Prover,
  state: GameState,
  value: number,
  options: StrategyOptions,
): Strategies | undefined {
  const { kernel, hash } = prover;
  hash.use();
  kernel.mustStop = () => false;
  kernel.exports.allowNodes(Infinity);

  function movesThatGain(needed: number, isMover: boolean): Uint8Array {
    const strategy = new Strategy(kernel, new Trail(kernel, state), options);
    if (strategy.secure(needed, isMover, true) < needed) throw new Error(`${value} is not the value of ${state}`);
    return strategy.moves;
  }

  try {
    return { atLeast: movesThatGain(value - state.lead, true), atMost: movesThatGain(state.lead - value, false) };
  } catch (error) {
    if (!(error instanceof TooManyMoves)) throw error;
  }
}
