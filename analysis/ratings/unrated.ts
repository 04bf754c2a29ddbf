// Games that say nothing of how well two people play.
import { type Game, playerName } from "../../engine/notation/game.ts";
import { winnerOf } from "../../engine/notation/results.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { fold } from "../../engine/text.ts";
import { isSameName } from "../names.ts";

export type Unrated = "bye" | "unplayed" | "unknown player" | "same player" | "no winner";

const BYE = /^\W*(bye|bay)\W*$/;
const UNKNOWN = /^([\s?*._–—-]*|n\.? ?n\.?|n\/a|unknown|bilinmiyor|bilinmeyen)$/;
const UNPLAYED = /\b(bye|bay|unplayed|not played|walk-?over|w\/o|no[ -]show|oynanmad|gelmedi)/;
/** With no moves. Our own players' forfeits give a cause after a colon, and are losses. */
const AWARDED = /\b(forfeit(?!ed:)|default|hukmen)/;

export function whyUnrated(game: Game, last?: GameState): Unrated | undefined {
  const { Player1, Player2, Termination = "" } = game.tags;
  const names = [Player1, Player2].map((name) => fold(name ?? "")), ending = fold(Termination);
  if (names.some((name) => BYE.test(name)) || BYE.test(ending)) return "bye";
  // A name may be one of these words.
  const cause = names.reduce((text, name) => name.length > 2 ? text.replace(name, "") : text, ending);
  if (game.moves.length === 0 && (UNPLAYED.test(cause) || AWARDED.test(cause))) return "unplayed";
  // A game with no names at all is one between the seats, P1 and P2.
  if ((Player1 ?? Player2) !== undefined && names.some((name) => UNKNOWN.test(name))) return "unknown player";
  if (isSameName(playerName(game, 1), playerName(game, 2))) return "same player";
  if (winnerOf(game, last) === null) return "no winner";
}
