// A list of positions: as text, moves from the start or JSON, in lines or a table, or else the file that `book openings` writes.
import * as v from "valibot";
import { listFormat, STORED_STONES } from "../../analysis/stored_json.ts";
import { InputError, quote, withPlace } from "../../engine/errors.ts";
import { finalState, type Line } from "../../engine/notation/game.ts";
import type { ReadOptions } from "../../engine/notation/mpgn/account.ts";
import { readMpgnText } from "../../engine/notation/mpgn/reader.ts";
import { parseLine } from "../../engine/notation/position.ts";
import { parseRules } from "../../engine/rules/rule_sets.ts";
import { USUAL_STONES_PER_PIT } from "../../engine/rules/sowing.ts";
import { checkStones } from "../host/shipped.ts";
import { within } from "../system/files/errors.ts";
import { note } from "../system/terminal/output.ts";
import { entriesIn, type ListEntry } from "./position_table.ts";

export const MOST_LIST_BYTES = 64e6;

export const OPENINGS_FORMAT = listFormat("mangala-openings", {
  rules: v.string(),
  stones: STORED_STONES,
  /** `value` is for the player to move after `moves`. */
  openings: v.array(v.object({ moves: v.string(), value: v.number(), exact: v.boolean() })),
});

type PlacedLine = Line & { place: string };

/** What the user gave as `--rules`, `--stones` and `--pit-numbers`, if anything. */
type Asked = Omit<ReadOptions, "keepLegal">;

interface Fields {
  position: string;
  rules?: unknown;
  /** Moves that may lead to it from the start. */
  line?: unknown;
}

/** Forgives what JSON Lines and one-column spreadsheets put around a position. */
function fieldsOf(text: string): Fields {
  if (!text.startsWith("{")) {
    const bare = text.split(/\s#/)[0].replace(/(?<![,;\s])[,;\s]+$/, "");
    return { position: bare.replace(/^"(.*)"$/, "$1") };
  }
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
function lineIn({ position, rules: named, line: moves }: Fields, { rules: asked, stones, pitNumbers }: Asked): Line {
  const rules = parseRules(String(named ?? asked ?? "mangala"));
  if (asked && rules !== asked) {
    throw new OtherRulesError(`this position is for ${rules}, not ${asked}: use --rules ${rules}`);
  }
  const line = parseLine(inSlots(position, { rules, stones, pitNumbers }), rules, stones);
  return moves ? byMoves(moves, line, stones) : line;
}

export const isOpeningsJson = (text: string): boolean => /"format":\s*"mangala-/.test(text);

function openingsIn(text: string, source: string, asked: Asked): PlacedLine[] {
  const { rules, stones = USUAL_STONES_PER_PIT, openings } = within(source, () => OPENINGS_FORMAT.parse(text));
  within(source, () => checkStones(stones, asked.stones));
  if (openings.length === 0) throw new InputError(`${source} holds no positions`);
  return openings.map(({ moves }, index) => {
    const place = `${source}, opening ${index + 1}`;
    return { ...withPlace(place, () => lineIn({ position: moves, rules }, { rules: asked.rules, stones })), place };
  });
}

/** A number, and then what may be a position. */
const NUMBERED = /^"?(\d{1,9})"?[.):,;|\s][,;|\s]{0,9}(?=["\ds])/i;

function reads(text: string, asked: Asked): boolean {
  try {
    return Boolean(lineIn(fieldsOf(text), asked));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Whether the lines count up in their first column, and read better without it. */
function areNumbered(entries: ListEntry[], asked: Asked): boolean {
  const texts = entries.map((entry) => "text" in entry && !entry.isCell ? entry.text : "");
  const ids = texts.map((text) => Number(NUMBERED.exec(text)?.[1]));
  if (ids.length < 2 || !ids.every((id, at) => at === 0 || id > ids[at - 1])) return false;
  const sample = texts.slice(0, 100);
  const legal = (some: string[]): number => some.filter((text) => reads(text, asked)).length;
  return legal(sample.map((text) => text.replace(NUMBERED, ""))) > legal(sample);
}

function lineOfEntry(entry: ListEntry, asked: Asked): Line {
  if ("cause" in entry) throw new InputError(entry.cause);
  const { text, rules, isCell } = entry;
  if (!isCell && /^\d+ *[,\t] *\d+ +\d/.test(text)) {
    throw new InputError(`${quote(text)} may begin with an id: give the file a header, such as id,position`);
  }
  return lineIn(isCell ? { position: text, rules } : fieldsOf(text), asked);
}

/** `source` is the file's name, for each `place`. Without `onBadLine`, the first bad line is an error. */
export async function parsePositionList(
  text: string,
  source: string,
  asked: Asked = {},
  onBadLine?: (message: string) => void,
): Promise<PlacedLine[]> {
  if (isOpeningsJson(text)) return openingsIn(text, source, asked);
  const entries = await entriesIn(text, source);
  if (entries.length === 0) throw new InputError(`${source} holds no positions`);
  if (areNumbered(entries, asked)) {
    note(`${source}:${entries[0].line}: the lines' first numbers count up, so they were read as ids, and not as moves`);
    for (const entry of entries) if ("text" in entry) entry.text = entry.text.replace(NUMBERED, "");
  }
  return entries.flatMap((entry) => {
    const place = `${source}:${entry.line}`;
    try {
      return [{ ...lineOfEntry(entry, asked), place }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!onBadLine || error instanceof OtherRulesError) throw new InputError(`${place}: ${error.message}`);
      onBadLine(`${place}: ${error.message}`);
      return [];
    }
  });
}
