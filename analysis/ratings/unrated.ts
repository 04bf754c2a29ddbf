// Games that say nothing of how well two people play.
import { type Game, playerName } from "../../engine/notation/game.ts";
import { meaningOf } from "../../engine/notation/mpgn/tags.ts";
import { winnerOf } from "../../engine/notation/results.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { fold } from "../../engine/text.ts";
import { isSameName } from "../names.ts";

export type Unrated = "bye" | "unplayed" | "unknown player" | "same player" | "no winner";

const BYE = /^\W*(bye|bay|not paired|eslendirilmedi|eslestirilmedi|eslesmedi)(\W+(gecti|\d+))?\W*$/;
const UNKNOWN = /^([\s?*._–—-]*|n\.? ?n\.?|n\/a|unknown|bilinmiyor|bilinmeyen|bos|yok)$/;
const UNPLAYED = /\b(bye|unplayed|not played|walk-?over|w\/o|no[ -]show|oynanmad|gelmedi)/;
/** With no moves. Our own players' forfeits give a cause after a colon, and are losses. */
const AWARDED = /\b(forfeit(?!ed:)|default|abandon|hukmen)/;

const ABOUT_WHO_AND_WHERE = ["Player1", "Player2", "Event", "Site"];

export const isUnknownPlayer = (name = ""): boolean => UNKNOWN.test(fold(name));

/** False for a bye, and for a name that only says that the player is unknown. */
export const isPlayer = (name = ""): boolean => !isUnknownPlayer(name) && !BYE.test(fold(name));

export function whyUnrated(game: Game, last?: GameState): Unrated | undefined {
  const { Player1, Player2, Termination = "" } = game.tags;
  const names = [Player1, Player2].map((name) => fold(name ?? "")), ending = fold(Termination);
  if (names.some((name) => BYE.test(name)) || BYE.test(ending)) return "bye";
  if (game.moves.length === 0) {
    // Any note may say so. A name may be one of the words too.
    const notes = Object.entries(game.tags).filter(([name]) => !ABOUT_WHO_AND_WHERE.includes(meaningOf(name)!));
    const said = names.reduce(
      (text, name) => name.length > 2 ? text.replace(name, "") : text,
      fold(notes.map(([, text]) => text).join(" ")),
    );
    if (UNPLAYED.test(said) || AWARDED.test(said)) return "unplayed";
  }
  if (names.some((name) => UNKNOWN.test(name))) return "unknown player";
  if (isSameName(playerName(game, 1), playerName(game, 2))) return "same player";
  if (winnerOf(game, last) === null) return "no winner";
}
