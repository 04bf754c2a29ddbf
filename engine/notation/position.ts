import { refuse, TEXT } from "../checks.ts";
import { InputError, quote, withPlace } from "../errors.ts";
import { fromMoverPits, GameState, moverPits } from "../rules/game_state.ts";
import type { RulesName } from "../rules/rule_sets.ts";
import type { Side } from "../rules/sowing.ts";

const FORMS = `"start", pits played from it such as "4 11 5", or text such as 4,4,4,4,4,4/0/4,4,4,4,4,4/0/1`;

function fromText(text: string, rules: RulesName): GameState {
  const parts = text.replace(/\s/g, "").split("/").map((part) => part.split(","));
  if (parts.map((part) => part.length).join() !== "6,1,6,1,1") throw new InputError(`expected ${FORMS}`);
  const numbers = parts.flat().map((count) => {
    if (!/^-?\d+$/.test(count)) throw new InputError(`${quote(count)} is not a whole number`);
    return Number(count);
  });
  return GameState.from(numbers.slice(0, 14), numbers[14] as Side, rules);
}

function fromMoves(text: string, rules: RulesName): GameState {
  const pits = text.replace(/^start(pos)?\b/i, "").split(/[\s,]+/).filter(Boolean);
  if (text === "" || pits.some((pit) => !/^\d+$/.test(pit))) throw new InputError(`expected ${FORMS}`);
  return pits.reduce((state, pit, index) => {
    try {
      return state.play(Number(pit)).state;
    } catch (error) {
      throw new InputError(`at move ${index + 1}, ${(error as Error).message}`);
    }
  }, GameState.start(rules));
}

/**
 * Reads position text, `start`, or a list of pits played from the start.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * assert.deepEqual(parsePosition("3"), parsePosition("4,4,4,1,5,5/1/4,4,4,4,4,4/0/1"));
 * ```
 */
export function parsePosition(text: string, rules: RulesName = "mangala"): GameState {
  TEXT.read("a position", text);
  const read = text.includes("/") ? fromText : fromMoves;
  return withPlace(`position ${quote(text)}`, () => read(text.trim(), rules));
}

/** A state, or any text that `parsePosition` reads. */
export type Position = GameState | string;

/** `rules` are for text. A state has its own. */
export function stateOf(position: Position, rules: RulesName): GameState {
  if (typeof position === "string") return parsePosition(position, rules);
  return position instanceof GameState ? position : refuse("a position", "text or a GameState", position);
}

const COUNT_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLM";

/** Names a position as its mover sees it, without the treasuries: one character for each pit's count. */
export function positionKey(state: GameState): string {
  return moverPits(state).reduce((key, count) => key + COUNT_DIGITS[count], "");
}

/** The position that a key names, with P1 to move and empty treasuries. */
export function positionOfKey(key: string, rules: RulesName): GameState {
  return fromMoverPits([...key].map((digit) => COUNT_DIGITS.indexOf(digit)), rules);
}
