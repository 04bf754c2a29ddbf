// Finds puzzles in a game, and proves every step of their solutions.
import type { Engine } from "../../engine/engine.ts";
import { type Game, replay, statesOf } from "../../engine/notation/game.ts";
import { parsePosition } from "../../engine/notation/position.ts";
import { type GameState, marginFor, type Move } from "../../engine/rules/game_state.ts";
import { finish, type Limits } from "../../engine/search/budget.ts";
import { SWEEP_RACE_STONES } from "../review/review.ts";
import { difficultyOf, searchFinds } from "./difficulty.ts";
import { MISSED_LIMITS } from "./exercise.ts";
import { type Puzzle, puzzleId, type PuzzleStep, rightPits, type Theme, THEMES } from "./puzzle.ts";

/** A position that takes more to prove is no puzzle for a person. */
const LIMITS = { nodes: 20_000 };
const MOST_STONES = 36;
const FEWEST_CHOICES = 3;
const MOST_STEPS = 4;
const MOST_REPLIES = 8;
const REFUTATION_LENGTH = 6;
/** A position whose move a plain search of this depth misses is too hard. */
const DEEPEST = 12;

const isFair = ({ legal, stonesInPlay }: GameState): boolean =>
  legal.length >= FEWEST_CHOICES && stonesInPlay <= MOST_STONES;

/** Every move's value, if all can be proven. */
function moveValuesAt(engine: Engine, state: GameState, limits: Limits): PuzzleStep["values"] | undefined {
  const { moves } = engine.solve(state, { moves: true, ...limits });
  return state.legal.every((pit) => pit in moves) ? moves : undefined;
}

function stepOf(
  engine: Engine,
  state: GameState,
  pit: number,
  values: PuzzleStep["values"],
  limits: Limits,
): PuzzleStep {
  const lineAfter = (other: number): number[] =>
    engine.lineAfter(state, other, values[other], REFUTATION_LENGTH, limits);
  const refutations = state.legal.filter((other) => other !== pit).map((other) => [other, lineAfter(other)]);
  return { position: `${state}`, pit, values, refutations: Object.fromEntries(refutations), replies: [] };
}

/** The step at a position, if exactly one of its moves keeps a win or a draw. */
function stepAt(engine: Engine, state: GameState): PuzzleStep | undefined {
  const values = moveValuesAt(engine, state, LIMITS);
  if (!values) return undefined;
  const pit = state.legal.reduce((a, b) => values[b] > values[a] ? b : a);
  const isOnlyMove = values[pit] >= 0 && rightPits({ pit, values }).length === 1;
  return isOnlyMove ? stepOf(engine, state, pit, values, LIMITS) : undefined;
}

/** Follows best play for as long as the solver's next choice is again the only one. */
function stepsFrom(engine: Engine, state: GameState, step: PuzzleStep, left: number): PuzzleStep[] {
  let next = state.after(step.pit);
  const replies: number[] = [];
  for (const pit of left > 1 ? engine.lineAfter(state, step.pit, step.values[step.pit], MOST_REPLIES, LIMITS) : []) {
    if (next.player === state.player && next.legal.length > 1) {
      const following = stepAt(engine, next);
      return following ? [{ ...step, replies }, ...stepsFrom(engine, next, following, left - 1)] : [step];
    }
    replies.push(pit);
    next = next.after(pit);
  }
  return [step];
}

/** A wrong move that wins at least as much at once as the right one, or that a shallow search prefers. */
function temptingMove(engine: Engine, state: GameState, right: number): number | undefined {
  const lure = (pit: number): number => {
    const { state: next, extraTurn } = state.play(pit);
    return marginFor(state, next, next.lead) - state.lead + (extraTurn ? 2 : 0);
  };
  const [richest] = state.legal.filter((pit) => pit !== right).sort((a, b) => lure(b) - lure(a));
  const shallow = searchFinds(engine, state, 2);
  return lure(richest) >= Math.max(lure(right), 2) ? richest : shallow === right ? undefined : shallow;
}

