// A list of positions: lines of text or JSON, a table, or the file that `book openings` writes.
import * as v from "valibot";
import { listFormat, STORED_STONES } from "../../analysis/stored_json.ts";
import { InputError, withPlace } from "../../engine/errors.ts";
import { USUAL_STONES_PER_PIT } from "../../engine/rules/sowing.ts";
import { checkStones } from "../host/shipped.ts";
import { within } from "../system/files/errors.ts";
import { isParquet } from "../system/files/parquet.ts";
import { fileLineBatches, type LineBatch, lineBatches, sourceName } from "../system/files/text.ts";
import { note } from "../system/terminal/output.ts";
import {
  barePosition,
  lineOfFields,
  type ListedPosition,
  listedPositions,
  type ListSettings,
  type OnBadLine,
  readsAsPosition,
} from "./position_entry.ts";
import { type ParquetCells, parquetEntries } from "./position_parquet.ts";
import { entryReader, type ListEntry } from "./position_table.ts";

export const OPENINGS_FORMAT = listFormat("mangala-openings", {
  rules: v.string(),
  stones: STORED_STONES,
  /** `value` is for the player to move after `moves`. */
  openings: v.array(v.object({ moves: v.string(), value: v.number(), exact: v.boolean() })),
});

export const isOpeningsJson = (text: string): boolean => /"format":\s*"mangala-/.test(text);

function openingsIn(text: string, source: string, asked: ListSettings): ListedPosition[] {
  const { rules, stones = USUAL_STONES_PER_PIT, openings } = within(source, () => OPENINGS_FORMAT.parse(text));
  within(source, () => checkStones(stones, asked.stones));
  if (openings.length === 0) throw new InputError(`${source} holds no positions`);
  return openings.map(({ moves }, index) => {
    const place = `${source}, opening ${index + 1}`;
    return {
      ...withPlace(place, () => lineOfFields({ position: moves, rules }, { rules: asked.rules, stones })),
      place,
    };
  });
}

/** A number, and then what may be a position. */
const NUMBERED = /^"?(\d{1,9})"?[.):,;|\s][,;|\s]{0,9}(?=["\ds])/i;

/** Whether the lines count up in their first column, and read better without it. */
function areNumbered(entries: ListEntry[], asked: ListSettings): boolean {
  const texts = entries.map((entry) => "text" in entry && !entry.row ? entry.text : "");
  const ids = texts.map((text) => Number(NUMBERED.exec(text)?.[1]));
  if (ids.length < 2 || !ids.every((id, at) => at === 0 || id > ids[at - 1])) return false;
  const sample = texts.slice(0, 100);
  const legal = (some: string[]): number => some.filter((text) => readsAsPosition(text, asked)).length;
  return legal(sample.map((text) => text.replace(NUMBERED, ""))) > legal(sample);
}

/** Where lines are numbered, the numbers move out of their text and into a column. */
async function* textEntries(
  head: LineBatch,
  rest: AsyncIterable<LineBatch>,
  source: string,
  asked: ListSettings,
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
  asked: ListSettings,
  onBadLine?: OnBadLine,
): AsyncGenerator<ListedPosition[]> {
  let isEmpty = true;
  for await (const entries of batches) {
    isEmpty &&= entries.length === 0;
    yield listedPositions(entries, source, asked, onBadLine);
  }
  if (isEmpty) throw new InputError(`${source} holds no positions`);
}

async function* positionsInText(
  batches: AsyncGenerator<LineBatch>,
  source: string,
  asked: ListSettings,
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
  asked: ListSettings & { encoding?: string; cells?: ParquetCells },
  onBadLine?: OnBadLine,
): AsyncGenerator<ListedPosition[]> {
  return isParquet(path)
    ? listedAll(parquetEntries(path, asked.cells), path, asked, onBadLine)
    : positionsInText(fileLineBatches(path, asked.encoding), sourceName(path), asked, onBadLine);
}

/** `source` is the text's name, for each `place`. */
export async function parsePositionList(
  text: string,
  source: string,
  asked: ListSettings = {},
  onBadLine?: OnBadLine,
): Promise<ListedPosition[]> {
  return (await Array.fromAsync(positionsInText(lineBatches([text]), source, asked, onBadLine))).flat();
}
