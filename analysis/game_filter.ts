// Choosing games from an archive.
import { type Game, playerName, statesOf } from "../engine/notation/game.ts";
import { parseDate } from "../engine/notation/mpgn/tags.ts";
import { positionKey } from "../engine/notation/position.ts";
import { winnerOf } from "../engine/notation/results.ts";
import type { GameState } from "../engine/rules/game_state.ts";
import { nameKey, sidesOf } from "./names.ts";

export const RESULTS = ["1-0", "0-1", "draw", "unknown", "win", "loss"] as const;

/** A game must meet all that is given. */
export interface GameFilter {
  player?: string;
  /** `win` and `loss` are those of `player`. */
  result?: typeof RESULTS[number];
  /** YYYY-MM-DD, both included. A game whose date cannot be read meets neither. */
  from?: string;
  to?: string;
  /** Met by the same pits as the mover sees them, whatever the treasuries and whoever moves. */
  position?: GameState;
}

function hasResult(game: Game, last: GameState, { result, player }: GameFilter): boolean {
  const winner = winnerOf(game, last);
  if (result !== "win" && result !== "loss") {
    return result === (winner === 1 ? "1-0" : winner === 2 ? "0-1" : winner ?? "unknown");
  }
  return typeof winner === "number" && sidesOf(game, player).some((side) => (side === winner) === (result === "win"));
}

function reaches(game: Game, position: GameState): boolean {
  const key = positionKey(position);
  const stones = position.stonesInPlay;
  return statesOf(game).some((state) => state.stonesInPlay === stones && positionKey(state) === key);
}

export function meetsFilter(game: Game, last: GameState, filter: GameFilter): boolean {
  const { player, result, from, to, position } = filter;
  if (from || to) {
    const date = parseDate(game.tags.Date ?? "");
    if (!date || date < (from ?? date) || date > (to ?? date)) return false;
  }
  return sidesOf(game, player).length > 0 && (!result || hasResult(game, last, filter)) &&
    (!position || reaches(game, position));
}

/** The same for two records of one game: the same moves from the same start, by the same players. */
export function gameIdentity(game: Game): string {
  const names = [playerName(game, 1), playerName(game, 2)].map(nameKey);
  return JSON.stringify([...names, game.start.rules, `${game.start}`, game.moves]);
}
