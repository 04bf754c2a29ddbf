// How a game ended. The viewer, the reports and the terminal all take their result and its words from here.
import { finalState, type Game } from "../../engine/notation/game.ts";
import { isDecided, scoreOf, stonesOf, verdictFor, type Winner, winnerOf } from "../../engine/notation/results.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { opponentOf } from "../../engine/rules/sowing.ts";
import { fold } from "../../engine/text.ts";
import { sideNames } from "../names.ts";
import { type Language, REVIEW_WORDS } from "./words.ts";

/** In a `Termination` tag, in English or Turkish. */
const CAUSES = [
  ["forfeit", /\b(forfeited|by forfeit|hukmen)/],
  ["time", /\b(time|sure(si|den)?)\b/],
  ["resignation", /\b(resign|terk|cekil|pes\b)/],
] as const;

export interface Ending {
  winner: Winner;
  /** `stones` if the treasuries decided it. */
  cause: "stones" | "unstated" | typeof CAUSES[number][0];
  score: [number, number];
  /** For a list: the treasuries if they decided it, and otherwise a verdict such as 0-1. */
  result: string;
  /** Such as "Red wins on time". */
  text: string;
}

interface EndingOptions {
  last?: GameState;
  names?: string[];
  language?: Language;
}

function causeOf({ tags, moves }: Game, last: GameState): Ending["cause"] {
  if (last.gameOver) return "stones";
  const [named] = CAUSES.find(([, wording]) => wording.test(fold(tags.Termination ?? ""))) ?? [];
  return named ?? (moves.length === 0 && stonesOf(tags.Result) ? "stones" : "unstated");
}

/** Undefined while a game goes on, or if its record names no winner. */
export function endingOf(game: Game, options: EndingOptions = {}): Ending | undefined {
  const { last = finalState(game), names = sideNames(game), language = "en" } = options;
  const winner = last.gameOver || isDecided(game.tags) ? winnerOf(game, last) : null;
  if (winner === null) return undefined;
  const cause = causeOf(game, last), score = scoreOf(game, last), { drawn, winsBy } = REVIEW_WORDS[language];
  const wins = winsBy[cause === "stones" ? "unstated" : cause];
  return {
    winner,
    cause,
    score,
    result: cause === "stones" ? score.join("-") : verdictFor(winner),
    text: winner === "draw" ? drawn : wins(names[winner - 1], names[opponentOf(winner) - 1]),
  };
}

/** The treasuries, and how the game ended if they did not decide it: "4-2 (Red wins on time)". */
export function scoreText(game: Game, last: GameState, language: Language = "en"): string {
  const score = scoreOf(game, last).join("-"), ending = endingOf(game, { last, language });
  return ending?.cause === "stones" ? score : `${score} (${ending?.text ?? REVIEW_WORDS[language].unfinished})`;
}
