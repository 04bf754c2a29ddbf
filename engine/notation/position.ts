import { type Check, checkThat, TEXT } from "../checks.ts";
import { InputError, withPlace } from "../errors.ts";
import { fault } from "../messages/faults.ts";
import { fromMoverPits, GameState, moverPits } from "../rules/game_state.ts";
import type { RulesName } from "../rules/rule_sets.ts";
import type { Side } from "../rules/sowing.ts";
import { finalState, type Line } from "./game.ts";

const NOT_A_POSITION = fault("notPosition", "4,4,4,4,4,4/0/4,4,4,4,4,4/0/1");

function fromText(text: string, rules: RulesName): GameState {
  const parts = text.replace(/\s/g, "").split("/").map((part) => part.split(","));
  if (parts.map((part) => part.length).join() !== "6,1,6,1,1") throw new InputError(NOT_A_POSITION);
  const numbers = parts.flat().map((count) => {
    if (!/^-?\d+$/.test(count)) throw new InputError(fault("notWhole", count));
    return Number(count);
  });
  return GameState.from(numbers.slice(0, 14), numbers[14] as Side, rules);
}

/** The moves in a text such as `4 11 5`, which must be legal from `start`. */
export function lineFrom(start: GameState, text: string): Line {
  const pits = text.replace(/^start(pos)?\b/i, "").split(/[\s,]+/).filter(Boolean);
  if (text === "" || pits.some((pit) => !/^\d+$/.test(pit))) throw new InputError(NOT_A_POSITION);
  const line = { start, moves: pits.map(Number) };
  line.moves.reduce((state, pit, index) => {
    try {
      return state.play(pit).state;
    } catch (error) {
      throw new InputError(fault("atMove", index + 1, (error as InputError).reason));
    }
  }, line.start);
  return line;
}

/** As `parsePosition`, but it keeps the moves, if the position was given by them. */
export function parseLine(text: string, rules: RulesName = "mangala", stones?: number): Line {
  TEXT.read("a position", text);
  const read = (): Line =>
    text.includes("/")
      ? { start: fromText(text.trim(), rules), moves: [] }
      : lineFrom(GameState.start(rules, stones), text.trim());
  return withPlace(fault("position", text), read);
}

/**
 * Reads position text, `start`, or a list of pits played from the start, which has `stones` in each pit, or else 4.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.deepEqual(parsePosition("3"), parsePosition("4,4,4,1,5,5/1/4,4,4,4,4,4/0/1"));
 * ```
 */
export function parsePosition(text: string, rules: RulesName = "mangala", stones?: number): GameState {
  return finalState(parseLine(text, rules, stones));
}

/** A state, or any text that `parsePosition` reads. */
export type Position = GameState | string;

export const POSITION: Check<Position> = checkThat(
  "text or a GameState",
  (given) => typeof given === "string" || given instanceof GameState,
);

/** `rules` and `stones` are for text. A state has its own. */
export function lineOf(position: Position, rules?: RulesName, stones?: number): Line {
  const given = POSITION.read("a position", position);
  return typeof given === "string" ? parseLine(given, rules, stones) : { start: given, moves: [] };
}

export const stateOf = (position: Position, rules: RulesName, stones?: number): GameState =>
  position instanceof GameState ? position : finalState(lineOf(position, rules, stones));

/** For 0 to 72. None needs an escape in JSON or in a character class, or begins a spreadsheet's formula. */
export const COUNT_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!#$%&()*/:?";

/** Names a position as its mover sees it, without the treasuries: one character for each pit's count. */
export function positionKey(state: GameState): string {
  return moverPits(state).reduce((key, count) => key + COUNT_DIGITS[count], "");
}

/** With the lead too, on which a game's result depends. */
export const standingKey = (state: GameState): string => `${positionKey(state)} ${state.lead}`;

/** The position that a key names, with P1 to move and empty treasuries. */
export function positionOfKey(key: string, rules: RulesName): GameState {
  return fromMoverPits([...key].map((digit) => COUNT_DIGITS.indexOf(digit)), rules);
}
