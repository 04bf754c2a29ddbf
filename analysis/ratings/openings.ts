// Which games began from the same given opening, and so are one sample.
import { type Game, givenMoves, type Line } from "../../engine/notation/game.ts";
import { standingKey } from "../../engine/notation/position.ts";

/** The same for any order of the `given` first moves, and with the board turned round. */
export const openingKey = ({ start, moves }: Line, given = moves.length): string =>
  standingKey(start.after(...moves.slice(0, given)));

/** Undefined if the players chose all their own moves. */
export const givenOpeningOf = (game: Game): string | undefined =>
  game.tags.GivenMoves === undefined ? undefined : openingKey(game, givenMoves(game));
