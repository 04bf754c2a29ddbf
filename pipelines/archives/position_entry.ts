// From one entry of a list, as it was written, to its position under its rules.
import { InputError, quote } from "../../engine/errors.ts";
import { finalState, type Line } from "../../engine/notation/game.ts";
import type { ReadOptions } from "../../engine/notation/mpgn/account.ts";
import { readMpgnText } from "../../engine/notation/mpgn/reader.ts";
import { parseLine } from "../../engine/notation/position.ts";
import { parseRules } from "../../engine/rules/rule_sets.ts";
import { parseExactJson } from "../system/files/json.ts";
import { type ListEntry, namesBoard, type OwnRow, positionOnBoard } from "./position_table.ts";

export type ListedPosition = Line & { place: string; row?: OwnRow };

/** What the user gave as `--rules`, `--stones` and `--pit-numbers`, if anything. */
export type ListSettings = Omit<ReadOptions, "keepLegal">;

interface Fields {
  position: string;
  rules?: unknown;
  /** Moves that may lead to it from the start. */
  line?: unknown;
  row?: OwnRow;
}

/** Without a comment, or what a one-column spreadsheet puts around it. */
export const barePosition = (text: string): string =>
  text.split(/\s#/)[0].replace(/(?<![,;\s])[,;\s]+$/, "").replace(/^"(.*)"$/, "$1");

function fieldsOf(text: string): Fields {
  if (!text.startsWith("{")) return { position: barePosition(text) };
  try {
    const fields = parseExactJson(text) as Fields & { Rules?: unknown };
    const row: OwnRow = { from: "json", fields: Object.entries(fields) };
    const position = fields.position ?? (namesBoard(Object.keys(fields)) && positionOnBoard(row.fields));
    return { position: position.trim(), rules: fields.rules ?? fields.Rules, line: fields.line, row };
  } catch {
    throw new InputError(`expected JSON with a "position"`);
  }
}

/** Moves are better than the bare position, since an engine that knows only MUI 1.0 can follow them. */
function byMoves(moves: unknown, bare: Line, stones?: number): Line {
  try {
    const line = parseLine((moves as number[]).join(" "), bare.start.rules, stones);
    return `${finalState(line)}` === `${finalState(bare)}` ? line : bare;
  } catch {
    return bare;
  }
}

/** A flag that contradicts the file is a wrong call, and not one bad line. */
class OtherRulesError extends InputError {}

/** With `--pit-numbers`, a line of pits is read as a game would be. */
function inSlots(position: string, options: ReadOptions): string {
  const pits = position.replace(/^start/, "");
  if (!options.pitNumbers || /[^\d\s,;]/.test(pits) || !/\d/.test(pits)) return position;
  const [{ game, cause }] = readMpgnText(`${pits} *`, options);
  if (!game) throw new InputError(cause);
  return game.start.player === 1 ? game.moves.join(" ") : `${finalState(game)}`;
}

/** A line's own rules hold, unless others were asked for. */
export function lineOfFields(
  { position, rules: named, line: moves }: Fields,
  { rules: asked, stones, pitNumbers }: ListSettings,
): Line {
  const rules = parseRules(String(named ?? asked ?? "mangala"));
  if (asked && rules !== asked) {
    throw new OtherRulesError(`this position is for ${rules}, not ${asked}: use --rules ${rules}`);
  }
  const line = parseLine(inSlots(position, { rules, stones, pitNumbers }), rules, stones);
  return moves ? byMoves(moves, line, stones) : line;
}

export function readsAsPosition(text: string, asked: ListSettings): boolean {
  try {
    return Boolean(lineOfFields(fieldsOf(text), asked));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function listedAt(place: string, entry: ListEntry, asked: ListSettings): ListedPosition {
  if ("cause" in entry) throw new InputError(entry.cause);
  const { text, rules, row } = entry;
  if (!row && /^\d+ *[,\t] *\d+ +\d/.test(text)) {
    throw new InputError(`${quote(text)} may begin with an id: give the file a header, such as id,position`);
  }
  const fields = row ? { position: text, rules, row } : fieldsOf(text);
  return { ...lineOfFields(fields, asked), place, row: fields.row };
}

/** Without one, the first bad line is an error. */
export type OnBadLine = (message: string) => void;

export function listedPositions(
  entries: ListEntry[],
  source: string,
  asked: ListSettings,
  onBadLine?: OnBadLine,
): ListedPosition[] {
  return entries.flatMap((entry) => {
    const place = `${source}:${entry.line}`;
    try {
      return [listedAt(place, entry, asked)];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!onBadLine || error instanceof OtherRulesError) throw new InputError(`${place}: ${error.message}`);
      onBadLine(`${place}: ${error.message}`);
      return [];
    }
  });
}
