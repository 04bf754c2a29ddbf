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
import { parseExactJson } from "../system/files/json.ts";
import { isParquet } from "../system/files/parquet.ts";
import { fileLineBatches, type LineBatch, lineBatches, sourceName } from "../system/files/text.ts";
import { note } from "../system/terminal/output.ts";
import { parquetEntries, type ParquetTimes } from "./position_parquet.ts";
import { entryReader, type ListEntry, namesBoard, type OwnRow, positionOnBoard } from "./position_table.ts";

export const OPENINGS_FORMAT = listFormat("mangala-openings", {
  rules: v.string(),
  stones: STORED_STONES,
  /** `value` is for the player to move after `moves`. */
  openings: v.array(v.object({ moves: v.string(), value: v.number(), exact: v.boolean() })),
});

export type ListedPosition = Line & { place: string; row?: OwnRow };

/** What the user gave as `--rules`, `--stones` and `--pit-numbers`, if anything. */
type Asked = Omit<ReadOptions, "keepLegal">;

interface Fields {
  position: string;
  rules?: unknown;
  /** Moves that may lead to it from the start. */
  line?: unknown;
  row?: OwnRow;
}

/** Without a comment, or what a one-column spreadsheet puts around it. */
const barePosition = (text: string): string =>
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
function lineIn({ position, rules: named, line: moves }: Fields, { rules: asked, stones, pitNumbers }: Asked): Line {
  const rules = parseRules(String(named ?? asked ?? "mangala"));
  if (asked && rules !== asked) {
    throw new OtherRulesError(`this position is for ${rules}, not ${asked}: use --rules ${rules}`);
  }
  const line = parseLine(inSlots(position, { rules, stones, pitNumbers }), rules, stones);
  return moves ? byMoves(moves, line, stones) : line;
}

export const isOpeningsJson = (text: string): boolean => /"format":\s*"mangala-/.test(text);

function openingsIn(text: string, source: string, asked: Asked): ListedPosition[] {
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
  const texts = entries.map((entry) => "text" in entry && !entry.row ? entry.text : "");
  const ids = texts.map((text) => Number(NUMBERED.exec(text)?.[1]));
  if (ids.length < 2 || !ids.every((id, at) => at === 0 || id > ids[at - 1])) return false;
  const sample = texts.slice(0, 100);
  const legal = (some: string[]): number => some.filter((text) => reads(text, asked)).length;
  return legal(sample.map((text) => text.replace(NUMBERED, ""))) > legal(sample);
}

function listedAt(place: string, entry: ListEntry, asked: Asked): ListedPosition {
  if ("cause" in entry) throw new InputError(entry.cause);
  const { text, rules, row } = entry;
  if (!row && /^\d+ *[,\t] *\d+ +\d/.test(text)) {
    throw new InputError(`${quote(text)} may begin with an id: give the file a header, such as id,position`);
  }
  const fields = row ? { position: text, rules, row } : fieldsOf(text);
  return { ...lineIn(fields, asked), place, row: fields.row };
}

/** Without one, the first bad line is an error. */
type OnBadLine = (message: string) => void;

function listed(entries: ListEntry[], source: string, asked: Asked, onBadLine?: OnBadLine): ListedPosition[] {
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

/** Where lines are numbered, the numbers move out of their text and into a column. */
async function* textEntries(
  head: LineBatch,
  rest: AsyncIterable<LineBatch>,
  source: string,
  asked: Asked,
): AsyncGenerator<ListEntry[]> {
  const read = await entryReader(head, source), first = read(head);
  const hasIds = areNumbered(first, asked);
  if (hasIds) {
    note(`${source}:${first[0].line}: the lines' first numbers count up, so they were read as ids, and not as moves`);
  }
  function withoutId(entry: ListEntry): ListEntry {
    if (!hasIds || "cause" in entry) return entry;
    const [numbering = "", id = ""] = NUMBERED.exec(entry.text) ?? [];
    return {
      line: entry.line,
      text: barePosition(entry.text.slice(numbering.length)),
      row: { from: "text", fields: [["id", id]] },
    };
  }
  yield first.map(withoutId);
  for await (const batch of rest) yield read(batch).map(withoutId);
}

async function* listedAll(
  batches: AsyncIterable<ListEntry[]>,
  source: string,
  asked: Asked,
  onBadLine?: OnBadLine,
): AsyncGenerator<ListedPosition[]> {
  let isEmpty = true;
  for await (const entries of batches) {
    isEmpty &&= entries.length === 0;
    yield listed(entries, source, asked, onBadLine);
  }
  if (isEmpty) throw new InputError(`${source} holds no positions`);
}

async function* positionsInText(
  batches: AsyncGenerator<LineBatch>,
  source: string,
  asked: Asked,
  onBadLine?: OnBadLine,
): AsyncGenerator<ListedPosition[]> {
  const { value: head } = await batches.next();
  if (!isOpeningsJson(head.lines.join("\n"))) {
    return yield* listedAll(textEntries(head, batches, source, asked), source, asked, onBadLine);
  }
  const whole: LineBatch[] = [head, ...await Array.fromAsync(batches)];
  yield openingsIn(whole.flatMap(({ lines }) => lines).join("\n"), source, asked);
}

/** A file of any size, in batches. */
export function positionsInFile(
  path: string,
  asked: Asked & { encoding?: string; times?: ParquetTimes },
  onBadLine?: OnBadLine,
): AsyncGenerator<ListedPosition[]> {
  return isParquet(path)
    ? listedAll(parquetEntries(path, asked.times), path, asked, onBadLine)
    : positionsInText(fileLineBatches(path, asked.encoding), sourceName(path), asked, onBadLine);
}

/** `source` is the text's name, for each `place`. */
export async function parsePositionList(
  text: string,
  source: string,
  asked: Asked = {},
  onBadLine?: OnBadLine,
): Promise<ListedPosition[]> {
  return (await Array.fromAsync(positionsInText(lineBatches([text]), source, asked, onBadLine))).flat();
}
