// From one entry of a list, as it was written, to its position under its rules.
import { InputError, withPlace } from "../../engine/errors.ts";
import { message } from "../../engine/messages/message.ts";
import { finalState, type Line } from "../../engine/notation/game.ts";
import { isNoVariant, type ReadOptions } from "../../engine/notation/mpgn/account.ts";
import { type PitNumbers, pitOf, USUAL_NUMBERINGS } from "../../engine/notation/mpgn/numberings.ts";
import type { Remark } from "../../engine/notation/mpgn/written.ts";
import { lineFrom, parseLine, parsePosition } from "../../engine/notation/position.ts";
import type { GameState } from "../../engine/rules/game_state.ts";
import { parseRules } from "../../engine/rules/rule_sets.ts";
import { commandMessage } from "./messages.ts";

export type Field = [name: string, value: unknown];

/** All that stands beside a position. A `text` table's cells have no types, unlike the others'. */
export interface OwnRow {
  from: "text" | "typed";
  fields: Field[];
}

/** A position as it was written. */
export interface PositionEntry {
  line: number;
  /** A position's text, or moves. */
  text: string;
  /** Where the moves begin, if not at the usual start. */
  start?: string;
  rules?: string;
  /** Moves that may lead to it from the usual start. */
  path?: string;
  /** The cell of a `move` column, if there is one. */
  move?: string;
  row?: OwnRow;
}

/** A line that gives no position. Unless it `isFault`, it was not meant to. */
export type Unused = Remark & { isFault?: boolean };

export type ListedPosition = Line & Pick<PositionEntry, "move" | "row"> & { place: string; line?: number };

/** What the user gave as `--rules`, `--stones` and `--pit-numbers`, if anything. */
export type ListSettings = Pick<ReadOptions, "rules" | "stones" | "pitNumbers">;

/** A flag that contradicts the file is a wrong call, and not one bad line. */
export class OtherRulesError extends InputError {}

/** Moves are better than the bare position, since an engine that knows only MUI 1.0 can follow them. */
function byMoves(moves: string, bare: Line, stones?: number): Line {
  try {
    const line = parseLine(moves, bare.start.rules, stones);
    return `${finalState(line)}` === `${finalState(bare)}` ? line : bare;
  } catch {
    return bare;
  }
}

/** The moves as slots, as far as they are legal. */
function inSlots(text: string, start: GameState, numbering: PitNumbers): string {
  let state = start;
  return text.replace(/\d+/g, (number) => {
    const pit = pitOf({ number: Number(number) }, numbering, state.player);
    if (state.legal.includes(pit)) state = state.after(pit);
    return `${pit}`;
  });
}

/** An entry's own rules hold, unless others were asked for. */
export function lineOfEntry(
  entry: Omit<PositionEntry, "line">,
  { rules: asked, stones, pitNumbers }: ListSettings,
): Line {
  const { text, path } = entry, named = isNoVariant(entry.rules ?? "") ? undefined : entry.rules;
  const rules = parseRules(named ?? asked ?? "mangala");
  if (asked && rules !== asked) {
    throw new OtherRulesError(commandMessage("positionRules", rules, asked));
  }
  if (text.includes("/") || !(entry.start || pitNumbers)) {
    const line = parseLine(text, rules, stones);
    return path ? byMoves(path, line, stones) : line;
  }
  const start = parsePosition(entry.start || "start", rules, stones);
  return withPlace(message("position", text), () => lineFrom(start, inSlots(text, start, pitNumbers ?? "index")));
}

/** How many of them are positions. */
export function legalCount(entries: PositionEntry[], asked: ListSettings): number {
  return entries.filter((entry) => {
    try {
      return lineOfEntry(entry, asked);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }).length;
}

const SAMPLE_ENTRIES = 200;

/** A few lines in another numbering are legal as slots too, and would be solved as other positions. */
export function checkNumbering(entries: PositionEntry[], asked: ListSettings): void {
  const sample = entries.values().filter(({ text }) => !text.includes("/")).take(SAMPLE_ENTRIES).toArray();
  const asSlots = legalCount(sample, asked);
  if (asked.pitNumbers || asSlots === 0 || asSlots === sample.length) return;
  const better = USUAL_NUMBERINGS.find((pitNumbers) =>
    legalCount(sample, { ...asked, pitNumbers }) > 1.5 * asSlots + 0.5
  );
  if (better) throw new InputError(commandMessage("otherNumbering", better));
}
