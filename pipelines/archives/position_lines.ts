// A list with no header: a position in each line, under any title, and perhaps after a number.
import type { TextPart } from "../../analysis/decoding/lines.ts";
import { unknownHeader } from "../../analysis/tables/read_table.ts";
import { InputError } from "../../engine/errors.ts";
import { headingKey } from "../../engine/notation/mpgn/tags.ts";
import { commandMessage } from "./messages.ts";
import { legalCount, type ListSettings, type PositionEntry, type Unused } from "./position_entry.ts";
import { POSITION_VOCABULARY } from "./position_table.ts";

const ID_COLUMN = /^(id|no|nr|n|number|index|sira(no)?|numara)$/;
/** JSON, `start` and any moves, a position's text, or pits before a comment or a slip. */
const POSITION_FORM = /^["\s]*(\{|start(pos)?\b\W*(\d|#|$))|\d\/\d+\/\d+,|^\d[^\p{L}#]*#|^(\d+\W+){2}/iu;
/** A number, and then what may be a position. */
const NUMBERED = /^"?(\d{1,9})"?[.):,;|\s][,;|\s]{0,9}(?=["\ds])/i;
const SAMPLE_LINES = 100;

/** Some patterns here would take quadratic time over a long run of spaces. */
const narrowed = (text: string): string => text.trim().replace(/ {2,}/g, " ");
const isBlankOrComment = (text: string): boolean => /^(#|[,;\s]*$)/.test(text);
const isTitle = (text: string): boolean => /\p{L}{2}|^\W*\p{L}/u.test(text) && !POSITION_FORM.test(text);

/** Without a comment, or what a one-column spreadsheet puts around it. */
const bare = (text: string): string =>
  text.split(/\s#/)[0].replace(/(?<![,;\s])[,;\s]+$/, "").replace(/^"(.*)"$/, "$1");

/** Whether the lines count up in their first column, and read better without it. */
function areNumbered(texts: string[], asked: ListSettings): boolean {
  const ids = texts.map((text) => Number(NUMBERED.exec(text)?.[1]));
  if (ids.length < 2 || !ids.every((id, at) => at === 0 || id > ids[at - 1])) return false;
  const legal = (some: string[]): number => legalCount(some.map((text) => ({ line: 0, text: bare(text) })), asked);
  const sample = texts.slice(0, SAMPLE_LINES);
  return legal(sample.map((text) => text.replace(NUMBERED, ""))) > legal(sample);
}

export class PositionLines {
  /** Whether each line begins with an id, which is then no move. */
  readonly hasIds: boolean;
  /** The line of the first position. */
  readonly #first: number;

  constructor(part: TextPart, asked: ListSettings, private readonly allowsTitles = true) {
    const texts = part.head.lines.map(narrowed),
      first = texts.findIndex((text) => !isBlankOrComment(text) && !isTitle(text));
    const title = texts.slice(0, Math.max(first, 0)).findLastIndex((text) => !isBlankOrComment(text));
    const words = texts[title]?.split(/\s+/) ?? [];
    // A header that we cannot use must not pass for a title, or its other columns would be played as moves.
    if (
      (title >= 0 && unknownHeader(part)?.index === title) || (words.length > 1 && ID_COLUMN.test(headingKey(words[0])))
    ) {
      throw new InputError(commandMessage("unknownHeader", title + 1));
    }
    this.#first = first + 1;
    this.hasIds = areNumbered(texts.slice(first).filter((text) => !isBlankOrComment(text)), asked);
  }

  read(written: string, line: number): (PositionEntry | Unused)[] {
    const text = narrowed(written);
    // A `#` before a space begins a comment, but one before anything else may begin an id.
    if (isBlankOrComment(text)) {
      return /^#\S*\d/.test(text) ? [{ line, cause: commandMessage("skippedComment", text) }] : [];
    }
    if (line < this.#first) {
      const isName = text.split(/[,;\t]/).some(POSITION_VOCABULARY.roleOf);
      return isName ? [] : [{ line, cause: commandMessage("skippedTitle", text), isFault: !this.allowsTitles }];
    }
    if (this.hasIds) {
      const [numbering = "", id = ""] = NUMBERED.exec(text) ?? [];
      return [{ line, text: bare(text.slice(numbering.length)), row: { from: "text", fields: [["id", id]] } }];
    }
    if (!/^\d+ *[,\t] *\d+ +\d/.test(text)) return [{ line, text: bare(text) }];
    return [{ line, cause: commandMessage("mayBeId", text), isFault: true }];
  }
}
