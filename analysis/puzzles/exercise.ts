// A puzzle as a worksheet has it. Paper needs only the right pits, and not every move's value, so an exercise made from
// a review takes far less to prove than a whole puzzle.
import type { Engine } from "../../engine/engine.ts";
import { dayOf } from "../../engine/notation/dates.ts";
import { type Game, playerName } from "../../engine/notation/game.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { opponentOf, type Side } from "../../engine/rules/sowing.ts";
import { NODES } from "../../engine/search/judging.ts";
import { STEP } from "../../engine/search/value.ts";
import type { Review } from "../review/review.ts";
import { difficultyOf } from "./difficulty.ts";
import { type Difficulty, type Puzzle, rightPits } from "./puzzle.ts";

/** A move with best play after it, and its proven value. */
interface ProvenLine {
  moves: number[];
  value: number;
}

export interface ExerciseAnswer {
  rightPits: number[];
  difficulty: Difficulty;
}

type Origin = Pick<Puzzle, "date" | "player" | "opponent">;

export interface Exercise extends ExerciseAnswer, Origin, Pick<Puzzle, "position" | "game" | "ply"> {
  best: ProvenLine;
  /** The move that was played, if it comes from someone's game, and otherwise a tempting one. */
  wrong: ProvenLine;
}

/** For each error that is made into a puzzle. */
export const MISSED_LIMITS = { nodes: NODES.default.proofs };

export function originOf(game: Game, side: Side): Origin {
  return {
    date: dayOf(game.tags) ?? null,
    player: playerName(game, side),
    opponent: playerName(game, opponentOf(side)),
  };
}

export function exerciseOfPuzzle(puzzle: Puzzle): Exercise {
  const { steps, tempting } = puzzle, [{ pit, values, refutations }] = steps;
  return {
    ...puzzle,
    rightPits: rightPits(steps[0]),
    best: { moves: steps.flatMap((step) => [step.pit, ...step.replies]), value: values[pit] },
    wrong: { moves: [tempting, ...refutations[tempting]], value: values[tempting] },
  };
}

/** All that a review already knows of a move that spoilt the result. `number` is the game's. */
export function exerciseOfError(
  { game, moves }: Review,
  ply: number,
  number: number,
): Omit<Exercise, keyof ExerciseAnswer> {
  const { player, pit, value, loss, line, refutation } = moves[ply];
  return {
    position: `${game.start.after(...game.moves.slice(0, ply))}`,
    best: { moves: line, value },
    wrong: { moves: [pit, ...refutation!], value: value - loss },
    ...originOf(game, player),
    game: number,
    ply: ply + 1,
  };
}

/** A position's proven value, which is a win or a draw, with a move that holds it and one that does not. */
export interface ProvenError {
  value: number;
  best: number;
  played: number;
}

/** Proves which of the other moves hold the result too. Undefined if that takes too long. */
export function answerTo(
  engine: Engine,
  state: GameState,
  { value, best, played }: ProvenError,
): ExerciseAnswer | undefined {
  // The least win is by one stone only where the game's stones are odd.
  const least = value === 0 ? 0 : value % STEP || STEP;
  const others = state.legal.filter((pit) => pit !== best && pit !== played);
  const holding = engine.movesWorth(state, others, least, MISSED_LIMITS);
  if (!holding) return undefined;
  const right = state.legal.filter((pit) => pit === best || holding.includes(pit));
  return { rightPits: right, difficulty: difficultyOf(engine, state, right) };
}
