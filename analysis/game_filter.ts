// Choosing games from an archive.
import { type Game, playerName, statesOf } from "../engine/notation/game.ts";
import { roundIn } from "../engine/notation/mpgn/prose.ts";
import { dayOf } from "../engine/notation/mpgn/tags.ts";
import { positionKey } from "../engine/notation/position.ts";
import { scoreOf, winnerOf } from "../engine/notation/results.ts";
import type { GameState } from "../engine/rules/game_state.ts";
import { fold } from "../engine/text.ts";
import { nameKey, sidesOf } from "./names.ts";

export const RESULTS = ["1-0", "0-1", "draw", "unknown", "win", "loss"] as const;

/** A game must meet all that is given. */
export interface GameFilter {
  player?: string;
  /** `win` and `loss` are those of `player`. */
  result?: typeof RESULTS[number];
  /** YYYY-MM-DD, both included. */
  from?: string;
  to?: string;
  event?: string;
  round?: string;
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

/** `1` takes in `1.3`, as a round does its boards. */
function isInRound({ tags }: Game, round: string): boolean {
  const [own, wanted] = [tags.Round ?? "", round].map((text) => fold(roundIn(text) ?? text).replace(/^r?0*(?=\d)/, ""));
  return own === wanted || own.startsWith(`${wanted}.`);
}

/** It is undefined if only the dates could tell, and the game has none that can be read. */
export function meetsFilter(game: Game, last: GameState, filter: GameFilter): boolean | undefined {
  const { player, result, from, to, event, round, position } = filter;
  const meetsRest = sidesOf(game, player).length > 0 &&
    (event === undefined || fold(game.tags.Event ?? "") === fold(event)) &&
    (round === undefined || isInRound(game, round)) && (!result || hasResult(game, last, filter)) &&
    (!position || reaches(game, position));
  if (!meetsRest || !(from || to)) return meetsRest;
  const date = dayOf(game.tags);
  return date === undefined ? undefined : date >= (from ?? date) && date <= (to ?? date);
}

/** The same for two records of one game: the same players, moves and result from the same start. */
export function gameIdentity(game: Game, last: GameState, nameOf = nameKey): string {
  const names = [playerName(game, 1), playerName(game, 2)].map((name) => nameOf(name));
  return JSON.stringify([
    names,
    game.start.rules,
    `${game.start}`,
    game.moves,
    winnerOf(game, last),
    scoreOf(game, last),
  ]);
}
