// An error as every surface tells it: what it was called, and the two lines with whose turn each is.
import type { GameState } from "../../engine/rules/game_state.ts";
import { labelOf } from "../../engine/rules/sowing.ts";
import { sideNames } from "../names.ts";
import { diagnose, type Diagnosis } from "./reasons.ts";
import type { Review, ReviewedMove } from "./review.ts";
import type { WholeTurn } from "./turns.ts";
import { type Language, REVIEW_WORDS } from "./words.ts";

/** A longer line is more than anyone follows without a board. */
export const MOST_TURNS_TOLD = 6;

export interface Told {
  move: ReviewedMove;
  before: GameState;
  /** For P1 and P2. */
  names: string[];
  /** Such as "Blunder: win to loss". */
  verdict: string;
  diagnosis: Diagnosis;
}

export function tell({ game, moves }: Review, ply: number, language: Language): Told {
  const words = REVIEW_WORDS[language];
  const move = moves[ply], { resultChange: change } = move;
  const before = game.start.after(...game.moves.slice(0, ply));
  const verdict = `${words.classes[move.class]}${change ? `: ${words.change(change.from, change.to)}` : ""}`;
  return { move, before, names: sideNames(game), verdict, diagnosis: diagnose(before, move) };
}

/** Such as "Red: 6 → Blue: 4, 6, 5". */
function turnsText(turns: WholeTurn[], names: string[]): string {
  const shown = turns.slice(0, MOST_TURNS_TOLD).map((turn) =>
    `${names[turn[0].player - 1]}: ${turn.map(({ pit }) => labelOf(pit)).join(", ")}`
  );
  return [...shown, ...turns.length > MOST_TURNS_TOLD ? ["…"] : []].join(" → ");
}

/** The line that was played, and then the better one, each under its heading. */
export function lineTexts({ names, diagnosis: { played, better } }: Told, language: Language): string[] {
  return [played, better].map((turns) =>
    `${REVIEW_WORDS[language].afterPit(labelOf(turns[0][0].pit), turns === better)} – ${turnsText(turns, names)}`
  );
}
