// How hard a position is, by how deep a plain search must look to find a right move.
import type { Engine } from "../../engine/engine.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import type { Difficulty } from "./puzzle.ts";

/** Two depths each, since a search may be right at one by luck. */
const EASY_DEPTHS = [3, 4], MEDIUM_DEPTHS = [6, 7];

export function searchFinds(engine: Engine, state: GameState, depth: number): number {
  return engine.analyze(state, { player: `easy:depth=${depth}`, seed: 0 }).best!;
}

export function difficultyOf(engine: Engine, state: GameState, rightPits: number[]): Difficulty {
  const isFoundAt = (depth: number): boolean => rightPits.includes(searchFinds(engine, state, depth));
  if (!MEDIUM_DEPTHS.every(isFoundAt)) return "hard";
  return EASY_DEPTHS.every(isFoundAt) ? "easy" : "medium";
}
