import { type Check, checkThat, refuse, shown, whole } from "../checks.ts";
import { InputError } from "../errors.ts";
import { fault } from "../messages/faults.ts";
import { total, unsignedZero } from "../numbers.ts";
import { parseRules, RULE_SETS, type RulesName } from "./rule_sets.ts";
import {
  hasEmptyRow,
  MAX_STONES,
  opponentOf,
  ownerOf,
  pitsOf,
  type Side,
  SLOTS,
  sow,
  type Sowing,
  stonesInRow,
  sweep,
  treasuryOf,
  USUAL_STONES_PER_PIT,
} from "./sowing.ts";

/** The option `stones`: how many are in each pit at the start. */
export const STONES: Check<number> = whole(1, MAX_STONES / 12);

/** A state as mangala-game writes it. Players count from 0 here, and a winner of -1 is a tie. */
export interface StateJson {
  pits: number[];
  current_player: 0 | 1;
  game_over: boolean;
  winner: 0 | 1 | -1 | null;
  legal: number[];
}

/** A move's events as mangala-game's fixtures and routes spell them. */
export interface EventsJson {
  capture: number;
  extra_turn: boolean;
}

/** A move that has been played: who sowed which pit, what it did, and the state that followed. */
export interface Move extends Sowing {
  pit: number;
  player: Side;
  state: GameState;
}

/**
 * A position and its rules. It never changes: `play` returns a new one.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * const { state, extraTurn } = GameState.start().play(3);
 * assert(extraTurn);
 * assert.equal(`${state}`, "4,4,4,1,5,5/1/4,4,4,4,4,4/0/1");
 * ```
 */
export class GameState {
  private constructor(
    /** Slots 0-5 are P1's pits and 6 their treasury; 7-12 are P2's pits and 13 their treasury. */
    readonly pits: readonly number[],
    /** The player to move; in a finished game, the one who moved last. */
    readonly player: Side,
    readonly rules: RulesName,
  ) {
    Object.freeze(pits);
    Object.freeze(this);
  }

  static start(rules: RulesName = "mangala", stonesPerPit: number = USUAL_STONES_PER_PIT): GameState {
    const row = Array(6).fill(STONES.read("stones per pit", stonesPerPit));
    return GameState.from([...row, 0, ...row, 0], 1, rules);
  }

  /** Checks 14 counts. With an empty row the game is over, and is swept as if the other player had just moved. */
  static from(pits: readonly number[], player: Side, rules: RulesName = "mangala"): GameState {
    if (!Array.isArray(pits) || pits.length !== SLOTS) throw new InputError(`a position needs ${SLOTS} counts`);
    if (player !== 1 && player !== 2) throw new InputError(fault("badMover", shown(player)));
    const board = Array.from(pits, (count, slot) => {
      if (typeof count !== "number") throw new InputError(`slot ${slot} must hold a number`);
      if (Number.isInteger(count) && count >= 0 && count <= MAX_STONES) return unsignedZero(count);
      throw new InputError(fault("badCount", slot, MAX_STONES, shown(count)));
    });
    const stones = total(board);
    if (stones > MAX_STONES) throw new InputError(fault("overfull", stones, MAX_STONES));
    rules = parseRules(rules);
    const swept = hasEmptyRow(board) && sweep(board, opponentOf(player), RULE_SETS[rules]);
    return new GameState(board, swept ? opponentOf(player) : player, rules);
  }

  /** Reads mangala-game's state. Only `pits` and `current_player` count; the rest follows from them. */
  static fromJSON(json: unknown, rules: RulesName = "mangala"): GameState {
    const { pits, current_player: player } = (json ?? {}) as Partial<StateJson>;
    if (!Array.isArray(pits)) throw new InputError(`a state needs "pits", a list of ${SLOTS} counts`);
    if (player !== 0 && player !== 1) throw new InputError(`a state needs "current_player", 0 or 1`);
    return GameState.from(pits, player === 0 ? 1 : 2, rules);
  }

  /** The pits that may be sown, in ascending order. */
  get legal(): number[] {
    return pitsOf(this.player).filter((pit) => this.pits[pit] > 0);
  }

  get stonesInPlay(): number {
    return stonesInRow(this.pits, 1) + stonesInRow(this.pits, 2);
  }

  get gameOver(): boolean {
    return this.stonesInPlay === 0;
  }

  /** P1's treasury, then P2's. */
  get score(): [number, number] {
    return [this.pits[6], this.pits[13]];
  }

  /** The treasury of `player` less the opponent's. */
  get lead(): number {
    return this.pits[treasuryOf(this.player)] - this.pits[treasuryOf(opponentOf(this.player))];
  }

  /** Null until the game is over. */
  get winner(): Side | "draw" | null {
    if (!this.gameOver) return null;
    return this.lead === 0 ? "draw" : this.lead > 0 ? this.player : opponentOf(this.player);
  }

  play(pit: number): Move {
    const { player, rules } = this;
    if (!(Number.isInteger(pit) && ownerOf(pit) === player && pit !== treasuryOf(player) && this.pits[pit] > 0)) {
      if (typeof pit !== "number") refuse("a pit", "a number", pit);
      throw new InputError(fault("illegalPit", pit, player, this.legal));
    }
    const board = [...this.pits];
    const { path, capturedPits, capture, extraTurn, gameOver, sweep } = sow(board, pit, RULE_SETS[rules]);
    const state = new GameState(board, extraTurn || gameOver ? player : opponentOf(player), rules);
    return { pit, player, state, path, capturedPits, capture, extraTurn, gameOver, sweep };
  }

  /** The state after several moves. */
  after(...pits: number[]): GameState {
    return pits.reduce<GameState>((state, pit) => state.play(pit).state, this);
  }

  /** The position text, such as `4,4,4,4,4,4/0/4,4,4,4,4,4/0/1`. */
  toString(): string {
    const { pits } = this;
    return `${pits.slice(0, 6)}/${pits[6]}/${pits.slice(7, 13)}/${pits[13]}/${this.player}`;
  }

  toJSON(): StateJson {
    const { winner } = this;
    return {
      pits: [...this.pits],
      current_player: this.player === 1 ? 0 : 1,
      game_over: this.gameOver,
      winner: winner === null ? null : winner === "draw" ? -1 : winner === 1 ? 0 : 1,
      legal: this.legal,
    };
  }
}

export const STATE: Check<GameState> = checkThat("a GameState", (given) => given instanceof GameState);

/** Turns a margin for the player of `from` into one for the player of `to`. Players do not always alternate. */
export function marginFor(to: { player: Side }, from: { player: Side }, margin: number): number {
  return to.player === from.player ? margin : unsignedZero(-margin);
}

/** The treasuries' too. It is the same all through a game. */
export const stonesInGame = ({ pits }: GameState): number => total(pits);

/** The twelve pits as the mover sees them. Transpositions and the board turned round share it. */
export function moverPits(state: GameState): number[] {
  return [...pitsOf(state.player), ...pitsOf(opponentOf(state.player))].map((pit) => state.pits[pit]);
}

/** The position with these twelve pits, empty treasuries and P1 to move. */
export function fromMoverPits(pits: number[], rules?: RulesName): GameState {
  return GameState.from([...pits.slice(0, 6), 0, ...pits.slice(6), 0], 1, rules);
}

export const eventsOf = ({ capture, extraTurn }: Move): EventsJson => ({ capture, extra_turn: extraTurn });
