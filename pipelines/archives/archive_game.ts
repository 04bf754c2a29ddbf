import type { Game } from "../../engine/notation/game.ts";
import type { GameState } from "../../engine/rules/game_state.ts";

/** A game, with its last position and where it was found. */
export interface ArchiveGame {
  game: Game;
  last: GameState;
  /** It is empty for a game in memory. */
  file: string;
  /** Within its file, from 1. */
  number: number;
  line: number;
}
