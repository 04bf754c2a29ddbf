// Finds positions in a game where exactly one move keeps a win or a draw, and proves every step of the solution.
import type { Engine } from "../../engine/engine.ts";
import { type Game, replay, statesOf } from "../../engine/notation/game.ts";
import { parsePosition, positionKey } from "../../engine/notation/position.ts";
import { type GameState, marginFor, type Move } from "../../engine/rules/game_state.ts";
import { SWEEP_RACE_STONES } from "../review/review.ts";
import { type Difficulty, type Puzzle, type PuzzleStep, type Theme, THEMES } from "./puzzle.ts";

/** A position that takes more to prove is no puzzle for a person. */
const LIMITS = { nodes: 20_000 };
const MOST_STONES = 36;
/** A player has few errors of their own, so those are worth more work. */
const MISSED_LIMITS = { nodes: 300_000 };
const FEWEST_CHOICES = 3;
const MOST_STEPS = 4;
const MOST_REPLIES = 8;
const REFUTATION_LENGTH = 6;
/** The solution must be found by a search this deep, and by every deeper one up to the last. */
const DEPTHS: [Difficulty, number[]][] = [["easy", [3, 4]], ["medium", [6, 7]], ["hard", [12]]];

const isFair = ({ legal, stonesInPlay }: GameState): boolean =>
  legal.length >= FEWEST_CHOICES && stonesInPlay <= MOST_STONES;

/** The step at a position, if exactly one of its moves avoids a worse result. */
function stepAt(engine: Engine, state: GameState, limits = LIMITS): PuzzleStep | undefined {
  const { value, exact, moves: values } = engine.solve(state, { moves: true, ...limits });
  const keeping = state.legal.filter((pit) => Math.sign(values[pit]) === Math.sign(value));
  if (!exact || value < 0 || keeping.length !== 1 || !state.legal.every((pit) => pit in values)) return undefined;
  const wrong = state.legal.filter((pit) => pit !== keeping[0]);
  const refutations = wrong.map((
    pit,
  ) => [pit, engine.lineAfter(state, pit, values[pit], REFUTATION_LENGTH, limits)]);
  return { position: `${state}`, pit: keeping[0], values, refutations: Object.fromEntries(refutations), replies: [] };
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

function searchFinds(engine: Engine, state: GameState, depth: number): number {
  return engine.analyze(state, { player: `easy:depth=${depth}`, seed: 0 }).best!;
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

/** By how deep a plain search must look to find the first move. Undefined if even a deep one does not. */
function difficultyOf(engine: Engine, state: GameState, steps: PuzzleStep[]): Difficulty | undefined {
  const found = DEPTHS.map(([, depths]) => depths.every((depth) => searchFinds(engine, state, depth) === steps[0].pit));
  const level = found.lastIndexOf(false) + 1;
  return DEPTHS[level === 0 && steps.length > 2 ? 1 : level]?.[0];
}

function puzzleFrom(engine: Engine, state: GameState, first: PuzzleStep, tempting: number): Puzzle | undefined {
  const steps = stepsFrom(engine, state, first, MOST_STEPS);
  const last = steps.at(-1)!;
  const end = parsePosition(last.position, state.rules);
  const themes = themesOf(state, steps, engine.lineAfter(end, last.pit, last.values[last.pit], 1, LIMITS), tempting);
  const difficulty = difficultyOf(engine, state, steps);
  const goal = first.values[first.pit] > 0 ? "win" : "draw";
  const id = `${positionKey(state)}${state.lead < 0 ? "" : "+"}${state.lead}`;
  return difficulty && { id, position: `${state}`, goal, tempting, themes, difficulty, steps };
}

function puzzleAt(engine: Engine, state: GameState): Puzzle | undefined {
  if (!isFair(state)) return undefined;
  const first = stepAt(engine, state);
  const tempting = first && temptingMove(engine, state, first.pit);
  const puzzle = first && tempting !== undefined ? puzzleFrom(engine, state, first, tempting) : undefined;
  return puzzle?.themes.length ? puzzle : undefined;
}

/** Positions where exactly one move kept a win or a draw, and another was played. That one is the tempting move. */
export function missedPuzzlesIn(engine: Engine, game: Pick<Game, "start" | "moves">): Puzzle[] {
  const states = statesOf(game);
  // From the end, since each proof leaves much of the one before it in the hash.
  return [...game.moves.entries()].reverse().flatMap(([ply, played]) => {
    const state = states[ply];
    const first = isFair(state) ? stepAt(engine, state, MISSED_LIMITS) : undefined;
    const puzzle = first && first.pit !== played && puzzleFrom(engine, state, first, played);
    return puzzle ? [{ ...puzzle, ply: ply + 1, played }] : [];
  }).reverse();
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
