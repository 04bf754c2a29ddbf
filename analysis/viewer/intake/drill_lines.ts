// The lines of a repertoire that there are to learn.
import { type Game, replay } from "../../../engine/notation/game.ts";
import type { Side } from "../../../engine/rules/sowing.ts";
import { Repertoire, repertoireSide } from "../../../engine/search/repertoire.ts";
import { CheckedGame, type Path } from "../kept/checked_game.ts";

export interface DrillLine {
  /** The same in any file that has this line. */
  key: string;
  game: CheckedGame;
  side: Side;
  /** It ends with a move of the learner's. */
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
