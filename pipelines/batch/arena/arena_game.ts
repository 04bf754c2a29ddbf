// A game of a match or tournament, and its record.
import { valueText } from "../../../analysis/figures.ts";
import type { Game, Line } from "../../../engine/notation/game.ts";
import { opponentOf } from "../../../engine/rules/sowing.ts";
import { type TimeControl, timeControlText } from "../../../engine/search/clock.ts";
import type { Entrant } from "../../players/entrants.ts";
import { forfeitTags } from "../../players/misconduct.ts";
import type { PlayedGame, Thought } from "./pair_job.ts";

export interface ArenaGame extends Omit<PlayedGame, "given">, Line {
  /** Both count from 1. */
  number: number;
  pair: number;
  given: number;
  /** For P1 and P2. */
  players: Entrant[];
  clocks: (TimeControl | undefined)[];
}

/** 1, 2, or 0 for a draw. */
export function winningSeat({ score, forfeit }: PlayedGame): number {
  return forfeit ? opponentOf(forfeit.side) : score[0] > score[1] ? 1 : score[0] < score[1] ? 2 : 0;
}

export const roundOf = ({ number, pair }: ArenaGame): string => `${pair}.${2 - number % 2}`;

/** As chess tools write it: `+2/14 0.031s`. */
function thoughtText([milliseconds, value, exact, depth]: Thought): string {
  const search = `${value === null ? "" : valueText(value, exact === 1)}${depth === null ? "" : `/${depth}`}`;
  return `${search} ${(milliseconds / 1000).toFixed(3)}s`.trimStart();
}

function clockTags({ clocks }: ArenaGame): Game["tags"] {
  const [first, second] = clocks.map((clock) => clock ? timeControlText(clock) : "-");
  return first !== second ? { TimeControl1: first, TimeControl2: second } : clocks[0] ? { TimeControl: first } : {};
}

export function arenaRecord(game: ArenaGame, event: string, date: string): Game {
  const { start, moves, given, thoughts = [], players, score, forfeit } = game;
  const tags = {
    Event: event.slice(0, 200),
    Site: "mangala",
    Date: date,
    Round: roundOf(game),
    Player1: players[0].name,
    Player2: players[1].name,
    Result: score.join("-"),
    GivenMoves: `${given}`,
    ...clockTags(game),
    ...forfeit && forfeitTags(score, forfeit),
  };
  const comments = Object.fromEntries(thoughts.map((thought, index) => [given + index + 1, thoughtText(thought)]));
  return { tags, start, moves, comments };
}
