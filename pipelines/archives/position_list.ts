// A list of positions: one a line, as text, moves from the start or JSON, or else the file that `book openings` writes.
import * as v from "valibot";
import { listFormat, STORED_STONES } from "../../analysis/stored_json.ts";
import { InputError, withPlace } from "../../engine/errors.ts";
import { finalState, type Line } from "../../engine/notation/game.ts";
import { parseLine } from "../../engine/notation/position.ts";
import { parseRules, type RulesName } from "../../engine/rules/rule_sets.ts";
import { USUAL_STONES_PER_PIT } from "../../engine/rules/sowing.ts";
import { checkStones } from "../host/shipped.ts";
import { within } from "../system/files/errors.ts";

export const MOST_LIST_BYTES = 64e6;

export const OPENINGS_FORMAT = listFormat("mangala-openings", {
  rules: v.string(),
  stones: STORED_STONES,
  /** `value` is for the player to move after `moves`. */
  openings: v.array(v.object({ moves: v.string(), value: v.number(), exact: v.boolean() })),
});

type PlacedLine = Line & { place: string };

/** What the user gave as `--rules` and `--stones`, if anything. */
interface Asked {
  rules?: RulesName;
  stones?: number;
}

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
function byMoves(moves: unknown, bare: Line, stones?: number): Line {
  try {
    const line = parseLine((moves as number[]).join(" "), bare.start.rules, stones);
    return `${finalState(line)}` === `${finalState(bare)}` ? line : bare;
  } catch {
    return bare;
  }
}

/** A line's own rules hold, unless others were asked for. */
function lineIn({ position, rules: named, line: moves }: Fields, { rules: asked, stones }: Asked): Line {
  const rules = parseRules(String(named ?? asked ?? "mangala"));
  if (asked && rules !== asked) {
    throw new InputError(`this position is for ${rules}, not ${asked}: use --rules ${rules}`);
  }
  const line = parseLine(position, rules, stones);
  return moves ? byMoves(moves, line, stones) : line;
}

/** Blank lines, comments, and the summary that ends `analyze --grade --json`. */
const SKIPPED = /^(#|[,;\s]*$|\{"summary":)/;

export const isOpeningsJson = (text: string): boolean => /"format":\s*"mangala-/.test(text);

function openingsIn(text: string, source: string, asked: Asked): PlacedLine[] {
  const { rules, stones = USUAL_STONES_PER_PIT, openings } = within(source, () => OPENINGS_FORMAT.parse(text));
  within(source, () => checkStones(stones, asked.stones));
  return openings.map(({ moves }, index) => {
    const place = `${source}, opening ${index + 1}`;
    return { ...withPlace(place, () => lineIn({ position: moves, rules }, { ...asked, stones })), place };
  });
}

function linesIn(text: string, source: string, asked: Asked): PlacedLine[] {
  return text.split("\n").map((line) => line.trim()).flatMap((line, index) => {
    if (SKIPPED.test(line) || (index === 0 && /^"?(positions?|openings?|moves)"?[,;\s]*$/i.test(line))) return [];
    const place = `${source}:${index + 1}`;
    return [{ ...withPlace(place, () => lineIn(fieldsOf(line), asked)), place }];
  });
}

/** `source` is the file's name, for each `place`. */
export function parsePositionList(text: string, source: string, asked: Asked = {}): PlacedLine[] {
  const lines = (isOpeningsJson(text) ? openingsIn : linesIn)(text, source, asked);
  if (lines.length === 0) throw new InputError(`${source} holds no positions`);
  return lines;
}
