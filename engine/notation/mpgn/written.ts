// A game as it was written, before anyone has tried to play it.
import type { Message } from "../../messages/coded.ts";
import type { Side } from "../../rules/sowing.ts";
import type { Tags } from "../game.ts";

/** Each is far above any real game's. */
export const LIMITS = {
  tagLength: 1000,
  tags: 100,
  commentLength: 10_000,
  sowings: 2000,
  nesting: 50,
  gameLength: 1_000_000,
};

/** Something to tell the user about a line of their file. */
export interface Remark {
  line: number;
  cause: Message | string;
}

/** One sowing, with all that follows it before the next. */
export interface WrittenMove {
  number: number;
  line: number;
  side?: Side;
  /** As in `D5`, which counts from 1 to 6 in any file. */
  isLabel?: boolean;
  /** The `12.` in front of it. */
  moveNumber?: number;
  extraTurn?: boolean;
  capture?: number;
  glyphs?: string;
  comment?: string;
  variations?: WrittenLine[];
  /** The text that it is part of, if that may be a comment or a page's number instead. */
  doubt?: string;
}

export interface WrittenLine {
  entries: WrittenMove[];
  /** Before the first move. */
  comment?: string;
}

/** A line of other text, with no blank line between it and some moves. */
export interface Aside {
  line: number;
  text: string;
}

export interface WrittenGame extends WrittenLine {
  line: number;
  tags: Tags;
  /** Whether tags in brackets began it. Otherwise it may be several games, and its tags come from headings. */
  isTagged: boolean;
  /** Whether anything but bare numbers says that this is a game. */
  isDeclared: boolean;
  /** The result that follows the moves. */
  ending?: string;
  /** At most one for each line. */
  faults: Remark[];
  asides: Aside[];
  /** Set on a part of a long score sheet, whose next line is in the next part. */
  goesOn?: boolean;
}

export type Scanned = WrittenGame | Remark;

export const blankPage = (line: number): WrittenGame => (
  { line, tags: {}, isTagged: false, isDeclared: false, entries: [], faults: [], asides: [] }
);

export function spoil({ faults }: WrittenGame, line: number, cause: Message | string): void {
  if (faults.at(-1)?.line !== line && faults.length < LIMITS.sowings) faults.push({ line, cause });
}

export function addComment(to: { comment?: string }, text: string): void {
  to.comment = to.comment === undefined ? text : `${to.comment} ${text}`;
}

/** Glyphs as they follow a pit, which only `!` and `?` touch. */
export const afterPit = (glyphs: string): string => glyphs.replace(/^(?=[^!?])/, " ");

/** Moves as they were numbered in the file, for a comment or a message. */
export function writtenText({ entries, comment }: WrittenLine): string {
  const words = entries.flatMap(({ number, side, glyphs = "", comment, variations = [] }) => [
    `${side ? `P${side} pit ` : ""}${number}${afterPit(glyphs)}`,
    comment,
    ...variations.map((line) => `(${writtenText(line)})`),
  ]);
  return [comment, ...words].filter(Boolean).join(" ");
}
