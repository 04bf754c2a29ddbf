import { playerName } from "../engine/notation/game.ts";
import type { Side } from "../engine/rules/sowing.ts";

/** The same for a name in any letter case (İ, I, ı and i alike), Unicode form and spacing. Other accents count. */
export function nameKey(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/ı|i\u0307/g, "i").replace(/\s+/g, " ").trim();
}

/** The sides that a player had in a game: both, if no player is named. */
export function sidesOf(game: { tags: Record<string, string> }, player?: string): Side[] {
  return ([1, 2] as const).filter((side) =>
    player === undefined || nameKey(playerName(game, side)) === nameKey(player)
  );
}
