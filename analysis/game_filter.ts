// Choosing games from an archive.
import { dayOf } from "../engine/notation/dates.ts";
import { type Game, statesOf } from "../engine/notation/game.ts";
import { roundIn } from "../engine/notation/mpgn/prose.ts";
import { positionKey } from "../engine/notation/position.ts";
import { winnerOf } from "../engine/notation/results.ts";
import type { GameState } from "../engine/rules/game_state.ts";
import { fold } from "../engine/text.ts";
import { sidesOf } from "./names.ts";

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

/** What a game does not say, though the filter asks for it. */
export type Lacking = "date" | "round" | "event";

/** Whether a game meets the filter. If it fails only because it lacks a tag, this returns which. */
export function meetsFilter(game: Game, last: GameState, filter: GameFilter): boolean | Lacking {
  const { player, result, from, to, event, round, position } = filter;
  const { Event, Round } = game.tags;
  const date = from || to ? dayOf(game.tags) : undefined;
  if (sidesOf(game, player).length === 0) return false;
  if (date && (date < (from ?? date) || date > (to ?? date))) return false;
  if (event !== undefined && Event && fold(Event) !== fold(event)) return false;
  if (round !== undefined && Round && !isInRound(game, round)) return false;
  if (result && !hasResult(game, last, filter)) return false;
  if (position && !reaches(game, position)) return false;
  if ((from || to) && !date) return "date";
  if (round && !Round) return "round";
  return event && !Event ? "event" : true;
}
