// A line of play as people count it: in turns, each of which is all that one player sows before the other moves.
import { type Line, replay } from "../../engine/notation/game.ts";
import { total } from "../../engine/numbers.ts";
import { marginFor, type Move } from "../../engine/rules/game_state.ts";
import { type Side, treasuryOf } from "../../engine/rules/sowing.ts";

export type WholeTurn = Move[];

export function turnsOf(line: Line): WholeTurn[] {
  const turns: WholeTurn[] = [];
  for (const move of replay(line)) {
    if (turns.at(-1)?.[0].player === move.player) turns.at(-1)!.push(move);
    else turns.push([move]);
  }
  return turns;
}

export const pitsSown = (turns: WholeTurn[]): number[] => turns.flat().map(({ pit }) => pit);

/** What some turns brought one player. */
export interface Gains {
  /** All that reached their treasury, by whatever means. */
  gained: number;
  captured: number;
  /** The stones that were left at the game's end, if they took them. */
  swept: number;
  extraTurns: number;
  /** The most extra turns in a row. */
  longestChain: number;
}

export function gainsOf(turns: WholeTurn[], side: Side): Gains {
  const own = turns.filter(([{ player }]) => player === side);
  const chains = own.map((turn) => turn.filter(({ extraTurn }) => extraTurn).length);
  const captured = total(own.flat().map(({ capture }) => capture));
  const sown = own.flat().flatMap(({ path }) => path).filter((slot) => slot === treasuryOf(side)).length;
  const sweep = turns.at(-1)?.at(-1)?.sweep;
  const swept = sweep?.side === side ? sweep.stones : 0;
  const longestChain = Math.max(0, ...chains);
  return { gained: captured + sown + swept, captured, swept, extraTurns: total(chains), longestChain };
}

export const endsGame = (turns: WholeTurn[]): boolean => turns.at(-1)!.at(-1)!.gameOver;

/** A side's lead after each whole turn. A line that was cut off in a chain does not show what that turn brings. */
export function leadsAfter(turns: WholeTurn[], side: Side): number[] {
  return turns.map((turn) => turn.at(-1)!).filter(({ extraTurn }) => !extraTurn)
    .map(({ state }) => marginFor({ player: side }, state, state.lead));
}
