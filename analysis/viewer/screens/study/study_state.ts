// What is being studied: a game, the line on the board, and how to get back. It outlives a visit to another screen.
import type { Game } from "../../../../engine/notation/game.ts";
import { GameState } from "../../../../engine/rules/game_state.ts";
import type { Review } from "../../../review/review.ts";

export type PanelName = "moves" | "games" | "review" | "openings" | "match" | "setUp";

interface Place {
  line: number[];
  ply: number;
}

export function blankGame(start = GameState.start(), moves: number[] = []): Game {
  return { tags: {}, start, moves, comments: {} };
}

class StudyState {
  /** The games that were opened, and why any were not. */
  games: Game[] = [];
  problems: string[] = [];
  game: Game = blankGame();
  /** The game's moves, or a branch off them. */
  line: number[] = [];
  ply = 0;
  panel: PanelName = "moves";
  review?: Review;
  readonly #undo: Place[] = [];
  readonly #redo: Place[] = [];

  get state(): GameState {
    return this.game.start.after(...this.line.slice(0, this.ply));
  }

  /** How many of the line's first moves are the game's. */
  get shared(): number {
    const differs = this.line.findIndex((pit, ply) => pit !== this.game.moves[ply]);
    return differs < 0 ? this.line.length : differs;
  }

  get branched(): boolean {
    return this.game.moves.length > 0 && this.shared < this.line.length;
  }

  /** The game as it is on the board: with a branch, it has no result and only the comments that still apply. */
  get record(): Game {
    const { tags: { Result: _result, Termination: _termination, ...tags }, start, comments, moves } = this.game;
    if (this.line.join() === moves.join()) return this.game;
    const applying = Object.entries(comments).filter(([ply]) => Number(ply) <= this.shared);
    return { tags, start, moves: this.line, comments: Object.fromEntries(applying) };
  }

  open(game: Game, ply = 0): void {
    Object.assign(this, { game, line: game.moves, ply, review: undefined });
    this.#undo.length = this.#redo.length = 0;
  }

  /** A change that can be undone. */
  goTo(line: number[], ply: number): void {
    this.#undo.push({ line: this.line, ply: this.ply });
    this.#redo.length = 0;
    Object.assign(this, { line, ply });
  }

  sow(pit: number): void {
    this.goTo(this.line[this.ply] === pit ? this.line : [...this.line.slice(0, this.ply), pit], this.ply + 1);
  }

  can(action: "undo" | "redo"): boolean {
    return (action === "undo" ? this.#undo : this.#redo).length > 0;
  }

  travel(action: "undo" | "redo"): void {
    const [from, to] = action === "undo" ? [this.#undo, this.#redo] : [this.#redo, this.#undo];
    if (from.length > 0) to.push({ line: this.line, ply: this.ply });
    Object.assign(this, from.pop());
  }
}

export const studied = new StudyState();

/** Opens a game from another screen, and reviews it. */
export function reviewInStudy(game: Game): void {
  studied.open(game);
  studied.panel = "review";
  location.hash = "study";
}

/** What a panel may ask of the screen. */
export interface Study {
  /** Aborts when the panel is drawn again or closed. */
  signal: AbortSignal;
  /** Draws the screen again. */
  refresh(): void;
  sow(pit: number): void;
}
