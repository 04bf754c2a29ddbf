// The positions of a test suite, and how hard each is. No measure here uses the net.
import type { Engine } from "../engine/engine.ts";
import { type GameState, stonesInGame } from "../engine/rules/game_state.ts";
import type { Analysis } from "../engine/search/thinking.ts";
import { DIFFICULTIES, type Difficulty } from "./puzzles/puzzle.ts";
import { type Phase, phaseOf } from "./review/review.ts";

export type SuiteDifficulty = Difficulty | "hardest";

export interface SuitePosition {
  position: string;
  group: string;
  phase: Phase;
  difficulty: SuiteDifficulty;
  /** Every legal move's proven value. */
  moves: Record<number, number>;
}

/** Past this value the game is decided, and a player who cares only for the result may play anything. */
const MOST_VALUE = 8;
const FEWEST_CHOICES = 3;
/** Losses come in twos, so a move that loses this is the hardest to tell from a best one. */
const NEAR_MISS = 2;
const PLAIN_SEARCH = "medium:depth=14";

/** Whether so many stones are in play that a strong player cannot simply prove its move: 40 of 48. */
export const isCrowded = (state: GameState): boolean => state.stonesInPlay >= 5 / 6 * stonesInGame(state);

export const difficultiesIn = (phase: Phase): SuiteDifficulty[] =>
  phase === "opening" ? [...DIFFICULTIES, "hardest"] : [...DIFFICULTIES];

/** Whether a plain search, with no net, book or tablebase, chooses a move that loses stones at every depth. */
function defeatsPlainSearch(engine: Engine, state: GameState, lossOf: (pit: number) => number): boolean {
  let hasFound = false;
  const onDepth = ({ best }: Analysis): void => void (hasFound ||= lossOf(best!) === 0);
  engine.analyze(state, { player: PLAIN_SEARCH, seed: 0, onDepth, stop: () => hasFound });
  return !hasFound;
}

/**
 * Only the hardest group goes by a player's mistakes, since that ranks the player, and any like it, below weaker ones.
 * The others go by the proven values alone.
 */
function suiteDifficultyOf(engine: Engine, state: GameState, lossOf: (pit: number) => number): SuiteDifficulty {
  if (isCrowded(state) && defeatsPlainSearch(engine, state, lossOf)) return "hardest";
  const nearMisses = state.legal.filter((pit) => lossOf(pit) === NEAR_MISS).length;
  return nearMisses === 0 ? "easy" : nearMisses === 1 ? "medium" : "hard";
}

/** Undefined unless the game is open, and there is a real choice in which some move loses stones. */
export function suitePositionAt(engine: Engine, state: GameState): SuitePosition | undefined {
  if (state.legal.length < FEWEST_CHOICES || Math.abs(engine.label(state, {}).value) > MOST_VALUE) return undefined;
  const { value, moves } = engine.solve(state, { moves: true });
  const lossOf = (pit: number): number => value - moves[pit];
  if (state.legal.every((pit) => lossOf(pit) === 0)) return undefined;
  const phase = phaseOf(state);
  const difficulty = suiteDifficultyOf(engine, state, lossOf);
  return { position: `${state}`, group: `${phase}-${difficulty}`, phase, difficulty, moves };
}
