// The top of a finished proof, as evidence that is small enough to keep. Each claim is a bound on a position's gain.
// It follows from claims about the next positions by the readable rules, or else is a leaf, which only a search confirms.
import { InputError } from "../../errors.ts";
import { positionKey } from "../../notation/position.ts";
import type { GameState } from "../../rules/game_state.ts";
import type { Bounds } from "../value.ts";
import {
  idOf,
  type KeyedMove,
  movesOf,
  questionAfter,
  STEP,
  stonesIn,
  type TargetQuestion,
  worthOf,
} from "./findings.ts";
import type { ProofTree } from "./tree.ts";

export type TopClaim = [key: string, relation: ">=" | "<=", gain: number, isLeaf: boolean];

/** A question with its proven answer. */
export interface ProvenAnswer extends TargetQuestion {
  reaches: boolean;
}

export function answerIn([key, relation, gain]: TopClaim): ProvenAnswer {
  return relation === ">=" ? { key, target: gain, reaches: true } : { key, target: gain + STEP, reaches: false };
}

function claimOf({ key, target, reaches }: ProvenAnswer, isLeaf: boolean): TopClaim {
  return reaches ? [key, ">=", target, isLeaf] : [key, "<=", target - STEP, isLeaf];
}

/** Whether the stones in play give the answer alone. */
const isObvious = ({ key, target }: TargetQuestion): boolean => target <= -stonesIn(key) || target > stonesIn(key);

/** The answers on which this one rests: one move's for a yes, and every move's for a no. The tree may lack them. */
function groundsOf(tree: ProofTree, { key, target, reaches }: ProvenAnswer): ProvenAnswer[] | undefined {
  const answerAfter = (move: KeyedMove): ProvenAnswer => (
    { ...questionAfter(move, target), reaches: move.sign > 0 ? reaches : !reaches }
  );
  const moves = tree.movesOf(key);
  if (!reaches) return moves.map(answerAfter);
  const enough = moves.filter((move) => tree.worthOf(move).low >= target);
  const move = enough.find(({ pit }) => pit === tree.entryOf(key).pit) ?? enough[0];
  return move && [answerAfter(move)];
}

/** About so many claims that pin a position's proven value. The costliest are given their grounds first. */
export function topOf(tree: ProofTree, key: string, size: number): TopClaim[] {
  const { low: gain } = tree.entryOf(key);
  const claims = new Map<string, TopClaim>();
  /** The leaves that may be given their grounds, by the number of bits in their nodes. */
  const leaves: ProvenAnswer[][] = [];
  function add(answer: ProvenAnswer): void {
    if (isObvious(answer) || claims.has(idOf(answer))) return;
    claims.set(idOf(answer), claimOf(answer, true));
    tree.movesOf(answer.key);
    const { nodes } = tree.entryOf(answer.key);
    if (nodes > 0) (leaves[Math.floor(Math.log2(nodes))] ??= []).push(answer);
  }

  add({ key, target: gain, reaches: true });
  add({ key, target: gain + STEP, reaches: false });
  while (claims.size < size) {
    const costliest = leaves.findLast((some) => some?.length > 0)?.shift();
    if (!costliest) break;
    const grounds = groundsOf(tree, costliest);
    if (!grounds) continue;
    claims.set(idOf(costliest), claimOf(costliest, false));
    grounds.forEach(add);
  }
  return [...claims.values()];
}

/** What the claims say of each position, beside what its stones do. */
function boundsIn(claims: TopClaim[]): (key: string) => Bounds {
  const byKey = Map.groupBy(claims, ([key]) => key);
  return (key) => {
    const bounds = { low: -stonesIn(key), high: stonesIn(key) };
    for (const [, relation, gain] of byKey.get(key) ?? []) {
      if (relation === ">=") bounds.low = Math.max(bounds.low, gain);
      else bounds.high = Math.min(bounds.high, gain);
    }
    return bounds;
  };
}

/**
 * Confirms that the value follows from the leaves, and returns the pits from 0 to 5 that are shown to hold it. No
 * position can recur in a game, so no claim can rest on itself.
 */
export function checkTop(state: GameState, value: number, claims: TopClaim[]): number[] {
  const boundsOf = boundsIn(claims);
  const worthsOf = (key: string): (Bounds & { pit: number })[] =>
    movesOf(key, state.rules).map((move) => ({ pit: move.pit, ...worthOf(move, boundsOf(move.key)) }));
  for (const [key, relation, gain, isLeaf] of claims) {
    if (isLeaf) continue;
    const worths = worthsOf(key);
    const follows = relation === ">="
      ? worths.some(({ low }) => low >= gain)
      : worths.every(({ high }) => high <= gain);
    if (!follows || worths.length === 0) {
      throw new InputError(`the claim ${key} ${relation} ${gain} does not follow from those after its moves`);
    }
  }
  const key = positionKey(state), gain = value - state.lead;
  const { low, high } = boundsOf(key);
  if (low !== gain || high !== gain) throw new InputError(`its claims do not pin the value at ${value}`);
  return worthsOf(key).filter(({ low }) => low >= gain).map(({ pit }) => pit);
}
