import { InputError } from "../../../engine/errors.ts";
import type { Game } from "../../../engine/notation/game.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { SIDES } from "../../../engine/rules/sowing.ts";
import { showScreen } from "../dom.ts";
import { ownRepertoire } from "../kept/own_files.ts";
import { words } from "../words/words.ts";
import { drillLines } from "./drill_lines.ts";

/** Opens games in Drill. If they cannot be drilled it throws, and the repertoire that is open stays. */
export function drillGames(name: string, games: Game[]): void {
  const hasLines = SIDES.some((side) => drillLines(games, side).length > 0);
  if (!hasLines) throw new InputError(words().nothingToDrill);
  ownRepertoire.save({ name, text: games.map(formatGame).join("") });
  showScreen("drill");
}
