import * as v from "valibot";
import { positionKey } from "../../engine/notation/position.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { listFormat } from "../stored_json.ts";

export const THEMES = [
  "extra-turn-chain",
  "even-capture",
  "empty-pit-capture",
  "sweep-race",
  "defence",
  "quiet-move",
] as const;
export const DIFFICULTIES = ["easy", "medium", "hard"] as const;

export type Theme = typeof THEMES[number];
export type Difficulty = typeof DIFFICULTIES[number];

const PITS = v.array(v.number());

/** A turn of the solver's. `pit` is a best move, and usually the only one that keeps the goal. */
const STEP = v.object({
  position: v.string(),
  pit: v.number(),
  /** Every legal move's proven value. */
  values: v.record(v.string(), v.number()),
  /** For each other move, how best play goes on. */
  refutations: v.record(v.string(), PITS),
  /** What is played between this step and the next: the opponent's best moves, and any forced ones. */
  replies: PITS,
});

const PUZZLE = v.object({
  /** The position's key, so it is the same in every collection. */
  id: v.string(),
  position: v.string(),
  goal: v.picklist(["win", "draw"]),
  /** A wrong first move that looks good. */
  tempting: v.number(),
  themes: v.array(v.picklist(THEMES)),
  difficulty: v.picklist(DIFFICULTIES),
  steps: v.array(STEP),
  /** If someone missed it: their game's number, file and line, and date, the move's number, and the pit that they chose. */
  game: v.optional(v.number()),
  source: v.optional(v.string()),
  date: v.nullish(v.string()),
  ply: v.optional(v.number()),
  player: v.optional(v.string()),
  opponent: v.optional(v.string()),
  played: v.optional(v.number()),
});

export type PuzzleStep = v.InferInput<typeof STEP>;
export type Puzzle = v.InferInput<typeof PUZZLE>;

export const puzzleId = (state: GameState): string => `${positionKey(state)}${state.lead < 0 ? "" : "+"}${state.lead}`;

export function easiestFirst(a: Pick<Puzzle, "difficulty">, b: Pick<Puzzle, "difficulty">): number {
  return DIFFICULTIES.indexOf(a.difficulty) - DIFFICULTIES.indexOf(b.difficulty);
}

/** Every move that holds the result. */
export function rightPits({ pit, values }: Pick<PuzzleStep, "pit" | "values">): number[] {
  return Object.keys(values).map(Number).filter((other) => Math.sign(values[other]) === Math.sign(values[pit]));
}

export const PUZZLES_FORMAT = listFormat("mangala-puzzles", { rules: v.string(), puzzles: v.array(PUZZLE) });

/** An error of one's own is a puzzle even if no theme fits it. */
const NO_THEME = "none";

/** Keeps as many of each theme and difficulty as could be wanted, and then deals from each in turn. */
export class PuzzlePicker {
  readonly #piles = new Map(
    [...THEMES, NO_THEME].flatMap((theme) =>
      DIFFICULTIES.map((level) => [`${theme} ${level}`, new Map<string, Puzzle>()])
    ),
  );

  constructor(private readonly count: number) {}

  add(puzzle: Puzzle): void {
    for (const theme of puzzle.themes.length > 0 ? puzzle.themes : [NO_THEME]) {
      const pile = this.#piles.get(`${theme} ${puzzle.difficulty}`)!;
      if (pile.size < this.count && !pile.has(puzzle.id)) pile.set(puzzle.id, puzzle);
    }
  }

  pick(): Puzzle[] {
    const picked = new Map<string, Puzzle>();
    const piles = [...this.#piles.values()].map((pile) => [...pile.values()].reverse());
    while (piles.some((pile) => pile.length > 0)) {
      for (const pile of piles) {
        while (pile.length > 0 && picked.has(pile.at(-1)!.id)) pile.pop();
        const puzzle = pile.pop();
        if (puzzle && picked.size < this.count) picked.set(puzzle.id, puzzle);
      }
    }
    return [...picked.values()].sort(easiestFirst);
  }
}
