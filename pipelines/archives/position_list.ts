// A list of positions: one a line, as text, moves from the start or JSON, or else the file that `book openings` writes.
import * as v from "valibot";
import { listFormat } from "../../analysis/stored_json.ts";
import { InputError, withPlace } from "../../engine/errors.ts";
import { finalState, type Line } from "../../engine/notation/game.ts";
import { parseLine } from "../../engine/notation/position.ts";
import { parseRules, RULES_NAMES, type RulesName } from "../../engine/rules/rule_sets.ts";
import { within } from "../system/files/errors.ts";

export const MOST_LIST_BYTES = 64e6;

export const OPENINGS_FORMAT = listFormat("mangala-openings", {
  rules: v.picklist(RULES_NAMES),
  /** `value` is for the player to move after `moves`. */
  openings: v.array(v.object({ moves: v.string(), value: v.number(), exact: v.boolean() })),
});

type PlacedLine = Line & { place: string };

interface Fields {
  position: string;
  rules?: unknown;
  /** Moves that may lead to it from the start. */
  line?: unknown;
}

/** Forgives what JSON Lines and one-column spreadsheets put around a position. */
function fieldsOf(text: string): Fields {
  if (!text.startsWith("{")) return { position: text.replace(/\s#.*|[,;\s]+$/g, "").replace(/^"(.*)"$/, "$1") };
  try {
    const fields = JSON.parse(text);
    return { position: fields.position.trim(), rules: fields.rules ?? fields.Rules, line: fields.line };
  } catch {
    throw new InputError(`expected JSON with a "position"`);
  }
}

/** Moves are better than the bare position, since an engine that knows only MUI 1.0 can follow them. */
function byMoves(moves: unknown, bare: Line): Line {
  try {
    const line = parseLine((moves as number[]).join(" "), bare.start.rules);
    return `${finalState(line)}` === `${finalState(bare)}` ? line : bare;
  } catch {
    return bare;
  }
}

/** A line's own rules hold, unless others were asked for. */
function lineIn({ position, rules: named, line: moves }: Fields, asked?: RulesName): Line {
  const rules = parseRules(String(named ?? asked ?? "mangala"));
  if (asked && rules !== asked) {
    throw new InputError(`this position is for ${rules}, not ${asked}: use --rules ${rules}`);
  }
  const line = parseLine(position, rules);
  return moves ? byMoves(moves, line) : line;
}

/** Blank lines, comments, and the summary that ends `analyze --grade --json`. */
const SKIPPED = /^(#|[,;\s]*$|\{"summary":)/;

export const isOpeningsJson = (text: string): boolean => /"format":\s*"mangala-/.test(text);

function openingsIn(text: string, source: string, asked?: RulesName): PlacedLine[] {
  const { rules, openings } = within(source, () => OPENINGS_FORMAT.parse(text));
  return openings.map(({ moves }, index) => {
    const place = `${source}, opening ${index + 1}`;
    return { ...withPlace(place, () => lineIn({ position: moves, rules }, asked)), place };
  });
}

function linesIn(text: string, source: string, asked?: RulesName): PlacedLine[] {
  return text.split("\n").map((line) => line.trim()).flatMap((line, index) => {
    if (SKIPPED.test(line) || (index === 0 && /^"?(positions?|openings?|moves)"?[,;\s]*$/i.test(line))) return [];
    const place = `${source}:${index + 1}`;
    return [{ ...withPlace(place, () => lineIn(fieldsOf(line), asked)), place }];
  });
}

/** `source` is the file's name, for each `place`. */
export function parsePositionList(text: string, source: string, rules?: RulesName): PlacedLine[] {
  const lines = (isOpeningsJson(text) ? openingsIn : linesIn)(text, source, rules);
  if (lines.length === 0) throw new InputError(`${source} holds no positions`);
  return lines;
}
