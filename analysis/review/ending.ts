// How a game was decided, where its board does not show it.
import type { Game } from "../../engine/notation/game.ts";
import { scoreOf, winnerOf } from "../../engine/notation/results.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { fold } from "../../engine/text.ts";
import { sideNames } from "../names.ts";
import { type Language, REVIEW_WORDS } from "./words.ts";

/** In a `Termination` tag, in English or Turkish. */
const CAUSES = [
  ["forfeit", /\b(forfeited|by forfeit|hukmen)/],
  ["time", /\b(time|sure(si|den)?)\b/],
  ["resignation", /\b(resign|terk|cekil|pes\b)/],
] as const;

/** Such as "Red wins on time". Undefined if the game was played out, or its record has no result. */
export function endingText(game: Game, last: GameState, names: string[], language: Language): string | undefined {
  const { Result = "*", Termination = "" } = game.tags;
  if (last.gameOver || (Result === "*" && !Termination)) return undefined;
  const words = REVIEW_WORDS[language], winner = winnerOf(game, last);
  if (winner === null) return undefined;
  if (winner === "draw") return words.drawnEarly;
  const [cause] = CAUSES.find(([, wording]) => wording.test(fold(Termination))) ?? ["unstated" as const];
  return words.winsBy[cause](names[winner - 1]);
}

/** The treasuries, and how the game ended if it was not played out: "4-2 (Red wins on time)". */
export function scoreText(game: Game, last: GameState, language: Language = "en"): string {
  const score = scoreOf(game, last).join("-");
  if (last.gameOver) return score;
  return `${score} (${endingText(game, last, sideNames(game), language) ?? REVIEW_WORDS[language].unfinished})`;
}