/** `continuation` is best play after the last step. */
function themesOf(state: GameState, steps: PuzzleStep[], continuation: number[], tempting: number): Theme[] {
  const moves = steps.map(({ position, pit }) => parsePosition(position, state.rules).play(pit));
  const [first] = moves;
  const line = steps.flatMap(({ pit, replies }) => [pit, ...replies]);
  const solution = replay({ start: state, moves: [...line, ...continuation] });
  const punishment = replay({ start: state.after(tempting), moves: steps[0].refutations[tempting].slice(0, 3) });
  const isRobbery = ({ player, capture }: Move): boolean => player !== state.player && capture >= 4;
  const applies: Record<Theme, boolean> = {
    "extra-turn-chain": solution.some(({ extraTurn, player }, i) =>
      extraTurn && player === state.player && solution[i + 1]?.extraTurn
    ),
    "even-capture": moves.some(({ capturedPits, capture }) => capturedPits.length === 1 && capture > 1),
    "empty-pit-capture": moves.some(({ capturedPits }) => capturedPits.length === 2),
    "sweep-race": state.stonesInPlay <= SWEEP_RACE_STONES || moves.some(({ gameOver }) => gameOver),
    "defence": first.capture === 0 && punishment.some(isRobbery),
    "quiet-move": first.state.stonesInPlay === state.stonesInPlay,
  };
  return THEMES.filter((theme) => applies[theme]);
}

function puzzleFrom(engine: Engine, state: GameState, first: PuzzleStep, tempting: number): Puzzle {
  const right = rightPits(first);
  // After one of several right moves, no single line could follow.
  const steps = right.length > 1 ? [first] : stepsFrom(engine, state, first, MOST_STEPS);
  const last = steps.at(-1)!;
  const end = parsePosition(last.position, state.rules);
  const themes = themesOf(state, steps, engine.lineAfter(end, last.pit, last.values[last.pit], 1, LIMITS), tempting);
  const byDepth = difficultyOf(engine, state, right);
  const difficulty = byDepth === "easy" && steps.length > 2 ? "medium" : byDepth;
  const goal = first.values[first.pit] > 0 ? "win" : "draw";
  return { id: puzzleId(state), position: `${state}`, goal, tempting, themes, difficulty, steps };
}

function puzzleAt(engine: Engine, state: GameState): Puzzle | undefined {
  if (!isFair(state)) return undefined;
  const first = stepAt(engine, state);
  const tempting = first && temptingMove(engine, state, first.pit);
  if (!first || tempting === undefined) return undefined;
  const puzzle = puzzleFrom(engine, state, first, tempting);
  return puzzle.themes.length > 0 && searchFinds(engine, state, DEEPEST) === first.pit ? puzzle : undefined;
}

/** A puzzle for each move that a default review proves to have spoilt a win or a draw. That move is the tempting one. */
export function missedPuzzlesIn(engine: Engine, game: Pick<Game, "start" | "moves">): Puzzle[] {
  const states = statesOf(game);
  const judgements = finish(engine.judgeMoves(game, { effort: "default", needsLines: () => false }));
  return judgements.flatMap(({ value, loss, exact, best }, ply) => {
    const state = states[ply], played = game.moves[ply];
    const changesResult = exact && Math.sign(value) !== Math.sign(value - loss);
    const values = changesResult && moveValuesAt(engine, state, MISSED_LIMITS);
    if (!values) return [];
    const puzzle = puzzleFrom(engine, state, stepOf(engine, state, best, values, LIMITS), played);
    return [{ ...puzzle, ply: ply + 1, played }];
  });
}

/** Puzzles that share no step with each other. */
export function puzzlesIn(engine: Engine, game: Pick<Game, "start" | "moves">): Puzzle[] {
  const puzzles: Puzzle[] = [], used = new Set<string>();
  for (const state of statesOf(game)) {
    const puzzle = used.has(`${state}`) ? undefined : puzzleAt(engine, state);
    if (puzzle) puzzles.push(puzzle);
    for (const step of puzzle?.steps ?? []) used.add(step.position);
  }
  return puzzles;
}
