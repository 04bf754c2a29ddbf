// Splits text into games and their entries, without playing them. It holds one game at a time, and a fault
// spoils only the game that it is in.
import { quote } from "../../errors.ts";
import type { Side } from "../../rules/sowing.ts";
import { KNOWN_TAG_START, usualSpelling } from "./tags.ts";

/** Each is far above any real game's. */
export const LIMITS = { tagLength: 1000, tags: 100, commentLength: 10_000, sowings: 2000, gameLength: 1_000_000 };

/** One sowing as it was written. */
export interface Entry {
  number: number;
  line: number;
  side?: Side;
  extraTurn?: boolean;
  capture?: number;
}

export interface Fault {
  line: number;
  cause: string;
}

export interface ScannedGame {
  line: number;
  tags: Record<string, string>;
  entries: Entry[];
  comments: Record<number, string>;
  /** The result that follows the moves. */
  ending?: string;
  fault?: Fault;
}

/** No token is longer, so one that starts this far from the end of the text is whole. */
const LOOK_AHEAD = 2 * LIMITS.commentLength + 100;

const GAP = /[\s,;|\u200b-\u200f\u2060\0\cZ]+/y;
const RULED_LINE = /[-=_~–—─]{3,500}[^\S\n]{0,99}(?:\n\s{0,99}|$)/y;
const LINE_BEFORE_TAG = /([^\n[{]{1,200})\n[-=_~–—─\s]{0,999}(?=\[)/y;
const MOVE_NUMBER = /\d{1,4}(?:\.{1,3}|\)|…)/y;
const ENTRY = /(?:p(?:layer)?\s{0,9}([12])(?:[\s:.,]{1,99}|(?=p)))?(?:p[iİı]t[\s:#]{0,99})?(\d{1,4})(?![\d½/]|\.\d)/iy;
const PASS = /(?:p[12]\s{1,99})?pass(?:ed|es)?\b/iy;
/** The symbol may be anything that an encoding made of ↺ or ✦. */
const MARK = /(?:\(\s{0,9})?(?:[^\s\w()[\]{}+]{1,4}\s{0,99})?(?:(extra[\s-]{0,99}turn|↺)|\+\s?(\d\d?))(?:\s{0,9}\))?/iy;
const GLYPH = /[!?]{1,2}/y;
const RESULT = /\*|(\d\d?|½|1\/2|0[.,]5)[ \t\u00a0]?[-‐‑‒–—−:][ \t\u00a0]?(\d\d?|½|1\/2|0[.,]5)(?![\d/-]|[.,]5)/y;
const QUOTES = `"“”„‟″«»`;
const TAG = /\[[^\S\n]{0,9}(\p{L}[\p{L}\p{N}_-]{0,99})[^\S\n]{0,99}"((?:[^"\\\n]|\\.){0,1000})"[^\S\n]{0,9}\]/uy;
const LOOSE_TAG = new RegExp(
  String
    .raw`\[\s{0,9}(\p{L}[\p{L}\p{N}_-]{0,99})(?:[\s:=]{0,99}[${QUOTES}'‘’](.{0,1000}?)[${QUOTES}'‘’]\s{0,9}|[ :=]+([^\]\n${QUOTES}]{1,1000}))\]`,
  "uy",
);
const COMMENT = /\{((?:[^{}\\]|\\[^]){0,10000})\}/y;
const REST_OF_LINE = /[^\n]{1,2000}/y;
const WORD = /[^][^\s[{]{0,60}/y;

/** A result in its usual spelling, or undefined if the text is not one. */
export function usualResult(text: string): string | undefined {
  RESULT.lastIndex = 0;
  const found = RESULT.exec(text.trim());
  if (found?.[0] !== text.trim()) return undefined;
  const side = (half: string): string => /^\d+$/.test(half) ? String(Number(half)) : "1/2";
  return found[0] === "*" ? "*" : `${side(found[1])}-${side(found[2])}`;
}

/** Between games, a line is a heading or a note unless it looks like moves. */
function looksLikeMoves(text: string): boolean {
  const line = text.split("{")[0].replace(/½|1\/2|0[.,]5\b/g, "1").trim();
  const words = line.split(/[\s,;|*–—-]+/).filter(Boolean);
  if (/\bp[12]\s+pit\b|^(\d+[.)]\s*)?(p[12]\W+|pit\s*)\d|^(\d\d?[\s,;|]+){3}/i.test(line)) return true;
  const pits = words.filter((word) => /^\d\d?[.)]?$/.test(word)).length;
  return pits >= Math.min(Math.max(4, words.length / 2), words.length) && /\d/.test(line);
}

export class Scanner {
  #text = "";
  #at = 0;
  /** Characters that have been dropped from the front of the text. */
  #dropped = 0;
  #line = 1;
  #nextNewline = -1;
  #game?: ScannedGame;
  #gameStart = 0;
  #tagCount = 0;
  /** The line of a move number that no move has followed yet. */
  #loneNumber?: number;
  #finished: ScannedGame[] = [];
  /** Whether anything but white space has been seen. */
  sawText = false;

  /** Takes more text, or null at the end, and returns the games that are now complete. */
  feed(piece: string | null): ScannedGame[] {
    this.#dropped += this.#at;
    this.#text = this.#text.slice(this.#at) + (piece ?? "");
    this.#at = 0;
    this.#nextNewline = this.#text.indexOf("\n");
    const end = this.#text.length - (piece === null ? 0 : LOOK_AHEAD);
    while (this.#at < end) this.#step();
    if (piece === null) this.#endGame();
    return this.#finished.splice(0);
  }

  #peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    return pattern.exec(this.#text);
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    const found = this.#peek(pattern);
    if (!found) return null;
    this.#at = pattern.lastIndex;
    for (; this.#nextNewline >= 0 && this.#nextNewline < this.#at; this.#line++) {
      this.#nextNewline = this.#text.indexOf("\n", this.#nextNewline + 1);
    }
    return found;
  }

  #open(): ScannedGame {
    if (!this.#game) [this.#gameStart, this.#tagCount] = [this.#dropped + this.#at, 0];
    return this.#game ??= { line: this.#line, tags: {}, entries: [], comments: {} };
  }

  #spoil(cause: string, line = this.#line): void {
    this.#open().fault ??= { line, cause };
  }

  #endGame(): void {
    if (this.#loneNumber) this.#spoil("a move number has no move after it", this.#loneNumber);
    if (this.#begun) this.#finished.push(this.#game!);
    this.#game = this.#loneNumber = undefined;
  }

  /** A comment alone begins nothing: it waits for the next game. */
  get #begun(): boolean {
    const game = this.#game;
    return game !== undefined && (this.#tagCount > 0 || game.entries.length > 0 || !!game.fault || !!this.#loneNumber);
  }

  #step(): void {
    const line = this.#line;
    if (this.#take(GAP)) {
      const ruled = this.#line > line && this.#begun && this.#take(RULED_LINE);
      return ruled || this.#line > line + 1 ? this.#paragraphBreak() : undefined;
    }
    this.sawText = true;
    const first = this.#text[this.#at];
    if (first === "[") return this.#tag();
    if (first === "{") return this.#comment();
    if (first === "%" || first === "#" || (!this.#begun && !looksLikeMoves(this.#peek(REST_OF_LINE)![0]))) {
      return this.#skipNote();
    }
    if (this.#game && this.#dropped + this.#at - this.#gameStart > LIMITS.gameLength) {
      this.#spoil(`the game is longer than ${LIMITS.gameLength} characters`);
    }
    this.#moveText(line);
  }

  /** Stops at a tag, since joined files may have no line break between them. */
  #skipNote(): void {
    const tagAt = this.#peek(REST_OF_LINE)![0].search(KNOWN_TAG_START);
    if (tagAt > 0) this.#at += tagAt;
    else this.#take(REST_OF_LINE);
  }

  /** The next game's heading, where this one has its result in a tag, which would show up any lost moves. */
  #skipHeading(): void {
    const heading = this.#peek(LINE_BEFORE_TAG)?.[1];
    const hasResult = (usualResult(this.#game?.tags.Result ?? "") ?? "*") !== "*";
    if (!heading || looksLikeMoves(heading) || this.#peek(PASS) || this.#peek(RESULT)) return;
    if (hasResult) this.#take(LINE_BEFORE_TAG);
  }

  /** Score sheets with no tags and no results have only a blank or ruled line between games. */
  #paragraphBreak(): void {
    const last = this.#game?.entries.at(-1);
    if (last) this.#skipHeading();
    if (!last || last.side || this.#tagCount > 0) return;
    if (!(parseInt(this.#peek(MOVE_NUMBER)?.[0] ?? "") > 1) && !this.#peek(RESULT)) this.#endGame();
  }

  #tag(): void {
    const found = this.#peek(TAG) ?? this.#peek(LOOSE_TAG);
    const name = found && usualSpelling(found[1]);
    const before = this.#game;
    if (before && (before.entries.length > 0 || (this.#tagCount > 0 && name === Object.keys(before.tags)[0]))) {
      this.#endGame();
    }
    const { tags } = this.#open();
    if (++this.#tagCount > LIMITS.tags) this.#spoil(`the game has over ${LIMITS.tags} tags`);
    if (!found || !name) {
      const text = this.#take(REST_OF_LINE)![0];
      return this.#spoil(
        text.length > LIMITS.tagLength
          ? `a tag is over ${LIMITS.tagLength} characters`
          : `cannot read the tag ${quote(text)}`,
      );
    }
    const value = (found[2] ?? found[3].trim()).replace(/\\(["\\])/g, "$1");
    if (Object.hasOwn(tags, name) && tags[name] !== value) this.#spoil(`there are two ${name} tags`);
    if (this.#tagCount <= LIMITS.tags) tags[name] = value;
    void (this.#take(TAG) ?? this.#take(LOOSE_TAG));
  }

  #comment(): void {
    const text = this.#peek(COMMENT)?.[1];
    // A comment that runs into another game's tags was never closed.
    if (text === undefined || KNOWN_TAG_START.test(text)) {
      this.#spoil(`a comment is not closed, or is over ${LIMITS.commentLength} characters`);
      return void this.#at++;
    }
    const { comments, entries, fault } = this.#open();
    const ply = entries.length;
    const joined = (ply in comments ? `${comments[ply]} ` : "") + text.replace(/\\([\\{}[])/g, "$1");
    if (joined.length > LIMITS.commentLength) this.#spoil(`a comment is over ${LIMITS.commentLength} characters`);
    else if (!fault) comments[ply] = joined;
    this.#take(COMMENT);
  }

  #moveText(line: number): void {
    const game = this.#open();
    const last = game.entries.at(-1);
    const first = this.#text[this.#at];
    const isDigit = first >= "0" && first <= "9";
    let found;
    if (last && !isDigit && (found = this.#take(MARK))) {
      if (found[1]) last.extraTurn = true;
      else last.capture = Number(found[2]);
    } else if ((found = this.#take(RESULT))) {
      game.ending = usualResult(found[0]);
      if (this.#take(/[ \t]*(?=\{)/y)) this.#comment();
      this.#endGame();
    } else if (isDigit && this.#take(MOVE_NUMBER)) {
      if (this.#loneNumber) this.#spoil("a move number has no move after it", this.#loneNumber);
      this.#loneNumber = line;
    } else if ((found = this.#take(ENTRY))) {
      this.#loneNumber = undefined;
      if (game.entries.length === LIMITS.sowings) return this.#spoil(`the game has over ${LIMITS.sowings} sowings`);
      game.entries.push({ number: Number(found[2]), line, side: found[1] ? Number(found[1]) as Side : undefined });
    } else if (this.#take(PASS)) {
      this.#spoil("a pass is not a Mangala move");
    } else if (!this.#take(GLYPH)) {
      const place = last ? `after move ${game.entries.length}` : "before the first move";
      this.#spoil(`cannot read ${quote(this.#peek(REST_OF_LINE)![0].slice(0, 24))} ${place}`);
      this.#take(WORD);
    }
  }
}
