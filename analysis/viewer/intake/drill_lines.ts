// The lines of a repertoire that there are to learn.
import { InputError } from "../../../engine/errors.ts";
import { type Game, replay } from "../../../engine/notation/game.ts";
import { formatGame } from "../../../engine/notation/mpgn/writer.ts";
import { type Side, SIDES } from "../../../engine/rules/sowing.ts";
import { Repertoire, repertoireSide } from "../../../engine/search/repertoire.ts";
import { showScreen } from "../dom.ts";
import { CheckedGame, type Path } from "../kept/checked_game.ts";
import { ownRepertoire } from "../kept/own_files.ts";
import { words } from "../words/words.ts";

export interface DrillLine {
  /** Identifies the line, whichever file it is in. */
  key: string;
  game: CheckedGame;
  side: Side;
  /** The last move is the learner's. */
  moves: Path;
}

/**
 * Every line in which the learner plays what a player with this repertoire would. `untagged` is the learner's side in
 * games that do not name one.
 */
export function drillLines(games: Game[], untagged: Side): DrillLine[] {
  const lines = new Map<string, DrillLine>();
  for (const alike of Map.groupBy(games, ({ start }) => start.rules).values()) {
    const repertoire = Repertoire.of(alike);
    for (const written of alike) {
      const game = CheckedGame.of(written), { start } = game, side = repertoireSide(written) ?? untagged;
      for (const line of game.lines) {
        const played = replay({ start, moves: [...line] });
        const isKept = played.every(({ player, pit }, ply) =>
          player !== side || repertoire.moveIn(played[ply - 1]?.state ?? start) === pit
        );
        const moves = line.slice(0, played.findLastIndex(({ player }) => player === side) + 1);
        const key = `${start.rules} ${start} ${side} ${moves}`;
        if (isKept && moves.length > 0 && !lines.has(key)) lines.set(key, { key, game, side, moves });
      }
    }
  }
  return [...lines.values()];
}

/** Opens games in Drill. If they cannot be drilled it throws, and the repertoire that is open stays. */
export function drillGames(name: string, games: Game[]): void {
  const hasLines = SIDES.some((side) => drillLines(games, side).length > 0);
  if (!hasLines) throw new InputError(words().nothingToDrill);
  ownRepertoire.save({ name, text: games.map(formatGame).join("") });
  showScreen("drill");
}
