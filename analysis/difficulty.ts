// How hard a position is, by what a plain search makes of it. That search has no net, book or tablebase, so a test
// that it chooses is not built around the blind spots of our strong players.
import type { Engine } from "../engine/engine.ts";
import { type GameState, stonesInGame } from "../engine/rules/game_state.ts";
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

const DEEPEST = 14;
/** The depth from which the search must keep to best moves. Any other position is hard. */
const SOLVED_FROM = { easy: 4, medium: 9 };
/** Past this value the game is decided, and a player who cares only for the result may play anything. */
const MOST_LEAD = 8;
const FEWEST_CHOICES = 3;

/** Whether so many stones are in play that a strong player cannot simply prove its move: 40 of 48. */
export const isCrowded = (state: GameState): boolean => state.stonesInPlay >= 5 / 6 * stonesInGame(state);

/** The move that a plain search chooses at each depth from 1. The list is shorter if the search ends in a proof. */
function plainChoices(engine: Engine, state: GameState, depth: number): number[] {
  const choices: number[] = [];
  engine.analyze(state, { player: `medium:depth=${depth}`, seed: 0, onDepth: ({ best }) => choices.push(best!) });
  return choices;
}

export const difficultiesIn = (phase: Phase): SuiteDifficulty[] =>
  phase === "opening" ? [...DIFFICULTIES, "hardest"] : [...DIFFICULTIES];

/** `errs` says, for each depth from 1, whether the search's move loses stones. */
function suiteDifficultyOf(state: GameState, errs: boolean[]): SuiteDifficulty {
  if (isCrowded(state) && errs.every(Boolean)) return "hardest";
  const solvedFrom = errs.lastIndexOf(true) + 2;
  return solvedFrom <= SOLVED_FROM.easy ? "easy" : solvedFrom <= SOLVED_FROM.medium ? "medium" : "hard";
}

/** Undefined unless the game is open, and there is a real choice in which some move loses stones. */
export function suitePositionAt(engine: Engine, state: GameState): SuitePosition | undefined {
  if (state.legal.length < FEWEST_CHOICES || Math.abs(engine.label(state, {}).value) > MOST_LEAD) return undefined;
  const { value, moves } = engine.solve(state, { moves: true });
  const isError = (pit: number): boolean => moves[pit] < value;
  if (!state.legal.some(isError)) return undefined;
  const phase = phaseOf(state);
  const difficulty = suiteDifficultyOf(state, plainChoices(engine, state, DEEPEST).map(isError));
  return { position: `${state}`, group: `${phase}-${difficulty}`, phase, difficulty, moves };
}

/** In a sharp position, a search of this depth loses the draw so many times within so many sowings of drawn play. */
const SHARP = { depth: 12, errors: 2, sowings: 8 };

/** Whether the position is a proven draw that is hard to hold. */
export function isSharp(engine: Engine, start: GameState): boolean {
  const isDraw = (state: GameState): boolean => engine.label(state, {}).value === 0;
  // Most positions are far from level, and the net's estimate saves proving those.
  const mayBeDraw = Math.abs(engine.analyze(start, { player: "hard:depth=4" }).value) <= 2;
  if (!mayBeDraw || !isDraw(start)) return false;
  let errors = 0;
  for (let state = start, sowing = 0; sowing < SHARP.sowings && !state.gameOver && errors < SHARP.errors; sowing++) {
    const chosen = state.after(plainChoices(engine, state, SHARP.depth).at(-1)!);
    const holds = isDraw(chosen);
    if (!holds) errors++;
    state = holds ? chosen : state.after(engine.label(state, { best: true }).best!);
  }
  return errors === SHARP.errors;
}
