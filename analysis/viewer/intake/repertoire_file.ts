import type { Game } from "../../../engine/notation/game.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { showScreen } from "../dom.ts";
import { ownRepertoire } from "../kept/own_files.ts";

export function drillGames(name: string, games: Game[]): void {
  ownRepertoire.save({ name, text: games.map(formatGame).join("") });
  showScreen("drill");
}
