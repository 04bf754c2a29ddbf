import { InputError, withPlace } from "../../../engine/errors.ts";
import { fault } from "../../../engine/messages/faults.ts";
import { parsePosition } from "../../../engine/notation/position.ts";
import { parseRules, type RulesName } from "../../../engine/rules/rule_sets.ts";
import { type Puzzle, PUZZLES_FORMAT } from "../../puzzles/puzzle.ts";

interface PuzzleSet {
  rules: RulesName;
  puzzles: Puzzle[];
}

/** Every move that the screen may play must be legal, and every pit that a person may choose must have its answer. */
function checkPuzzle({ position, steps }: Puzzle, rules: RulesName): void {
  let state = parsePosition(position, rules);
  const follows = steps.every(({ position, pit, values, refutations, replies }) => {
    const before = state;
    state = before.after(pit, ...replies);
    const isAnswered = (other: number): boolean =>
      other in values &&
      (other === pit || (other in refutations && Boolean(before.after(other, ...refutations[other]))));
    return `${parsePosition(position, rules)}` === `${before}` && before.legal.every(isAnswered);
  });
  if (!follows || steps.length === 0) throw new InputError(fault("badSteps"));
}

export function parsePuzzleSet(text: string): PuzzleSet {
  const stored = PUZZLES_FORMAT.parse(text), rules = parseRules(stored.rules), { puzzles } = stored;
  if (puzzles.length === 0) throw new InputError(fault("noPuzzles"));
  puzzles.forEach((puzzle, index) => withPlace(fault("puzzle", index + 1), () => checkPuzzle(puzzle, rules)));
  return { rules, puzzles };
}
