// What can be wrong with a value, a position or a stored file, in English. These are apart from the readers' messages,
// which the viewer fetches only with the readers.
import { oneOf, quote } from "../text.ts";
import { messageMaker } from "./coded.ts";

/** The viewer has no slots, so it words each of these again. */
export const SLOT_TERMS = {
  notPosition: (example: string) =>
    `expected "start", pits played from it such as "4 11 5", or text such as ${example}`,
  badCount: (slot: number, most: number, given: string) =>
    `the count in slot ${slot} must be a whole number from 0 to ${most}, not ${given}`,
  illegalPit: (pit: number, side: number, legal: number[]) =>
    `pit ${pit} is not a legal move: ${legal.length === 0 ? "the game is over" : `P${side} may sow ${oneOf(legal)}`}`,
};

export const FAULTS = {
  ...SLOT_TERMS,
  at: (place: string, cause: string) => `${place}: ${cause}`,
  line: (line: number, game?: number) => `line ${line}${game ? `, game ${game}` : ""}`,
  invalid: (name: string, expected: string, given: string) => `${name} must be ${expected}, not ${given}`,

  // Positions and rules
  position: (text: string) => `position ${quote(text)}`,
  notWhole: (text: string) => `${quote(text)} is not a whole number`,
  overfull: (stones: number, most: number) => `a position holds at most ${most} stones, not ${stones}`,
  badMover: (given: string) => `the player to move must be 1 or 2, not ${given}`,
  atMove: (count: number, cause: string) => `at move ${count}, ${cause}`,
  unknownRules: (text: string, names: readonly string[]) =>
    `unknown rules ${quote(text)}: choose ${oneOf(names)}, with any switches as in mangala:sweep=owner`,
  unknownSwitch: (name: string, names: string[]) => `rules have no switch ${quote(name)}: choose ${oneOf(names)}`,
  badSwitch: (name: string, settings: string[], given: string) =>
    `the rule ${name} must be ${oneOf(settings)}, not ${given}`,
  switchTwice: (name: string) => `the rule ${name} is set twice`,

  // Stored files
  notJson: (why: string) => `it is not JSON: ${why}`,
  otherFormat: (format: string) => `it is not a ${format} file`,
  notBook: () => "it is not an opening book",
  otherVersion: (found: string, expected: string) => `it has version ${found}, not ${expected}`,
  laterVersion: (found: string, latest: number) => `it has version ${found}, and this program reads up to ${latest}`,
  missingField: (field: string) => `it is damaged: ${field} is missing`,
  wrongField: (field: string, why: string) => `it is damaged: ${field} is wrong (${why})`,
  badChecksum: () => "it is damaged or was edited: its checksum is wrong",
  otherSwitches: (rules: string, then: string, now: string) => `it was proven when ${rules} meant ${then}, not ${now}`,
  badBookEntry: (line: number, text: string) => `line ${line} is not a book entry: ${quote(text)}`,
  noPuzzles: () => "it holds no puzzles",
  puzzle: (number: number) => `puzzle ${number}`,
  badSteps: () => "its steps do not follow from its position",
};

export const fault = messageMaker(FAULTS);
