// What the steps of a long proof ask and find. It is all plain JSON, since it goes through journals and queues.
//
// A position is named by its `positionKey`, which leaves out the treasuries. So bounds and targets here are gains.
import { COUNT_DIGITS, positionKey, positionOfKey } from "../../notation/position.ts";
import { total, unsignedZero } from "../../numbers.ts";
import { marginFor } from "../../rules/game_state.ts";
import type { RulesName } from "../../rules/rule_sets.ts";
import { type Bounds, STEP } from "../value.ts";

/** Does the mover's gain reach the target? */
export interface TargetQuestion {
  key: string;
  target: number;
}

/** Proven bounds, a pit from 0 to 5 that achieves the lower one if any is known, and the nodes that they took. */
export type Proven = [key: string, low: number, high: number, pit: number | null, nodes: number];

/** A question that was too large for one step. It guides the work, and no bound ever rests on it. */
export interface Split extends TargetQuestion {
  /** The moves that were not refuted, in the order to try, each with the stones by which it should pass the target. */
  open: [pit: number, slack: number][];
}

/** A limited piece of work. With no target, it asks for a guess. */
export interface Step {
  key: string;
  target?: number;
  nodes: number;
  /** Milliseconds. */
  time?: number;
  /** What other steps have proven lately, for the hash. */
  known?: Proven[];
}

export interface Findings {
  proven: Proven[];
  splits: Split[];
  /** An estimate of a position's gain, which only chooses the questions. */
  guess?: { key: string; gain: number };
  nodes: number;
  seconds: number;
}

/** A move is worth `takes + sign * gain`, where the gain is that of the position `key` after it. */
export interface KeyedMove {
  pit: number;
  key: string;
  takes: number;
  sign: number;
}

export const idOf = ({ key, target }: Pick<Step, "key" | "target">): string => `${key} ${target}`;

export const stonesIn = (key: string): number => total([...key].map((digit) => COUNT_DIGITS.indexOf(digit)));

/** The moves by the readable rules. */
export function movesOf(key: string, rules: RulesName): KeyedMove[] {
  const state = positionOfKey(key, rules);
  return state.legal.map((pit) => {
    const next = state.after(pit);
    return { pit, key: positionKey(next), takes: marginFor(state, next, next.lead), sign: marginFor(state, next, 1) };
  });
}

/** Bounds on a move's worth, from those on the position after it. */
export function worthOf({ takes, sign }: KeyedMove, { low, high }: Bounds): Bounds {
  return sign > 0 ? { low: takes + low, high: takes + high } : { low: takes - high, high: takes - low };
}

/** Bounds on the position after a move, from those on its worth. */
export function boundsAfter({ takes, sign }: KeyedMove, { low, high }: Bounds): Bounds {
  return sign > 0 ? { low: low - takes, high: high - takes } : { low: takes - high, high: takes - low };
}

/** The question that settles whether a move reaches the target. If the turn passes, the opponent's yes is our no. */
export function questionAfter({ key, takes, sign }: KeyedMove, target: number): TargetQuestion {
  return { key, target: unsignedZero(sign > 0 ? target - takes : takes - target + STEP) };
}
