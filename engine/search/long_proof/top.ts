// The top of a finished proof, as evidence that is small enough to keep. Each claim is a bound on a position's gain.
// It follows from claims about the next positions by the readable rules, or else is a leaf, which only a search confirms.
import { InputError } from "../../errors.ts";
import { positionKey } from "../../notation/position.ts";
import type { GameState } from "../../rules/game_state.ts";
import { STEP } from "../value.ts";
import { idOf, type KeyedMove, movesOf, questionAfter, stonesIn, type TargetQuestion } from "./findings.ts";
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

/** Whether the stones in play give this answer alone. */
function isObvious({ key, target, reaches }: ProvenAnswer): boolean {
  return reaches ? target <= -stonesIn(key) : target > stonesIn(key);
}

/** The answer by which a move reaches the target, or falls short of it, as its position is said to. */
function answerAfter(move: KeyedMove, { target, reaches }: ProvenAnswer): ProvenAnswer {
  return { ...questionAfter(move, target), reaches: move.sign > 0 ? reaches : !reaches };
}

/** The two answers that make a gain exact. */
function pinning(key: string, gain: number): ProvenAnswer[] {
  return [{ key, target: gain, reaches: true }, { key, target: gain + STEP, reaches: false }];
}

/** The answers on which this one rests: one move's for a yes, and every move's for a no. The tree may lack them. */
function groundsOf(tree: ProofTree, answer: ProvenAnswer): ProvenAnswer[] | undefined {
  const { key, target, reaches } = answer;
  const moves = tree.movesOf(key);
  if (!reaches) return moves.map((move) => answerAfter(move, answer));
  const enough = moves.filter((move) => tree.worthOf(move).low >= target);
  const move = enough.find(({ pit }) => pit === tree.entryOf(key).pit) ?? enough[0];
  return move && [answerAfter(move, answer)];
}

/** About so many claims that pin a position's proven value. The costliest are given their grounds first. */
export function topOf(tree: ProofTree, key: string, size: number): TopClaim[] {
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

  pinning(key, tree.entryOf(key).low).forEach(add);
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

/**
 * Confirms that the value follows from the leaves, and that it needs every claim, so that a sample is of those that
 * matter. No position can recur in a game, so no claim can rest on itself. It returns the pits, from 0 to 5, that are
 * shown to hold the value.
 */
export function checkTop(state: GameState, value: number, claims: TopClaim[]): number[] {
  const textOf = (answer: ProvenAnswer): string => claimOf(answer, true).slice(0, 3).join(" ");
  const isLeaf = new Map(claims.map((claim) => [textOf(answerIn(claim)), claim[3]]));
  const holds = (answer: ProvenAnswer): boolean => isObvious(answer) || isLeaf.has(textOf(answer));
  const unused = new Set(isLeaf.keys());
  function follow(answer: ProvenAnswer): void {
    if (!unused.delete(textOf(answer)) || isLeaf.get(textOf(answer))) return;
    const next = movesOf(answer.key, state.rules).map((move) => answerAfter(move, answer));
    const follows = answer.reaches ? next.some(holds) : next.length > 0 && next.every(holds);
    if (!follows) throw new InputError(`the claim ${textOf(answer)} does not follow from those after its moves`);
    next.forEach(follow);
  }

  if (state.gameOver) throw new InputError("its game is over, so there is nothing to prove");
  const [atLeast, atMost] = pinning(positionKey(state), value - state.lead);
  if (!holds(atLeast) || !holds(atMost)) throw new InputError(`its claims do not pin the value at ${value}`);
  follow(atLeast);
  follow(atMost);
  const [extra] = unused;
  if (extra) throw new InputError(`the value does not rest on the claim ${extra}`);
  if (isLeaf.size < claims.length) throw new InputError("it has a claim twice");
  return movesOf(atLeast.key, state.rules).filter((move) => holds(answerAfter(move, atLeast))).map(({ pit }) => pit);
}
